package property

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/random"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// This file combines the values that the fields have had one at a time.

// The bounds of combining.
const (
	// trialsPerTry is how many directed combinations of each sort one try of [Tries] is worth.
	trialsPerTry = 6
	// maxSwitchDistance is how far from an enum or a boolean a field is taken to depend on it.
	maxSwitchDistance = 5
	maxSiblingPairs   = 30
	maxPerExpression  = 200
	maxValuesPerItem  = 12
	maxRandomFields   = 25
	maxRetreats       = 3
)

func (e *explorer) combine() {
	dice := rand.New(rand.NewPCG(e.seed, 0))
	e.equateSiblings()
	if e.readsCode {
		e.combineMentioned(dice)
		e.combineWithSwitches()
		e.combineItems()
	}
	e.combineAtRandom(dice)
}

// budget returns a function that reports whether one sort of combination may go on.
func (e *explorer) budget() (isLeft func() bool) {
	end := len(e.outcomes) + trialsPerTry*e.tries
	return func() bool { return len(e.outcomes) < end && !e.isOver() }
}

// sharp returns the values of a site that are worth combining. One that was denied is among them,
// since it may be allowed beside another.
func (at *site) sharp() (values []any) {
	for _, p := range at.probes {
		if p.isSharp {
			values = append(values, p.value)
		}
	}
	return values
}

// sound returns the admitted probes that show no bug, which could hide another, or else all.
func (at *site) sound() []probe {
	if probes := slices.DeleteFunc(at.admitted(), func(p probe) bool { return p.isFaulty }); len(probes) > 0 {
		return probes
	}
	return at.admitted()
}

// equateSiblings gives two fields of one object the same value, since rules compare such fields.
func (e *explorer) equateSiblings() {
	isLeft := e.budget()
	for i, a := range e.sites {
		first, pairs := e.finder.Schema(a.path), 0
		for _, b := range e.sites[i+1:] {
			second := e.finder.Schema(b.path)
			isRelated := first.Parent == second.Parent || a.isMentioned && b.isMentioned && !overlaps(a.path, b.path) && e.areMentionedTogether(a, b)
			if !isRelated || first.Type != second.Type || first.Type == "boolean" || first.Type == "object" || pairs == maxSiblingPairs || !isLeft() {
				continue
			}
			pairs++
			shared := slices.DeleteFunc(a.admitted(), func(p probe) bool { return explain.IsBlank(p.value) || !e.finder.Fits(second, p.value) })
			for _, p := range shared[:min(len(shared), 2)] {
				values := []any{p.value}
				if number, ok := p.value.(int64); ok && e.readsCode {
					values = append(values, number+1, number-1)
				}
				for _, value := range values {
					e.try(trial{e.finder.Put(p.object, b.path, value)}, b.path)
				}
				if !e.readsCode {
					break
				}
			}
		}
	}
}

func (e *explorer) areMentionedTogether(a, b *site) bool {
	field := e.guide.field(b.path)
	return slices.ContainsFunc(e.mentionsOf(a.path), func(m mention) bool { return m.names(field) })
}

// combineMentioned tries, for each expression, combinations of values for the fields that it names.
func (e *explorer) combineMentioned(dice *rand.Rand) {
	isLeft := e.budget()
	var groups [][]*site
	for _, m := range e.mentions {
		group := slices.DeleteFunc(slices.Clone(e.sites), func(at *site) bool {
			return !at.isMentioned || len(at.sharp()) == 0 || len(e.finder.Schema(at.path).Fields) > 0 || !m.names(e.guide.field(at.path))
		})
		if len(group) > 1 && !slices.ContainsFunc(groups, func(other []*site) bool { return slices.Equal(other, group) }) {
			groups = append(groups, group)
		}
	}
	for range maxPerExpression {
		for _, group := range groups {
			if !isLeft() {
				return
			}
			focus := pick(dice, group)
			obj := focus.holder
			for _, at := range group {
				if values := at.sharp(); dice.IntN(len(group)) < 6 {
					if !isIdentity(at.path) {
						values = append(values, absent)
					}
					obj = e.finder.Put(obj, at.path, pick(dice, values))
				}
			}
			e.try(trial{obj}, focus.path)
		}
	}
}

func pick[T any](dice *rand.Rand, choices []T) T { return choices[dice.IntN(len(choices))] }

