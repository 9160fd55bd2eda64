package lint

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/apiserver/crd/cost"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file holds each expression's estimated cost against the server's two budgets.

// slight is a cost that is not worth lowering.
const slight = cost.ExpressionBudget / 100

// An expression is one of the two that a rule can have.
type expression struct {
	Expression
	of *rule.Rule
}

// expressions returns those of all the rules in order, with their costs.
func (v *version) expressions() (all []expression) {
	for _, r := range v.Rules() {
		add := func(keyword, text string, estimate uint64) {
			all = append(all, expression{Expression{Location: v.atRule(r, keyword).Location, Keyword: keyword, Text: text, Cost: estimate, Budget: cost.ExpressionBudget}, r})
		}
		compiled := v.compiled[r.Node][r.Index]
		ofRule, ofMessage := cost.Of(compiled, v.contexts[r.Node])
		if add("rule", r.Rule, ofRule); compiled.MessageExpression != nil {
			add("messageExpression", r.MessageExpression, ofMessage)
		}
	}
	return all
}

// costsIn asks the server's estimator again, about an edited schema. It gives 0 for what does not compile there.
func costsIn(edited *shape.Props, release upstream.Release, expressions ...expression) []uint64 {
	root := shape.Outline(edited)
	costs, contexts := make([]uint64, len(expressions)), cost.Contexts(root)
	for i, e := range expressions {
		context := contexts[e.of.Node.In(root)]
		for _, compiled := range compile(context, release, e.of.ValidationRule) {
			ofRule, ofMessage := cost.Of(compiled, context)
			if costs[i] = ofRule; e.Keyword != "rule" {
				costs[i] = ofMessage
			}
		}
	}
	return costs
}

func (v *version) checkCosts() {
	estimates := v.expressions()
	for i := range estimates {
		v.checkCost(&estimates[i])
	}
	slices.SortStableFunc(estimates, func(a, b expression) int { return cmp.Compare(b.Cost, a.Cost) })

	s := Schema{CRD: v.doc.Name, Versions: slices.Clone(v.names), Location: v.locate(v.Root, nil), Budget: cost.SchemaBudget}
	for _, e := range estimates {
		s.Cost, s.Expressions = cost.Total([]uint64{s.Cost, e.Cost}), append(s.Expressions, e.Expression)
	}
	v.checkTotal(s, estimates)
	if same := slices.IndexFunc(v.schemas, s.costsLike); same >= 0 {
		v.schemas[same].Versions = append(v.schemas[same].Versions, s.Versions...)
	} else if len(s.Expressions) > 0 {
		v.schemas = append(v.schemas, s)
	}
}

func (v *version) checkCost(e *expression) {
	if e.Cost > slight {
		v.findBounds(e, addLimits)
	}
	if e.Cost <= e.Budget {
		return
	}
	if len(e.Bounds) == 0 {
		v.findBounds(e, lowerLimits)
	}
	v.report(RuleCost, Error, v.atRule(e.of, e.Keyword), fmt.Sprintf("the %s's estimated cost is %s. %s", e.Keyword, againstBudget(e.Cost, e.Budget), e.advice()))
}

func (s Schema) costsLike(other Schema) bool {
	return slices.EqualFunc(s.Expressions, other.Expressions, func(a, b Expression) bool {
		return a.Field == b.Field && a.Text == b.Text && a.Cost == b.Cost
	})
}

// checkTotal keeps quiet if mending the expressions that are over their own budget will do.
func (v *version) checkTotal(s Schema, estimates []expression) {
	var rest uint64
	for _, e := range estimates {
		rest += e.mendedCost()
	}
	if rest <= s.Budget {
		return
	}
	var bounds []Bound
	for _, by := range []means{addLimits, lowerLimits} {
		for _, e := range estimates {
			// Those that a missing limit drives come first, and then the others.
			if rest <= s.Budget || e.Cost > e.Budget || (len(e.Bounds) > 0) != (by == addLimits) {
				continue
			}
			if by == lowerLimits {
				v.findBounds(&e, lowerLimits)
			}
			if len(e.Bounds) > 0 {
				rest, bounds = rest-e.Cost+e.BoundedCost, tightest(bounds, e.Bounds)
			}
		}
	}
	advice := "No limit that was tried brings that within the budget: simplify the costliest rules, or drop some."
	if rest <= s.Budget {
		advice = "To bring that within the budget, set " + listBounds(bounds) + "."
	} else if estimates[0].Cost > cost.ExpressionBudget {
		advice = "Mend the expressions that are over their own budget first."
	}
	v.report(SchemaCost, Error, v.atField(v.Root), fmt.Sprintf("the estimated cost of all the rules is %s. %s", againstBudget(s.Cost, s.Budget), advice))
}

func tightest(bounds, more []Bound) []Bound {
	for _, b := range more {
		if same := slices.IndexFunc(bounds, func(other Bound) bool { return other.Field == b.Field }); same >= 0 {
			bounds[same].Suggested = min(bounds[same].Suggested, b.Suggested)
		} else {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// mendedCost is the cost once the expression's own finding is dealt with.
func (e Expression) mendedCost() uint64 {
	if e.Cost > e.Budget {
		return e.BoundedCost
	}
	return e.Cost
}

func (e Expression) advice() string {
	if len(e.Bounds) == 0 {
		return "No limit on a list, a map or a string brings that within the budget. Simplify the expression: " +
			"the server cannot tell the size of what some functions return, such as string(), and assumes the worst."
	}
	cause := "Missing limits drive it"
	if slices.ContainsFunc(e.Bounds, func(b Bound) bool { return b.Current > 0 }) {
		cause = "The limits are too high"
	}
	return fmt.Sprintf("%s: with %s it would be %s.", cause, listBounds(e.Bounds), grouped(e.BoundedCost))
}

func listBounds(bounds []Bound) string {
	var items []string
	for _, b := range bounds {
		item := fmt.Sprintf("%s: %d on %s", b.Keyword, b.Suggested, b.Field)
		if b.Current > 0 {
			item += fmt.Sprintf(" (now %d)", b.Current)
		}
		items = append(items, item)
	}
	return listed(items, "and")
}

func againstBudget(estimate, budget uint64) string {
	if estimate == math.MaxUint64 {
		return "without limit, and the budget is " + grouped(budget)
	}
	return fmt.Sprintf("%s, and the budget is %s", grouped(estimate), grouped(budget))
}
