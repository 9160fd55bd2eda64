package property

import (
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// The bounds of making one trial smaller.
const (
	maxShrinkTrials = 500
	maxShrinkRounds = 3
)

// A shrinker looks for a smaller trial with the same fault.
type shrinker struct {
	*search
	property property
	best     trial
	fault    fault
	trials   int
}

func (s *search) shrink(p property, f fault, t trial) (trial, fault) {
	k := &shrinker{search: s, property: p, best: t, fault: f}
	for range maxShrinkRounds {
		before := digestOf(k.best)
		for i := len(k.best) - 1; i >= 0; i-- {
			if i < len(k.best) && len(k.best) > 1 {
				k.keep(slices.Delete(slices.Clone(k.best), i, i+1))
			}
		}
		for step := 0; step < len(k.best); step++ {
			k.visit(step, nil)
		}
		if digestOf(k.best) == before {
			break
		}
	}
	return k.best, k.fault
}

// keep takes a trial for the best one if it has the fault.
func (k *shrinker) keep(t trial) (fails bool) {
	if k.trials++; k.trials > maxShrinkTrials || k.isOver() {
		return false
	}
	k.play(t, func(x *exchange, _ trial) {
		for _, f := range k.property.check(k.search, x) {
			isSame := f.cause == k.fault.cause && (f.path == nil) == (k.fault.path == nil) && k.field(f.path) == k.field(k.fault.path)
			if !fails && isSame && wordsOf(k.fault.message).IsSuperset(f.ownWords(t)) {
				k.best, k.fault, fails = t, f, true
			}
		}
	})
	return fails
}

// visit simplifies the value that one step has at path, and then its parts.
func (k *shrinker) visit(step int, path fieldref.Path) {
	value := valueAt(k.best[step], path)
	// set changes the value in every step that shares it, so that an update stays the same update.
	set := func(to any) bool {
		now, t := valueAt(k.best[step], path), slices.Clone(k.best)
		for i, obj := range t {
			if own := valueAt(obj, path); reflect.DeepEqual(own, now) || to == absent && own != absent {
				t[i] = example.With(obj, path, to)
			}
		}
		return k.keep(t)
	}
	if value == absent || !isIdentity(path) && set(absent) {
		return
	}
	if plainest, ok := k.explorer.plainest(path); ok && (reflect.DeepEqual(value, plainest) || set(plainest)) {
		return
	}
	switch value := value.(type) {
	case int64:
		if value != 0 && !set(int64(0)) {
			bisect(0, value, func(middle int64) bool { return set(middle) })
		}
	case string:
		if runes := []rune(value); len(runes) > maxPlainText && (!isIdentity(path) || slices.Equal(path, namePath)) {
			bisect(0, int64(len(runes)), func(length int64) bool { return set(string(runes[:length])) })
		}
	case []any:
		bisect(0, int64(len(value)), func(length int64) bool { return set(value[:length]) })
	}
	for _, part := range slices.Backward(parts(path, valueAt(k.best[step], path))) { // so that a removal moves nothing still to be visited
		k.visit(step, part)
	}
}

// maxPlainText is the longest string that is left whole, since a time that is cut short says less.
const maxPlainText = 40

// bisect narrows a range to two neighbours. isLikeEnd says to which of its ends a number belongs.
func bisect(start, end int64, isLikeEnd func(int64) bool) {
	for {
		middle := start/2 + end/2 + (start%2+end%2)/2
		if middle == start || middle == end {
			return
		}
		if isLikeEnd(middle) {
			end = middle
		} else {
			start = middle
		}
	}
}
