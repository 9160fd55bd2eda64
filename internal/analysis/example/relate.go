package example

import (
	"cmp"
	"math"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/admitsim/admitsim/internal/analysis/rule"
)

// This file steers comparisons.

var opposites = map[string]string{
	operators.Equals: operators.NotEquals, operators.NotEquals: operators.Equals,
	operators.Less: operators.GreaterEquals, operators.GreaterEquals: operators.Less,
	operators.Greater: operators.LessEquals, operators.LessEquals: operators.Greater,
}

// relate returns edits towards the wanted value of a comparison, whose operands are no errors.
func (s *steering) relate(t term, want bool, d draft) drafts {
	op := t.op()
	if op == operators.In {
		return s.membership(t.arg(0), t.arg(1), want, d)
	} else if opposites[op] == "" {
		return nothing
	} else if !want {
		op = opposites[op]
	}
	a, b := t.arg(0), t.arg(1)
	_, aIsNumber := s.number(a, d)
	_, bIsNumber := s.number(b, d)
	now, isCondition := s.eval(a, d).(types.Bool)
	switch {
	case aIsNumber && bIsNumber && op == operators.NotEquals:
		return either(s.approach(a, operators.Greater, b, d), s.approach(a, operators.Less, b, d))
	case aIsNumber && bIsNumber:
		return s.approach(a, op, b, d)
	case isCondition:
		return across([]bool{bool(now), !bool(now)}, func(first bool) drafts { return s.both(a, first, b, first == (op == operators.Equals), d) })
	case op == operators.Equals:
		return s.equate(a, b, d)
	}
	return nothing
}

// equate gives either term the value of the other.
func (s *steering) equate(a, b term, d draft) drafts {
	return across([][2]term{{a, b}, {b, a}}, func(pair [2]term) drafts {
		path, value := s.place(pair[0], d), s.decoded(pair[1], d)
		switch {
		case len(path) < 2:
			return nothing
		case value == nil:
			return s.each(d, path, Absent{})
		case !s.fits(s.schemaAt(path), value):
			return nothing
		}
		return s.each(d, path, value)
	})
}

// membership puts a value into a collection, or takes it out.
func (s *steering) membership(value, collection term, want bool, d draft) drafts {
	if !want {
		return across(s.members(collection, d), func(m member) drafts {
			if s.eval(m.item(), d).Equal(s.eval(value, d)) != types.True {
				return nothing
			}
			return s.remove(m, d)
		})
	}
	match := func(d draft) drafts {
		return across(s.members(collection, d), func(m member) drafts { return s.equate(value, m.item(), d) })
	}
	var keys []string
	if key, ok := s.decoded(value, d).(string); ok {
		keys = []string{key}
	}
	return either(match(d), then(s.grow(collection, keys, d), func(d draft) drafts { return either(just(d), match(d)) }))
}

// gap returns how much a has to grow for a comparison with b to hold.
func gap(a float64, op string, b float64) float64 {
	switch {
	case op == operators.Equals, op == operators.GreaterEquals && a < b, op == operators.LessEquals && a > b:
		return b - a
	case op == operators.Greater && a <= b:
		return math.Floor(b-a) + 1
	case op == operators.Less && a >= b:
		return math.Ceil(b-a) - 1
	}
	return 0
}

// approach moves two numbers until a comparison holds. Each step has to narrow the gap.
func (s *steering) approach(a term, op string, b term, d draft) drafts {
	return s.approachWhile(func(draft) bool { return true }, a, op, b, d)
}

// approachWhile is approach, by steps that keep something true.
func (s *steering) approachWhile(keeps func(draft) bool, a term, op string, b term, d draft) drafts {
	gapIn := func(d draft) float64 {
		x, aIsNumber := s.number(a, d)
		y, bIsNumber := s.number(b, d)
		if !aIsNumber || !bIsNumber {
			return math.Inf(1)
		}
		return gap(x, op, y)
	}
	by := gapIn(d)
	return s.until(func(d draft) bool { return gapIn(d) == 0 }, d, func() drafts {
		nearer := where(either(s.push(a, by, d), s.push(b, -by, d)), func(next draft) bool { return s.step() && math.Abs(gapIn(next)) < math.Abs(by) && keeps(next) })
		return then(nearer, func(d draft) drafts { return s.approachWhile(keeps, a, op, b, d) })
	})
}

// push returns edits that may make a number grow, by as much of the amount as they can.
func (s *steering) push(t term, by float64, d draft) drafts {
	return later(func() drafts {
		if path := s.place(t, d); len(path) > 1 {
			now, _ := s.number(t, d)
			return s.each(d, path, nearestNumbers(s.schemaAt(path), now+by)...)
		}
		switch t.op() {
		case operators.Add:
			return either(s.push(t.arg(0), by, d), s.push(t.arg(1), by, d))
		case operators.Subtract:
			return either(s.push(t.arg(0), by, d), s.push(t.arg(1), -by, d))
		case operators.Multiply:
			return across([]int{0, 1}, func(i int) drafts {
				factor, _ := s.number(t.arg(1-i), d)
				return s.push(t.arg(i), math.Copysign(math.Ceil(math.Abs(by/cmp.Or(factor, 1))), by*cmp.Or(factor, 1)), d)
			})
		case "int", "double":
			return s.push(t.arg(0), by, d)
		case operators.Conditional:
			return s.eachBranch(t, d, func(taken bool, branch term) drafts {
				if branch.op() == rule.OpLiteral && s.is(t.arg(0), taken, d) {
					return nothing
				}
				return then(atMost(1, s.truth(t.arg(0), taken, d)), func(d draft) drafts { return either(just(d), s.push(branch, by, d)) })
			})
		case "size":
			return s.resize(t.arg(0), int(max(min(by, maxLength), -maxLength)), d)
		case "sum", "min", "max":
			members := across(s.members(t.arg(0), d), func(m member) drafts { return s.push(m.value, by, d) })
			return either(members, s.grow(t.arg(0), nil, d))
		}
		return nothing
	})
}

// resize returns edits that may make a string or a collection grow.
func (s *steering) resize(t term, by int, d draft) drafts {
	if path := s.place(t, d); len(path) > 1 {
		n := s.schemaAt(path)
		least, most := sizeBounds(n)
		return s.each(d, path, s.ofSize(n, d.own(path), min(max(sizeOf(d.at(path))+by, least), most))...)
	}
	switch {
	case t.op() == operators.Add:
		return either(s.resize(t.arg(0), by, d), s.resize(t.arg(1), by, d))
	case t.op() == "map" && len(t.expr.Args) == 3:
		return s.resize(t.arg(0), by, d)
	case by > 0:
		return s.grow(t, nil, d)
	}
	return s.shrink(t, d)
}
