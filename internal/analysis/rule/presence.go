package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file asks what rules make of fields that are absent.

// AsksAbout reports whether r tests if n is there.
func (s *Schema) AsksAbout(r *Rule, n *shape.Node) bool {
	m := newModel(s, r.IsTransition)
	m.run(r, m.placeOf(r.Node, false))
	return slices.Contains(m.tested, n)
}

// An Absence is an optional field, or a constant key of a map, without which a rule is an error.
type Absence struct {
	// Node describes the value, and Key is its name in its parent.
	Node *shape.Node
	Key  string
	// Field is its path, and Guard the test that it lacks.
	Field, Guard string
	// Decides is false if the rule would refuse each such object anyway, were the field read as empty.
	Decides bool
}

// Unguarded returns the absences that make r an error, in a request that nothing else refuses.
func (s *Schema) Unguarded(r *Rule) (absences []Absence, extent Extent) {
	survey := newModel(s, r.IsTransition)
	survey.run(r, survey.placeOf(r.Node, false))
	extent = survey.extent()
	ask := func(focus *shape.Node, counts func(read) bool) (canFail, decides bool) {
		m := newModel(s, r.IsTransition)
		m.focus, m.counts = focus, counts
		self := m.placeOf(r.Node, false)
		fails := m.And(m.runs(r, self), m.run(r, self).fails)
		if fails != logic.False {
			fails = m.And(fails, m.permitted(r))
			m.forgives = true
			decides = m.And(fails, m.passes(m.run(r, self))) != logic.False
		}
		extent = max(extent, m.extent())
		return fails != logic.False, decides
	}
	for i, first := range survey.reads {
		if extent == GaveUp || slices.ContainsFunc(survey.reads[:i], first.isLike) {
			continue
		}
		canFail, decides := ask(first.place.node, first.isLike)
		if !canFail {
			continue
		}
		// Of the reads of this field, name one that fails on its own.
		like := slices.DeleteFunc(slices.Clone(survey.reads[i:]), func(one read) bool { return !one.isLike(first) })
		culprit := slices.IndexFunc(like, func(one read) bool {
			if len(like) > 1 {
				canFail, _ = ask(one.place.node, func(other read) bool { return other.by == one.by && other.isLike(one) })
			}
			return canFail
		})
		p := first.place
		absences = append(absences, Absence{p.node, strings.TrimPrefix(p.key, "'"), p.field(), like[max(culprit, 0)].guard(), decides})
	}
	return absences, extent
}

// empty is what a rule's author most likely takes an absent value for: what a Go program reads.
func empty(p *place) value {
	switch n := p.node; {
	case n.Type == "string" && !slices.Contains(parsedFormats, n.Format):
		return single(literal(""))
	case n.Type == "boolean":
		return single(literal(false))
	case n.Type == "integer":
		zero := between(0, 0)
		zero.isUnordered = true
		return single(zero)
	case n.Element() != nil:
		return listOf(nil)
	}
	return placed(p)
}

// isLike reports whether two reads are of the same field, in whichever item.
func (r read) isLike(other read) bool {
	return r.place.node == other.place.node && r.place.key == other.place.key && r.place.old == other.place.old
}

func (p *place) field() string {
	if p.node.IsElement() {
		return p.parent.node.Field() + "[" + strings.TrimPrefix(p.key, "'") + "]"
	}
	return p.node.Field()
}

func (r read) guard() string {
	if r.by.Op == opIndex {
		return fmt.Sprintf("%s in %s", r.by.Args[1], r.by.Args[0])
	}
	return fmt.Sprintf("has(%s)", r.by)
}

// PassesWithoutOldSelf reports whether r lets through any value that had no old one.
func (s *Schema) PassesWithoutOldSelf(r *Rule) bool {
	if !r.RunsOnCreate() {
		return true
	}
	m := newModel(s, true)
	self := m.placeOf(r.Node, false)
	result := m.run(r, self)
	return m.And(self.present, m.Not(m.twin(self).present), m.Or(result.fails, m.Not(m.truth(result)))) == logic.False
}

// Removable returns the fields at and above a rule that updates may remove and add back.
func (s *Schema) Removable(r *Rule) (fields []*shape.Node, extent Extent) {
	for n := r.Node; n.Parent != nil && !n.IsElement(); n = n.Parent {
		if !n.IsOptional() || s.isWatchedFromAfar(n) {
			continue
		}
		m := newModel(s, true)
		m.focus, m.general = r.Node, true
		value, field := m.placeOf(r.Node, false), m.placeOf(n, false)
		removal := m.And(m.twin(value).present, field.parent.present, m.Not(field.present))
		addition := m.And(value.present, m.twin(field.parent).present, m.Not(m.twin(field).present))
		permitted := m.permitted(r)
		if m.And(permitted, removal) != logic.False && m.And(permitted, addition) != logic.False {
			fields = append(fields, n)
		}
		if extent = max(extent, m.extent()); extent == GaveUp {
			return nil, extent
		}
	}
	return fields, extent
}

// isWatchedFromAfar reports whether a rule with oldSelf looks at a list or a map that n is
// in. A model cannot tell how it pairs old elements with new, so it may well guard n.
func (s *Schema) isWatchedFromAfar(n *shape.Node) bool {
	for _, element := range n.Line() {
		if !element.IsElement() {
			continue
		}
		collection := element.Parent
		for _, above := range collection.Line() {
			for _, r := range s.rules[above] {
				if r.IsTransition && (above == collection || collection.IsElement() || r.Names(collection.Name)) {
					return true
				}
			}
		}
	}
	return false
}
