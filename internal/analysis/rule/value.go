package rule

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/logic"
)

// A value is what an expression comes to in each request of a model.
type value struct {
	// fails says when it is an error. The cases mean nothing then.
	fails formula
	// cases exclude each other. Where none applies, an optional is empty.
	cases    []option
	optional bool
}

type option struct {
	when formula
	term
}

// A term is a value as far as it is known. Terms with one name are equal.
type term struct {
	name  string
	kind  termKind
	place *place
	// keyOf is the entry of a map that the term is the key of.
	keyOf *place
	truth formula
	// low and high enclose a number.
	low, high int64
	// isUnordered marks an absent number. A bound on one is most often meant for when it is there.
	isUnordered bool
	items       []item
}

type termKind int

const (
	unknown termKind = iota
	boolean
	number
	// constant is any other literal.
	constant
	list
)

// An item may be in a list or a map. The last of an object's stands for all the rest too.
type item struct {
	when     formula
	key, val value
	several  bool
}

const unlimited = math.MaxInt64

func single(t term) value { return value{cases: []option{{logic.True, t}}} }

func placed(p *place) value { return single(term{name: p.name, place: p}) }

func truthful(f formula) value {
	return single(term{name: fmt.Sprint("formula ", f), kind: boolean, truth: f})
}

func between(low, high int64) term {
	return term{name: fmt.Sprint(low, "..", high), kind: number, low: low, high: high}
}

func literal(v any) term {
	switch v := v.(type) {
	case bool:
		return truthful(logic.Of(v)).cases[0].term
	case int64:
		return between(v, v)
	case string:
		return term{name: "'" + v, kind: constant}
	}
	return term{name: fmt.Sprintf("%T %v", v, v), kind: constant}
}

func (t term) isLiteral() bool { return t.kind == constant || t.kind == number && t.low == t.high }

// opaque is the result of a function that the model cannot see into.
func opaque(function string, args ...value) term {
	hash := fnv.New128a()
	for _, arg := range args {
		for _, c := range arg.cases {
			_, _ = fmt.Fprintf(hash, "%d %q,", c.when, c.name)
		}
		_, _ = fmt.Fprint(hash, ";")
	}
	return term{name: fmt.Sprintf("%s(%x)", function, hash.Sum(nil))}
}

// maybe is the optional of a place.
func (m *model) maybe(p *place) value {
	return value{optional: true, cases: []option{{p.present, term{name: p.name, place: p}}}}
}

// strict returns result, failing when any of args does.
func (m *model) strict(result value, args ...value) value {
	for _, arg := range args {
		result.fails = m.Or(result.fails, arg.fails)
	}
	return result
}

// each applies f to each case of v.
func (m *model) each(v value, f func(term) value) value {
	const mostCases = 64
	result := value{fails: v.fails}
	for _, c := range v.cases {
		applied := f(c.term)
		result.optional = result.optional || applied.optional
		result = m.merge(result, c.when, applied)
	}
	if len(result.cases) > mostCases {
		return m.strict(single(opaque("one of", result)), result)
	}
	return result
}

// merge adds to v what other is under a condition.
func (m *model) merge(v value, when formula, other value) value {
	v.fails = m.Or(v.fails, m.And(when, other.fails))
	for _, c := range other.cases {
		c.when = m.And(when, c.when)
		if same := slices.IndexFunc(v.cases, func(o option) bool { return o.name == c.name }); same >= 0 {
			v.cases[same].when = m.Or(v.cases[same].when, c.when)
		} else if c.when != logic.False {
			v.cases = append(v.cases, c)
		}
	}
	return v
}

func (m *model) choose(condition formula, yes, no value) value {
	return m.merge(m.merge(value{optional: yes.optional || no.optional}, condition, yes), m.Not(condition), no)
}

// where says when v is a term for which f holds.
func (m *model) where(v value, f func(term) formula) formula {
	result := logic.False
	for _, c := range v.cases {
		result = m.Or(result, m.And(c.when, f(c.term)))
	}
	return result
}

func (m *model) truth(v value) formula { return m.where(v, m.truthOf) }

func (m *model) truthOf(t term) formula {
	if t.kind == boolean {
		return t.truth
	}
	return m.Var(t.name)
}

func (m *model) hasValue(v value) formula {
	if !v.optional { // it is one that some function returned
		return m.truthOf(opaque("hasValue", v))
	}
	return m.where(v, func(term) formula { return logic.True })
}

// itemsOf returns what a list or a map may hold.
func (m *model) itemsOf(t term) []item {
	switch {
	case m.proves:
		return m.witnesses(t)
	case t.kind == list:
		return t.items
	}
	var items []item
	for i := range m.width {
		it := item{key: single(between(int64(i), int64(i))), several: i == m.width-1}
		if t.place != nil && t.place.node.Element() != nil {
			p := m.element(t.place, i)
			if it.when, it.val = p.present, placed(p); t.place.node.Type != "array" {
				it.key = single(term{name: "key of " + p.name, keyOf: p})
			}
		} else {
			name := fmt.Sprintf("%s[%d]", t.name, i)
			it.when, it.val = m.Var("has "+name), single(term{name: name})
		}
		items = append(items, it)
	}
	return items
}

func listOf(items []item) value {
	var parts []value
	for _, it := range items {
		parts = append(parts, truthful(it.when), it.val)
	}
	t := opaque("list", parts...)
	t.kind, t.items = list, items
	return single(t)
}

func (t term) isMap() bool {
	return t.place != nil && t.place.node.Element() != nil && t.place.node.Type != "array"
}
