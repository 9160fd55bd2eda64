package rule

import (
	"fmt"
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
)

// This file compares rules by their syntax alone, and so holds for any schema. An expression is
// true, false or an error, so being false is a claim of its own and not the lack of being true.

// maxPairs bounds how many pairs of claims are compared.
const maxPairs = 20_000

// Implies reports whether e is sure to be true, and no error, wherever all of given are.
func Implies(given []*Expr, e *Expr) bool {
	var premises []claim
	for _, g := range given {
		premises = append(premises, claim{g, true})
	}
	pairs := 0
	return implies(premises, claim{e, true}, &pairs)
}

// A claim is that an expression has a value.
type claim struct {
	*Expr
	is bool
}

// An argument is a formula over the claims that no logical operator takes apart.
type argument struct {
	*logic.Table
	claims map[formula]claim
}

func implies(premises []claim, conclusion claim, pairs *int) bool {
	table := logic.New()
	from, to := argument{table, map[formula]claim{}}, argument{table, map[formula]claim{}}
	known := logic.True
	for _, premise := range premises {
		known = table.And(known, from.formula(premise))
	}
	wanted := to.formula(conclusion)
	for _, a := range slices.Sorted(maps.Keys(from.claims)) {
		for _, b := range slices.Sorted(maps.Keys(to.claims)) {
			if *pairs++; *pairs < maxPairs && a != b && from.claims[a].leadsTo(to.claims[b], pairs) {
				known = table.And(known, table.Implies(a, b))
			}
		}
	}
	return table.Implies(known, wanted) == logic.True && !table.GaveUp()
}

func (a argument) formula(c claim) formula {
	operand := func(i int, is bool) formula { return a.formula(claim{c.Args[i], is}) }
	switch {
	case c.Op == OpLiteral && (c.Value == true || c.Value == false):
		return logic.Of(c.Value == c.is)
	case c.Op == opNot:
		return operand(0, !c.is)
	case c.Op == opAnd && c.is, c.Op == opOr && !c.is:
		return a.And(operand(0, c.is), operand(1, c.is))
	case c.Op == opAnd, c.Op == opOr:
		return a.Or(operand(0, c.is), operand(1, c.is))
	case c.Op == opIf:
		return a.Or(a.And(operand(0, true), operand(1, c.is)), a.And(operand(0, false), operand(2, c.is)))
	case c.Op == opUnequal:
		return a.formula(claim{operation(opEqual, c.Args[0], c.Args[1]), !c.is})
	case c.Op == opIn && c.Args[1].isListOfLiterals():
		either := &Expr{Op: OpLiteral, Value: false}
		for _, member := range c.Args[1].Args {
			either = operation(opOr, either, operation(opEqual, c.Args[0], member))
		}
		return a.formula(claim{either, c.is})
	case c.Op == opEqual && c.Args[0].Op == OpLiteral:
		c.Expr = operation(opEqual, c.Args[1], c.Args[0])
	case c.Op == opEqual: // it must be spelt as the cases above spell it
		c.Expr = operation(opEqual, c.Args[0], c.Args[1])
	}
	variable := a.Var(fmt.Sprint(c.is, " ", c.Source()))
	a.claims[variable] = c
	return variable
}

func operation(op string, a, b *Expr) *Expr {
	return &Expr{Op: op, Args: []*Expr{a, b}, source: func() string { return fmt.Sprintf("%s(%s, %s)", op, a.Source(), b.Source()) }}
}

func (e *Expr) isListOfLiterals() bool {
	return e.Op == OpList && len(e.Args) > 0 && !slices.ContainsFunc(e.Args, func(member *Expr) bool { return member.Op != OpLiteral })
}

func (c claim) leadsTo(other claim, pairs *int) bool {
	if a, ok := c.bound(); ok {
		b, ok := other.bound()
		return ok && a.isWithin(b)
	}
	if c.isNarrowerThan(other) {
		return true
	}
	last := len(c.Args) - 1
	isSameButLast := last > 0 && c.Op == other.Op && c.is == other.is &&
		slices.EqualFunc(c.Args[:last], other.Args[:len(other.Args)-1], func(a, b *Expr) bool { return a.Source() == b.Source() })
	switch {
	case !isSameButLast:
		return false
	case c.Op == "all" || c.Op == "exists":
		return implies([]claim{{c.Args[last], c.is}}, claim{other.Args[last], c.is}, pairs)
	case c.Op == "matches":
		narrow, isText := c.Args[last].Value.(string)
		wide, alsoText := other.Args[last].Value.(string)
		if !c.is {
			narrow, wide = wide, narrow
		}
		if isText && alsoText {
			*pairs += maxPairs / 100
			inclusion, _ := pattern.Includes(wide, narrow)
			return inclusion == pattern.Included
		}
	}
	return false
}
