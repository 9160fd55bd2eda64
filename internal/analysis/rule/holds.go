package rule

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file makes a model fit for a proof. Such a model has every outcome that a real request
// can have, and may have more: whatever it cannot see into may be an error, and a list
// stands for one of any length.

// Holds reports whether e, as a rule on n, is sure to be true and no error for every value
// that the schema admitted takes. That is n itself, or an earlier edition of n.
func Holds(e *Expr, n, admitted *shape.Node) bool {
	m := newModel(&Schema{implied: map[string]*shape.Node{}}, false)
	m.proves = true
	self := m.child(placeKey{}, n)
	self.admitted = admitted
	// The server runs no rule on a null.
	return m.passes(m.evaluate(e, scope{"self": m.doubtUnless(self.isTyped(), placed(self))})) == logic.True && !m.GaveUp()
}

func (m *model) passes(result value) formula { return m.And(m.Not(result.fails), m.truth(result)) }

// admit says when a place has a value, by the schema that admitted its parent.
func (m *model) admit(p *place) {
	n, parent := p.node, p.parent.admitted
	if p.admitted = parent.Child(n.Name); n.IsElement() {
		p.admitted = cmp.Or(parent.Element(), shape.Any)
	}
	// The server itself fills in metadata, and drops the status of a new object.
	isServers := n.Parent.IsResource() && shape.IsEnvelope(n.Name) || n.Parent.Name == "metadata"
	isKnown := !n.IsElement() && !isServers && !n.Nullable && !p.admitted.Nullable
	switch {
	case isKnown && p.admitted == shape.Any && parent != shape.Any && !parent.KeepsUnknown() && !parent.IsMap() && n.Default == nil:
		p.present = logic.False
	case isKnown && !n.IsTopLevel("status") && (n.Default != nil || slices.Contains(parent.Required, n.Name) && p.admitted.Default == nil):
	default:
		p.present = m.And(p.present, m.Var("has "+p.name))
	}
}

// parsedFormats are those of the strings that CEL sees as another type.
var parsedFormats = []string{"byte", "date", "date-time", "duration"}

// isTyped reports whether the value at p is of one type, which CEL takes as it is.
func (p *place) isTyped() bool {
	return p.node.Type != "" && p.admitted != nil && p.admitted.Type == p.node.Type && (p.node.Type != "string" || !slices.Contains(parsedFormats, p.node.Format))
}

// isPlain reports whether reading p gives what the model takes it to be.
func (p *place) isPlain() bool {
	return p.present == logic.False || p.isTyped() && !p.node.Nullable && !p.admitted.Nullable
}

// isExact is false for a constant that can equal one which is written differently.
func isExact(constant any) bool {
	switch constant.(type) {
	case bool, int64, string:
		return true
	}
	return false
}

// doubt marks a value that the model only guesses at. In a proof it may be an error.
func (m *model) doubt(v value) value { return m.doubtUnless(false, v) }

func (m *model) doubtUnless(sure bool, v value) value {
	if m.proves && !sure {
		v.fails = m.Or(v.fails, m.Var(m.freshName()))
	}
	return v
}

// fallible is the result of a function that may fail, which it does alike for the same arguments.
func (m *model) fallible(result term) value {
	v := single(result)
	if m.proves {
		v.fails = m.Var(result.name + " fails")
	}
	return v
}

func (m *model) freshName() string {
	m.fresh++
	return fmt.Sprint("#", m.fresh)
}

// witnesses returns, for a list or a map of unknown length, the one item that decides the
// expression which asks. Each expression gets its own, since another item may decide the next.
func (m *model) witnesses(t term) []item {
	if t.kind == list && !slices.ContainsFunc(t.items, func(it item) bool { return it.several }) {
		return t.items
	}
	name := m.freshName()
	it := item{when: m.Var("has " + name), key: single(term{name: "key of " + name}), val: m.doubt(single(term{name: name})), several: true}
	switch {
	case t.kind == list:
		some := logic.False
		for _, known := range t.items {
			some = m.Or(some, known.when)
		}
		it.when = m.And(it.when, some)
	case t.place != nil && t.place.node.Element() != nil:
		p := m.entry(t.place, name)
		if it.when, it.val = p.present, m.doubtUnless(p.isPlain(), placed(p)); t.isMap() {
			it.key = single(term{name: "key of " + p.name, keyOf: p})
		}
		m.witnessed = append(m.witnessed, witness{it, t.place})
	}
	return []item{it}
}