// switchPairs pairs each enum and boolean with the fields around it, the nearest first.
func (e *explorer) switchPairs() (pairs [][2]*site) {
	for _, on := range e.sites {
		for _, at := range e.sites {
			if on.isSwitch && !overlaps(on.path, at.path) && distance(on.path, at.path) <= maxSwitchDistance &&
				(on.path.HasPrefix(statusPath) == at.path.HasPrefix(statusPath) && !at.path.HasPrefix(metadataPath) || at.isMentioned) {
				pairs = append(pairs, [2]*site{on, at})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b [2]*site) int {
		return cmp.Compare(distance(a[0].path, a[1].path), distance(b[0].path, b[1].path))
	})
	return pairs
}

// combineWithSwitches tries each field again beside each value of an enum or a boolean.
func (e *explorer) combineWithSwitches() {
	isLeft := e.budget()
	for _, pair := range e.switchPairs() {
		on, at := pair[0], pair[1]
		for _, p := range on.probes {
			if !isLeft() {
				return
			}
			for _, value := range at.sharp() {
				e.mend(trial{e.finder.Put(p.object, at.path, value)}, at.path, on.path)
			}
			if n := e.finder.Schema(at.path); n.Type == "integer" || n.Item != nil {
				e.findBoundaries(at, trial{p.object})
			}
		}
	}
}

// combineItems gives a list two items that differ in one field only, or in all but one. Code that
// looks for duplicates, or only at the first item, shows itself there.
func (e *explorer) combineItems() {
	isLeft := e.budget()
	for _, at := range e.sites {
		depth := len(at.path) - 1
		for depth > 0 && !at.path[depth].IsIndex {
			depth--
		}
		list, inItem, item := at.path[:depth], at.path[depth+1:], valueAt(at.holder, at.path[:depth+1])
		if depth == 0 || item == absent || e.finder.Schema(at.path).Type == "object" {
			continue
		}
		seconds := []any{item}
		if pairs := e.finder.Sized(e.ctx, example.With(at.holder, list, []any{item}), list, 2); len(pairs) > 0 {
			seconds = append(seconds, pairs[0].([]any)[1])
		}
		values := at.sharp()
		for _, value := range values[:min(len(values), maxValuesPerItem)] {
			for _, second := range seconds {
				if isLeft() {
					e.try(trial{example.With(at.holder, list, []any{item, example.Set(second, inItem, value)})}, at.path)
				}
			}
		}
	}
}

// combineAtRandom replaces a part of an admitted object with one made of values that were admitted.
func (e *explorer) combineAtRandom(dice *rand.Rand) {
	sites := slices.DeleteFunc(slices.Clone(e.sites), func(at *site) bool { return len(at.admitted()) == 0 })
	if len(sites) == 0 {
		return
	}
	fieldsLeft := 0
	generator := random.Generator{Rand: dice, Whole: e.pools(dice), Fields: func(n *shape.Node) iter.Seq[*shape.Node] {
		return func(yield func(*shape.Node) bool) {
			for _, i := range dice.Perm(len(n.Fields)) {
				field := n.Fields[i]
				isWanted := field.IsTopLevel("spec") || fieldsLeft > 0 && e.reached[field] && dice.IntN(100) < 65
				if fieldsLeft--; !isEnvelope(field) && (isWanted || field.IsRequired()) && !yield(field) {
					return
				}
			}
		}
	}}
	for range e.tries {
		at := pick(dice, sites)
		start, path := pick(dice, at.sound()).object, at.path[:dice.IntN(len(at.path))]
		if path.HasPrefix(metadataPath) {
			path = nil
		}
		fieldsLeft = maxRandomFields
		obj := example.With(start, path, generator.Value(e.guide.root().At(path)))
		for _, name := range []string{"apiVersion", "kind", "metadata"} {
			obj = copyField(obj, start, fieldref.Path{}.Child(name))
		}
		if obj = e.retreat(dice, start, obj); len(e.others) > 0 {
			at := pick(dice, sites)
			next := e.finder.Put(obj, at.path, pick(dice, at.probes).value)
			if dice.IntN(4) == 0 && !isIdentity(at.path) {
				next = example.With(next, at.path, absent)
			}
			e.try(trial{obj, next}, at.path)
		}
	}
}

// pools returns the values that the generator is to choose from.
func (e *explorer) pools(dice *rand.Rand) func(*shape.Node) []any {
	admitted, sharp := map[*shape.Node][]any{}, map[*shape.Node][]any{}
	for _, at := range e.sites {
		n := e.guide.root().At(at.path)
		for _, p := range at.sound() {
			admitted[n] = append(admitted[n], p.value)
		}
		sharp[n] = at.sharp()
	}
	return func(n *shape.Node) []any {
		switch {
		case n.Parent == nil, (len(n.Fields) > 0 || n.Element() != nil) && !n.XEmbeddedResource:
			return nil
		case len(admitted[n]) == 0 || e.readsCode && dice.IntN(2) == 0:
			return sharp[n]
		}
		return admitted[n]
	}
}

// retreat tries obj. While it is denied, about half of what sets it apart from start is taken back.
func (e *explorer) retreat(dice *rand.Rand, start, obj object) object {
	for range maxRetreats {
		if e.try(trial{obj}, nil).admitted {
			return obj
		}
		for _, c := range e.exactly().changes(start, obj) {
			if dice.IntN(2) == 0 {
				obj = example.With(obj, c.path, c.before)
			}
		}
	}
	return start
}
