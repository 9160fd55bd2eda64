package property

import (
	"slices"
	"strings"

	"github.com/admitsim/admitsim/pipeline"
)

// This file finds the constants of code that cannot be read, such as a webhook's.

// maxMessages is how many different denials of one field are read for values.
const maxMessages = 3

// probeMessages tries the words and numbers in what was said against a site's values. A message
// often lists what would be allowed.
func (e *explorer) probeMessages(at *site) {
	n, read := e.finder.Schema(at.path), map[string]bool{}
	if at.isSwitch || n.Type == "object" || n.Type == "array" {
		return
	}
	for _, p := range slices.Clone(at.probes) {
		for _, v := range append([]pipeline.Violation{p.violation}, p.objections...) {
			said := outcome{violation: v}
			if v.Message == "" || said.isBySchema() || read[said.signature()] || len(read) == maxMessages {
				continue
			}
			read[said.signature()] = true
			for _, value := range tokensOf(v.Message) {
				values := []any{value}
				if text, ok := value.(string); ok && strings.ContainsAny(text, "-./:") {
					values = append(values, text+"a", "a"+text)
				}
				e.probe(at, false, slices.DeleteFunc(values, func(value any) bool { return !e.finder.Fits(n, value) })...)
			}
		}
	}
}

// The numbers and sizes between which a boundary is looked for.
var (
	numberLadder = []int64{-1 << 31, -1000, -1, 0, 1, 2, 3, 5, 10, 100, 1000, 1 << 16, 1 << 31}
	lengthLadder = []int64{0, 1, 8, 70, 300, 2100}
	sizeLadder   = []int64{0, 1, 2, 3, 6, 20, 130}
)

// findBoundaries varies a number or a size in the last object of a trial. Between any two that the
// pipeline treats differently, it bisects until it has tried both sides of the boundary.
func (e *explorer) findBoundaries(at *site, t trial) {
	n := e.finder.Schema(at.path)
	fitting := func(value any) []any {
		if e.finder.Fits(n, value) {
			return []any{value}
		}
		return nil
	}
	sized := func(size int64) []any { return e.finder.Sized(e.ctx, t.last(), at.path, int(size)) }
	withBounds := func(ladder []int64) []int64 {
		for _, size := range e.finder.Sizes(n, nil) {
			ladder = append(slices.Clip(ladder), int64(size))
		}
		return ladder
	}
	switch {
	case at.isSwitch:
		return
	case n.Type == "integer" || n.Type == "number" || n.XIntOrString:
		ladder := slices.Clone(numberLadder)
		for _, p := range at.probes {
			if number, ok := p.value.(int64); ok {
				ladder = append(ladder, number)
			}
		}
		e.climb(at, t, ladder, func(number int64) []any { return fitting(number) })
	case n.Element() != nil:
		e.climb(at, t, withBounds(sizeLadder), sized)
	case n.Type == "string":
		e.climb(at, t, withBounds(lengthLadder), sized)
		// Go counts the bytes of a string, where a schema and CEL count characters.
		if len(e.others) > 0 {
			e.climb(at, t, withBounds(lengthLadder), func(length int64) []any { return fitting(strings.Repeat("é", int(length))) })
		}
	}
}

// climb tries the rungs of a ladder, and bisects. valuesAt returns none where the schema has none.
func (e *explorer) climb(at *site, t trial, ladder []int64, valuesAt func(int64) []any) {
	type effect struct {
		admitted bool
		changed  digest
	}
	effectAt := func(rung int64) (effect, bool) {
		values := valuesAt(rung)
		if len(values) == 0 {
			return effect{}, false
		}
		o := e.try(t.withLast(e.finder.Put(t.last(), at.path, values[0])), at.path)
		return effect{o.admitted, o.changed}, true
	}
	var (
		below     int64
		lower     effect
		hasBelow  bool
		bisection int
	)
	for _, rung := range slices.Compact(slices.Sorted(slices.Values(ladder))) {
		upper, ok := effectAt(rung)
		if !ok {
			continue
		}
		if hasBelow && upper != lower && bisection < maxBisections {
			bisection++
			bisect(below, rung, func(middle int64) bool {
				found, _ := effectAt(middle)
				return found != lower
			})
		}
		below, lower, hasBelow = rung, upper, true
	}
}

// maxBisections bounds the work on a mutator that derives another field from each value.
const maxBisections = 6
