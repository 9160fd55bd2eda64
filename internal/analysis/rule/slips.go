package rule

import (
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file finds the ways in which a rule's logic says something else than it seems to.

// Unusable returns the values of a string's enum with which no object passes the rules. It
// returns none if that is so of them all, since the field is then forbidden as a whole.
func (s *Schema) Unusable(n *shape.Node) (values []string, by []*Rule) {
	if slices.ContainsFunc(n.Line(), func(above *shape.Node) bool { return above.Parent != nil && above == above.Parent.Value }) {
		return nil, nil // a model does not relate the entries of a map to its keys
	}
	rules, m := s.rulesAbout(n), newModel(s, false)
	// A list needs room for the value, and for each item that a rule may ask for beside it.
	if slices.ContainsFunc(n.Line(), (*shape.Node).IsElement) {
		m.width = max(m.width, 1+itemsAskedFor(rules))
	}
	if len(rules) == 0 || m.width > maxWidth {
		return nil, nil
	}
	verdicts := map[*Rule]formula{}
	passed := m.placeOf(n, false).present
	for _, r := range rules {
		verdicts[r] = m.passes(m.run(r, m.placeOf(r.Node, false)))
		passed = m.And(passed, verdicts[r])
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

const maxWidth = 6

// rulesAbout returns the rules for a create that may read n. If there are some, it adds the
// others on n's parent, since those may forbid what the first ones demand.
func (s *Schema) rulesAbout(n *shape.Node) (rules []*Rule) {
	var others []*Rule
	for _, above := range n.Line() {
		for _, r := range s.rules[above] {
			switch {
			case r.IsTransition:
			case above == n || n.IsElement() || r.Names(n.Name):
				rules = append(rules, r)
			case above == n.Parent:
				others = append(others, r)
			}
		}
	}
	if len(rules) > 0 {
		rules = append(rules, others...)
	}
	return rules[:min(len(rules), MaxOthers)]
}

func itemsAskedFor(rules []*Rule) (count int) {
	for _, r := range rules {
		r.Syntax.each(func(e *Expr) {
			switch {
			case e.Variables() > 0 && e.Args[0].Op == OpList:
				count += len(e.Args[0].Args)
			case e.Variables() > 0 && e.Op != "all", e.Op == opIn && e.Args[1].Op != OpList, e.Op == opNot && e.Args[0].Op == "all":
				count++
			}
		})
	}
	return count
}

// NegatedAll looks for !x.all(i, bad) as a thing that e demands, which one good item meets.
// It returns the part that is negated, and e with exists in its place.
func (e *Expr) NegatedAll() (part, mended string) {
	found := e.negatedAll(true)
	if found == nil {
		return "", ""
	}
	part = found.Source()
	i := len(found.Args[0].Source())
	i += strings.Index(part[i:], ".all("+found.Args[1].Name+", ")
	right := part[:i] + ".exists" + part[i+len(".all"):]
	return part, strings.NewReplacer("!("+part+")", "!"+right, part, right).Replace(e.Source())
}

// negatedAll returns an all that has to be false for e to have the wanted value.
func (e *Expr) negatedAll(want bool) *Expr {
	var demands []*Expr
	switch {
	case e.Op == "all" && e.Variables() > 0 && !want:
		// With a negative body it is the long way to say that some item is good.
		if body := e.Args[len(e.Args)-1]; body.Op != opNot && body.Op != opUnequal {
			return e
		}
	case e.Op == opNot, e.Op == opEqual && e.Args[1].Value == false:
		return e.Args[0].negatedAll(!want)
	case e.Op == opAnd && want, e.Op == opOr && !want:
		demands = e.Args
	case e.Op == opIf, (e.Op == opOr || e.Op == opAnd) && e.Args[0].isGuard():
		demands = e.Args[1:]
	case e.Op == "all" && e.Variables() > 0:
		demands = e.Args[len(e.Args)-1:]
	}
	for _, demand := range demands {
		if found := demand.negatedAll(want); found != nil {
			return found
		}
	}
	return nil
}

// isGuard recognises a test of whether a rule applies: for a field, or against a constant.
func (e *Expr) isGuard() bool {
	switch {
	case e.Op == opNot, e.Op == opOr, e.Op == opAnd:
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.isGuard() })
	case e.Op == opUnequal, orders[e.Op] != 0:
		return e.Args[len(e.Args)-1].Op == OpLiteral
	}
	return e.Op == "has"
}
