// Package logic decides Boolean formulas. It keeps them as reduced binary decision
// diagrams, so two formulas that mean the same are equal, and one that nothing
// satisfies is [False].
package logic

import "math"

// A Formula belongs to the [Table] that made it. The constants belong to all.
type Formula int32

// The constants.
const (
	False Formula = iota
	True
)

// Of returns a constant.
func Of(b bool) Formula {
	if b {
		return True
	}
	return False
}

// maxSteps bounds time and memory, since a diagram can grow exponentially.
const maxSteps = 1 << 18

type decision struct {
	variable int
	yes, no  Formula
}

// A Table holds formulas.
type Table struct {
	decisions []decision
	unique    map[decision]Formula
	variables map[string]Formula
	results   map[[3]Formula]Formula
}

// New returns a table with no variables.
func New() *Table {
	constant := decision{variable: math.MaxInt}
	return &Table{
		decisions: []decision{constant, constant}, unique: map[decision]Formula{},
		variables: map[string]Formula{}, results: map[[3]Formula]Formula{},
	}
}

// GaveUp reports whether the formulas grew too large. The table's answers then mean nothing.
func (t *Table) GaveUp() bool { return len(t.results) >= maxSteps }

// Var returns the variable of a name.
func (t *Table) Var(name string) Formula {
	if _, ok := t.variables[name]; !ok {
		t.variables[name] = t.decide(decision{len(t.variables), True, False})
	}
	return t.variables[name]
}

// If is yes where condition holds, and no elsewhere.
func (t *Table) If(condition, yes, no Formula) Formula {
	switch {
	case condition == True || yes == no:
		return yes
	case condition == False:
		return no
	case yes == True && no == False:
		return condition
	case t.GaveUp():
		return False
	}
	key := [3]Formula{condition, yes, no}
	if result, ok := t.results[key]; ok {
		return result
	}
	first := min(t.decisions[condition].variable, t.decisions[yes].variable, t.decisions[no].variable)
	c, y, n := t.split(condition, first), t.split(yes, first), t.split(no, first)
	result := t.decide(decision{first, t.If(c.yes, y.yes, n.yes), t.If(c.no, y.no, n.no)})
	t.results[key] = result
	return result
}

// Not is the negation.
func (t *Table) Not(a Formula) Formula { return t.If(a, False, True) }

// And is the conjunction.
func (t *Table) And(all ...Formula) Formula {
	result := True
	for _, f := range all {
		result = t.If(result, f, False)
	}
	return result
}

// Or is the disjunction.
func (t *Table) Or(a, b Formula) Formula { return t.If(a, True, b) }

// Implies holds unless a holds and b does not.
func (t *Table) Implies(a, b Formula) Formula { return t.If(a, b, True) }

// Same holds where a and b agree.
func (t *Table) Same(a, b Formula) Formula { return t.If(a, b, t.Not(b)) }

func (t *Table) split(f Formula, variable int) decision {
	if d := t.decisions[f]; d.variable == variable {
		return d
	}
	return decision{variable, f, f}
}

func (t *Table) decide(d decision) Formula {
	if d.yes == d.no {
		return d.yes
	}
	if _, ok := t.unique[d]; !ok {
		t.unique[d], t.decisions = Formula(len(t.decisions)), append(t.decisions, d)
	}
	return t.unique[d]
}
