package rule

import (
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/analysis/shape"
)

// This file finds the ways in which a rule's logic says something else than it seems to.

// Unusable returns the values of a string's enum with which no object passes the rules. It
// returns none if that is so of them all, since the field is then forbidden as a whole.
func (s *Schema) Unusable(n *shape.Node) (values []string, by []*Rule) {
	m := newModel(s, false)
	field := m.placeOf(n, false)
	if slices.ContainsFunc(n.Line(), func(above *shape.Node) bool { return above.Parent != nil && above == above.Parent.Value }) {
		return nil, nil // a model does not relate the entries of a map to its keys
	}
	verdicts := map[*Rule]formula{}
	var rules []*Rule
	passed := field.present
	for _, above := range n.Line() {
		for _, r := range s.rules[above] {
			if !r.IsTransition && len(rules) < MaxOthers && (above == n || n.IsElement() || r.Names(n.Name)) {
				verdicts[r], rules = m.passes(m.run(r, m.placeOf(above, false))), append(rules, r)
				passed = m.And(passed, verdicts[r])
			}
		}
	}
	if len(rules) == 0 {
		return nil, nil
	}
	for _, member := range n.Enum {
		text, isText := member.(string)
		has := logic.False
		for _, p := range m.places { // in a list, any item will do
			if p.node == n {
				has = m.Or(has, m.And(p.present, m.is(placed(p).cases[0].term, literal(text))))
			}
		}
		if !isText || m.And(passed, has) != logic.False {
			continue
		}
		values = append(values, text)
		for _, r := range rules {
			if m.And(verdicts[r], has) == logic.False && !slices.Contains(by, r) {
				by = append(by, r)
			}
		}
	}
	if passed == logic.False || m.GaveUp() {
		return nil, nil
	}
	return values, by
}

// NegatedAll looks for !x.all(i, bad) as a thing that e demands, which one good item meets.
// It returns that part, and e with exists in its place.
func (e *Expr) NegatedAll() (part, mended string) {
	found := e.demandedNegation()
	if found == nil {
		return "", ""
	}
	part = found.Source()
	call := ".all(" + found.Args[1].Name + ", "
	i := len(found.Args[0].Source())
	i += strings.Index(part[i:], call)
	right := "!" + part[:i] + ".exists" + part[i+len(".all"):]
	return part, strings.NewReplacer("!("+part+")", right, "!"+part, right).Replace(e.Source())
}

func (e *Expr) demandedNegation() *Expr {
	var demands []*Expr
	switch {
	case e.Op == opNot && e.Args[0].Op == "all" && e.Args[0].Variables() > 0:
		// With a negative body it is the long way to say that some item is good.
		if body := e.Args[0].Args[len(e.Args[0].Args)-1]; body.Op != opNot && body.Op != opUnequal {
			return e.Args[0]
		}
	case e.Op == opAnd:
		demands = e.Args
	case e.Op == opIf:
		demands = e.Args[1:]
	case e.Op == "all" && e.Variables() > 0:
		demands = e.Args[len(e.Args)-1:]
	case e.Op == opOr && e.Args[0].isGuard():
		demands = e.Args[1:]
	}
	for _, demand := range demands {
		if found := demand.demandedNegation(); found != nil {
			return found
		}
	}
	return nil
}

// isGuard recognises a test for a field that is absent or empty.
func (e *Expr) isGuard() bool {
	return e.Op == opNot && e.Args[0].Op == "has" || e.Op == opEqual && e.Args[0].Op == "size" || e.Op == opOr && e.Args[0].isGuard() && e.Args[1].isGuard()
}
