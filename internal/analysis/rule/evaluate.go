package rule

import (
	"maps"
	"slices"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
)

// This file evaluates an expression for all the requests of a model at once.

type scope map[string]value

func (s scope) with(variable *Expr, v value) scope {
	inner := maps.Clone(s)
	inner[variable.Name] = v
	return inner
}

func (m *model) evaluate(e *Expr, s scope) value {
	switch e.Op {
	case OpVariable:
		if v, ok := s[e.Name]; ok {
			return v
		}
		return m.doubt(single(term{name: e.Name}))
	case OpLiteral:
		return m.doubtUnless(isExact(e.Value), single(literal(e.Value)))
	case OpSelect:
		operand := m.evaluate(e.Args[0], s)
		return m.access(e, operand, single(literal(e.Name)), operand.optional)
	case "has":
		operand := m.evaluate(e.Args[0].Args[0], s)
		return m.strict(truthful(m.hasValue(m.access(e, operand, single(literal(e.Args[0].Name)), true))), operand)
	}
	if result, ok := m.expand(e, s); ok {
		return result
	}
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = m.evaluate(arg, s)
	}
	if result, ok := m.lazy(e, args); ok {
		return result
	}
	return m.strict(m.call(e, args), args...)
}

// lazy evaluates the operators that an error in an operand need not spoil.
func (m *model) lazy(e *Expr, args []value) (value, bool) {
	switch {
	case e.Op == opAnd:
		return m.and(args[0], args[1]), true
	case e.Op == opOr:
		return m.or(args[0], args[1]), true
	case e.Op == opIf:
		return m.strict(m.choose(m.truth(args[0]), args[1], args[2]), args[0]), true
	case (e.Op == "or" || e.Op == "orValue") && args[0].optional:
		result := m.strict(m.choose(m.hasValue(args[0]), args[0], args[1]), args[0])
		result.optional = e.Op == "or"
		return result, true
	}
	return value{}, false
}

// and is false if either side is, whichever comes first and whatever the other does.
func (m *model) and(a, b value) value {
	isFalse := func(v value) formula { return m.Not(m.Or(v.fails, m.truth(v))) }
	result := truthful(m.Not(m.Or(isFalse(a), isFalse(b))))
	result.fails = m.And(m.truth(result), m.Or(a.fails, b.fails))
	return result
}

func (m *model) or(a, b value) value { return m.not(m.and(m.not(a), m.not(b))) }

func (m *model) not(v value) value { return m.strict(truthful(m.Not(m.truth(v))), v) }

func (m *model) call(e *Expr, args []value) value {
	switch e.Op {
	case opNot:
		return m.not(args[0])
	case opEqual:
		return truthful(m.equal(args[0], args[1]))
	case opUnequal:
		return truthful(m.Not(m.equal(args[0], args[1])))
	case opLess:
		return truthful(m.less(args[0], args[1]))
	case opGreater:
		return truthful(m.less(args[1], args[0]))
	case opAtMost:
		return truthful(m.Not(m.less(args[1], args[0])))
	case opAtLeast:
		return truthful(m.Not(m.less(args[0], args[1])))
	case opAdd:
		sum := m.add(args[0], args[1])
		return m.doubtUnless(!slices.ContainsFunc(sum.cases, func(c option) bool { return c.kind != number }), sum)
	case opIn:
		return truthful(m.where(args[1], func(t term) formula { return m.contains(e, t, args[0]) }))
	case opIndex, opMaybeIndex, opMaybeSelect:
		return m.access(e, args[0], args[1], e.Op != opIndex || args[0].optional)
	case OpList:
		var items []item
		for i, arg := range args {
			items = append(items, item{when: logic.True, key: single(between(int64(i), int64(i))), val: value{cases: arg.cases, optional: arg.optional}})
		}
		return listOf(items)
	case "size":
		return m.each(args[0], m.size)
	case "matches":
		if text, ok := e.Args[len(e.Args)-1].Value.(string); ok && pattern.Compile(text) != nil && pattern.Compile(text).TakesAll() {
			return truthful(logic.True)
		}
	case "dyn":
		return m.doubt(args[0])
	case opOther: // its parts do not say all that it is
		return m.doubt(single(opaque(e.Op+e.Name, args...)))
	case "hasValue":
		return truthful(m.hasValue(args[0]))
	case "value":
		if args[0].optional {
			return m.doubt(value{cases: args[0].cases})
		}
	}
	return m.fallible(opaque(e.Op+e.Name, args...))
}

func (m *model) contains(e *Expr, collection term, member value) formula {
	if collection.isMap() {
		return m.hasValue(m.access(e, single(collection), member, true))
	}
	if collection.kind != list {
		return m.truthOf(opaque("in", member, single(collection)))
	}
	found := logic.False
	for _, it := range m.itemsOf(collection) {
		found = m.Or(found, m.And(it.when, m.equal(member, it.val)))
	}
	return found
}

// access selects a field, an entry or an item. If it asks, the result is an optional;
// if not, it fails where an optional field or a constant key is absent.
func (m *model) access(e *Expr, operand, key value, asks bool) value {
	result := m.each(operand, func(from term) value {
		return m.each(key, func(k term) value {
			p := m.lookUp(from.place, k)
			switch {
			case p == nil && asks:
				t := opaque("select", single(from), single(k))
				return m.doubt(value{cases: []option{{m.Var("has " + t.name), t}}})
			case p == nil:
				return m.doubt(single(opaque("select", single(from), single(k))))
			case asks:
				m.tested = append(m.tested, p.node)
				return m.doubtUnless(e.Op == "has" || p.isPlain(), m.maybe(p))
			case m.proves:
				return m.doubtUnless(p.isPlain(), value{fails: m.Not(p.present), cases: placed(p).cases})
			case m.forgives && k.kind == constant && slices.Contains(p.node.Line(), m.focus):
				return m.choose(p.present, placed(p), empty(p))
			}
			found := placed(p)
			if k.kind == constant && p.present != p.parent.present {
				if m.reads = append(m.reads, read{p, e}); m.counts == nil || m.counts(read{p, e}) {
					found.fails = m.And(p.parent.present, m.Not(p.present))
				}
			}
			return found
		})
	})
	result.optional = asks
	return result
}

// lookUp returns nil for what the schema does not describe.
func (m *model) lookUp(from *place, key term) *place {
	name, isText := strings.CutPrefix(key.name, "'")
	switch {
	case from == nil:
		return nil
	case from.node.Element() == nil:
		if unescaped, ok := apiservercel.Unescape(name); ok && isText {
			return m.field(from, unescaped)
		}
		return nil
	case key.keyOf != nil && key.keyOf.parent.node == from.node:
		return m.entry(from, key.keyOf.key)
	case from.node.Type == "array" && key.isLiteral() && key.low < 2:
		return m.element(from, int(key.low))
	}
	return m.entry(from, key.name)
}
