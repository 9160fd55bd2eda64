package property

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// compare makes the requests that only AgreesWith needs: those that the other schema is strict or
// lax about, and updates.
func (e *explorer) compare(other *subject) {
	if !reflect.DeepEqual(other.version.Schema, e.version.Schema) {
		theirs := e.newExplorer(other)
		theirs.start()
		theirs.eachField()
		e.breakEach()
		theirs.breakEach()
		theirs.updateEach()
	}
	e.updateEach()
	e.updateBesideSwitches()
}

// breakEach sends an object that breaks each keyword and each rule, and nothing else.
func (e *explorer) breakEach() {
	for n := range e.guide.root().All() {
		var places []fieldref.Path
		for _, k := range n.Keywords() {
			places = append(places, k.At)
		}
		for i := range n.XValidations {
			places = append(places, shape.RulePath(i))
		}
		for _, place := range places {
			if c := e.finder.ConstraintAt(slices.Concat(n.Written(), place).String()); c.NeverFails() == "" && !e.isOver() {
				_, focus := e.finder.Site(e.ctx, n)
				e.finder.Break(e.ctx, c, func(found example.Case) bool {
					e.try(trialOf(found), focus)
					return true
				})
			}
		}
	}
}

func trialOf(c example.Case) trial {
	if c.Old == nil {
		return trial{c.Object}
	}
	return trial{c.Old, c.Object}
}

// maxChangesPerField is how many pairs of an old and a new value are tried at one field.
const maxChangesPerField = 30

// updateEach adds, keeps, changes and removes each field in an update.
func (e *explorer) updateEach() {
	for _, at := range e.sites {
		admitted := at.admitted()
		if len(admitted) == 0 || isIdentity(at.path) {
			continue
		}
		without := example.With(at.holder, at.path, absent)
		for _, t := range []trial{{at.holder, at.holder}, {at.holder, without}, {without, at.holder}} {
			e.try(t, at.path)
		}
		for _, pair := range pairsOf(admitted, maxChangesPerField) {
			e.try(trial{pair[0].object, pair[1].object}, at.path)
		}
		// What is refused on a create may be let in by an update.
		refusals := map[string]bool{}
		for _, p := range at.probes {
			if reason := p.signature(); !p.admitted && !refusals[reason] {
				refusals[reason] = true
				e.try(trial{at.holder, p.object}, at.path)
				e.try(trial{without, p.object}, at.path)
			}
		}
		// A rule may bound a change by its amount, so the old number is one with room on both sides.
		numbers := slices.DeleteFunc(admitted, func(p probe) bool { _, is := p.value.(int64); return !is })
		slices.SortStableFunc(numbers, func(a, b probe) int { return cmp.Compare(a.value.(int64), b.value.(int64)) })
		if len(numbers) > 0 {
			e.findBoundaries(at, trial{numbers[len(numbers)/2].object, numbers[len(numbers)/2].object})
			e.findBoundaries(at, trial{at.holder, at.holder})
		}
	}
}

// updateBesideSwitches changes each field while an enum or a boolean has each of its values.
func (e *explorer) updateBesideSwitches() {
	isLeft := e.budget()
	for _, pair := range e.switchPairs() {
		on, at := pair[0], pair[1]
		values := at.admitted()
		for _, p := range on.admitted() {
			if len(values) == 0 || isIdentity(at.path) || !isLeft() {
				break
			}
			with := func(value any) object { return e.finder.Put(p.object, at.path, value) }
			first, second := values[0].value, values[min(1, len(values)-1)].value
			for _, t := range []trial{
				{with(first), with(second)}, {with(second), with(first)}, {with(first), with(absent)}, {with(absent), with(first)},
				{values[0].object, with(second)}, {with(second), values[0].object},
			} {
				e.try(t, at.path)
			}
		}
	}
}

// pairsOf returns up to limit ordered pairs, those of neighbours first.
func pairsOf[T any](values []T, limit int) (pairs [][2]T) {
	for gap := 1; gap < len(values); gap++ {
		for i := 0; i+gap < len(values) && len(pairs) < limit; i++ {
			pairs = append(pairs, [2]T{values[i], values[i+gap]}, [2]T{values[i+gap], values[i]})
		}
	}
	return pairs
}
