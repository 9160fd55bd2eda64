package rule

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"

	"github.com/admitsim/admitsim/internal/analysis/logic"
)

// This file holds what a model knows of equality, order and sizes.

func (m *model) equal(a, b value) formula {
	equal := m.where(a, func(x term) formula { return m.where(b, func(y term) formula { return m.equalTerms(x, y) }) })
	if a.optional && b.optional {
		return m.Or(equal, m.And(m.Not(m.hasValue(a)), m.Not(m.hasValue(b))))
	}
	return equal
}

func (m *model) equalTerms(a, b term) formula {
	if a.isLiteral() || !b.isLiteral() && a.name > b.name {
		a, b = b, a
	}
	switch {
	case a.kind == boolean || b.kind == boolean:
		return m.Same(m.truthOf(a), m.truthOf(b))
	case a.kind == number && b.kind == number:
		if a.high < b.low || b.high < a.low || a.isLiteral() {
			return logic.Of(a.low == b.low)
		}
	case a.name == b.name || a.isLiteral():
		return logic.Of(a.name == b.name)
	case b.isLiteral():
		return m.is(a, b)
	}
	equal := m.Var(a.name + " == " + b.name)
	if a.place != nil && b.place != nil && a.place.node == b.place.node {
		if line := m.focus.Line(); slices.Contains(line, a.place.node) {
			for _, n := range line[slices.Index(line, a.place.node)+1:] {
				equal = m.And(equal, m.Same(m.below(a.place, n).present, m.below(b.place, n).present))
			}
		}
	}
	return equal
}

// constants are those that one value was compared with. It equals at most one of them.
type constants struct {
	equals map[string]formula
	none   formula
}

func (m *model) is(t, c term) formula {
	if m.general && t.place != nil && t.place.node == m.focus {
		return logic.False
	}
	known := m.constants[t.name]
	add := func(name string, when formula) {
		if _, ok := known.equals[name]; !ok {
			known.equals[name], known.none = m.And(known.none, when), m.And(known.none, m.Not(when))
		}
	}
	if known == nil {
		known = &constants{equals: map[string]formula{}, none: logic.True}
		m.constants[t.name] = known
		members := t.place.members()
		for i, member := range members {
			name := literal(member).name
			add(name, m.Or(logic.Of(i == len(members)-1), m.Var(t.name+" == "+name)))
		}
	}
	add(c.name, m.Var(t.name+" == "+c.name))
	return known.equals[c.name]
}

// members returns the strings of which a place holds one, if its schema lists them.
func (p *place) members() []apiextensions.JSON {
	switch {
	case p == nil || p.node.Type != "string":
		return nil
	case p.admitted == nil:
		return p.node.Enum
	case p.node.Default != nil && len(p.admitted.Enum) > 0:
		return append([]apiextensions.JSON{*p.node.Default}, slices.DeleteFunc(slices.Clone(p.admitted.Enum), func(member apiextensions.JSON) bool { return member == *p.node.Default })...)
	}
	return p.admitted.Enum
}

func (m *model) less(a, b value) formula {
	return m.where(a, func(x term) formula {
		return m.where(b, func(y term) formula {
			if x.isUnordered || y.isUnordered {
				return m.Var(m.freshName())
			}
			if x, y := ranged(x), ranged(y); x.kind == number && y.kind == number && (x.high < y.low || x.low >= y.high) {
				return logic.Of(x.high < y.low)
			}
			switch {
			case x.place != nil && x.name == y.name:
				return logic.False
			case x.isWhole() && y.kind == number && y.isLiteral():
				return m.isBelow(x, y.low)
			case y.isWhole() && x.kind == number && x.isLiteral() && x.low < unlimited:
				return m.Not(m.isBelow(y, x.low+1))
			}
			return m.Var(x.name + " < " + y.name)
		})
	})
}

func (m *model) add(a, b value) value {
	return m.each(a, func(x term) value {
		return m.each(b, func(y term) value {
			const small = 1 << 20
			switch {
			case x.kind == number && y.kind == number && x.low >= 0 && y.low >= 0 && x.low < small && y.low < small:
				if !x.isLiteral() || !y.isLiteral() {
					return single(atLeast(x.low+y.low, opaque("+", single(x), single(y))))
				}
				return single(between(x.low+y.low, x.high+y.high))
			case x.isList() && y.isList():
				return listOf(slices.Concat(m.itemsOf(x), m.itemsOf(y)))
			}
			return single(opaque("+", single(x), single(y)))
		})
	})
}

// atLeast is a number that is known by another name, and by its least value.
func atLeast(low int64, t term) term {
	t.kind, t.low, t.high = number, low, unlimited
	return t
}

func (t term) isList() bool { return t.kind == list || t.place != nil && t.place.node.Type == "array" }

func (m *model) size(t term) value {
	switch {
	case t.name == literal("").name:
		return single(between(0, 0))
	case t.place.keywords() != nil && (t.isList() || t.isMap() || t.place.node.Type == "string"):
		return single(sizeWithin(t, t.place.keywords()))
	case !t.isList() && !t.isMap():
		return single(opaque("size", single(t)))
	}
	size := single(between(0, 0))
	for _, it := range m.itemsOf(t) {
		one := between(1, 1)
		if it.several {
			one = atLeast(1, opaque("rest", single(t), it.val))
		}
		size = m.add(size, m.choose(it.when, single(one), single(between(0, 0))))
	}
	return size
}
