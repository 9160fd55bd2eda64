package lint

import (
	"maps"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/lint/internal/logic"
)

// This file evaluates an expression for all the requests of a model at once.

type scope map[string]value

func (s scope) with(variable *expr, v value) scope {
	inner := maps.Clone(s)
	inner[variable.name] = v
	return inner
}

func (m *model) evaluate(e *expr, s scope) value {
	switch e.op {
	case opVariable:
		if v, ok := s[e.name]; ok {
			return v
		}
		return single(term{name: e.name})
	case opLiteral:
		return single(literal(e.value))
	case opSelect:
		operand := m.evaluate(e.args[0], s)
		return m.access(e, operand, single(literal(e.name)), operand.optional)
	case "has":
		operand := m.evaluate(e.args[0].args[0], s)
		return m.strict(truthful(m.hasValue(m.access(e, operand, single(literal(e.args[0].name)), true))), operand)
	}
	if result, ok := m.expand(e, s); ok {
		return result
	}
	args := make([]value, len(e.args))
	for i, arg := range e.args {
		args[i] = m.evaluate(arg, s)
	}
	if result, ok := m.lazy(e, args); ok {
		return result
	}
	return m.strict(m.call(e, args), args...)
}

// lazy evaluates the operators that an error in an operand need not spoil.
func (m *model) lazy(e *expr, args []value) (value, bool) {
	switch {
	case e.op == opAnd:
		return m.and(args[0], args[1]), true
	case e.op == opOr:
		return m.or(args[0], args[1]), true
	case e.op == opIf:
		return m.strict(m.choose(m.truth(args[0]), args[1], args[2]), args[0]), true
	case (e.op == "or" || e.op == "orValue") && args[0].optional:
		result := m.strict(m.choose(m.hasValue(args[0]), args[0], args[1]), args[0])
		result.optional = e.op == "or"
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

func (m *model) call(e *expr, args []value) value {
	switch e.op {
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
		return m.add(args[0], args[1])
	case opIn:
		return truthful(m.where(args[1], func(t term) formula { return m.contains(e, t, args[0]) }))
	case opIndex, opMaybeIndex, opMaybeSelect:
		return m.access(e, args[0], args[1], e.op != opIndex || args[0].optional)
	case opList:
		var items []item
		for i, arg := range args {
			items = append(items, item{when: logic.True, key: single(between(int64(i), int64(i))), val: value{cases: arg.cases, optional: arg.optional}})
		}
		return listOf(items)
	case "size":
		return m.each(args[0], m.size)
	case "dyn":
		return args[0]
	case "hasValue":
		return truthful(m.hasValue(args[0]))
	case "value":
		if args[0].optional {
			return value{cases: args[0].cases}
		}
	}
	return single(opaque(e.op+e.name, args...))
}

func (m *model) contains(e *expr, collection term, member value) formula {
	if collection.isMap() {
		return m.hasValue(m.access(e, single(collection), member, true))
	}
	if collection.kind != list {
		return m.truthOf(opaque("in", member, single(collection)))
	}
	found := logic.False
	for _, it := range collection.items {
		found = m.Or(found, m.And(it.when, m.equal(member, it.val)))
	}
	return found
}

// access selects a field, an entry or an item. If it asks, the result is an optional;
// if not, it fails where an optional field or a constant key is absent.
func (m *model) access(e *expr, operand, key value, asks bool) value {
	result := m.each(operand, func(from term) value {
		return m.each(key, func(k term) value {
			p := m.lookUp(from.place, k)
			switch {
			case p == nil && asks:
				t := opaque("select", single(from), single(k))
				return value{cases: []option{{m.Var("has " + t.name), t}}}
			case p == nil:
				return single(opaque("select", single(from), single(k)))
			case asks:
				m.tested = append(m.tested, p.node)
				return m.maybe(p)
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
	case from.node.element == nil:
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
