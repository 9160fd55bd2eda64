package rule

import (
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/logic"
)

// expand evaluates a macro that binds variables, once for each item that a model has.
func (m *model) expand(e *Expr, s scope) (value, bool) {
	variables := e.Variables()
	if variables == 0 {
		return value{}, false
	}
	over, body := m.evaluate(e.Args[0], s), e.Args[1+variables:]
	if e.Op == "optMap" || e.Op == "optFlatMap" {
		mapped := m.each(over, func(t term) value { return m.evaluate(body[0], s.with(e.Args[1], single(t))) })
		mapped.optional = over.optional
		return m.doubt(mapped), true
	}
	return m.each(over, func(t term) value {
		var turns []turn
		items := m.itemsOf(t)
		for _, w := range m.instances {
			if w.of == t.place && (e.Op == "all" || e.Op == "exists") {
				items = append(items, w.item)
			}
		}
		for _, it := range items {
			inner := s.with(e.Args[variables], it.val)
			if variables == 2 {
				inner = inner.with(e.Args[1], it.key)
			} else if t.isMap() {
				it.val = it.key
				inner = s.with(e.Args[1], it.key)
			}
			next := turn{item: it}
			for _, part := range body {
				next.results = append(next.results, m.evaluate(part, inner))
			}
			turns = append(turns, next)
		}
		return m.doubtUnless(e.Op != "sortBy" && !strings.HasPrefix(e.Op, "transformMap"), m.fold(e.Op, turns))
	}), true
}

// Variables returns how many variables a macro binds, or 0 for any other expression.
func (e *Expr) Variables() int {
	if len(e.Args) < 3 || e.Args[1].Op != OpVariable {
		return 0
	}
	switch e.Op {
	case "all", "exists", "exists_one", "existsOne":
		return len(e.Args) - 2
	case "filter", "map", "sortBy", "optMap", "optFlatMap":
		return 1
	case "transformList", "transformMap", "transformMapEntry":
		return 2
	}
	return 0
}

// Operands returns how many of the Args are evaluated outside the body of a macro.
func (e *Expr) Operands() int {
	if e.Variables() > 0 {
		return 1
	}
	return len(e.Args)
}

// A turn is the body of a macro at one item.
type turn struct {
	item
	results []value
}

func (m *model) fold(macro string, turns []turn) value {
	switch macro {
	case "all":
		result := truthful(logic.True)
		for _, t := range turns {
			result = m.and(result, m.choose(t.when, t.results[0], truthful(logic.True)))
		}
		return result
	case "exists":
		result := truthful(logic.False)
		for _, t := range turns {
			result = m.or(result, m.choose(t.when, t.results[0], truthful(logic.False)))
		}
		return result
	}

	// The others visit every item, and so fail if any turn does.
	var (
		kept  []item
		held  []formula
		fails formula
	)
	for _, t := range turns {
		first, last := t.results[0], t.results[len(t.results)-1]
		fails = m.Or(fails, m.And(t.when, first.fails))
		isTest := macro == "filter" || macro == "exists_one" || macro == "existsOne"
		if isTest || len(t.results) == 2 {
			t.when = m.And(t.when, m.truth(first))
			fails = m.Or(fails, m.And(t.when, last.fails))
		}
		if !isTest && macro != "sortBy" {
			t.val = value{cases: last.cases, optional: last.optional}
		}
		kept, held = append(kept, t.item), append(held, t.when)
	}
	result := listOf(kept)
	switch macro {
	case "exists_one", "existsOne":
		_, one := m.count(held)
		result = truthful(one)
	case "transformMap", "transformMapEntry":
		result = single(opaque(macro, result))
	}
	result.fails = fails
	return result
}
