package lint

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	upstream "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/utils/ptr"
)

// This file holds each expression's estimated cost against the server's two budgets.

const (
	ruleBudget   = validation.StaticEstimatedCostLimit
	schemaBudget = validation.StaticEstimatedCRDCostLimit
	// slight is a cost that is not worth lowering.
	slight = ruleBudget / 100
)

// An expression is one of the two that a rule can have.
type expression struct {
	*rule
	keyword, text string
}

func (r *rule) expressions() []expression {
	all := []expression{{r, "rule", r.Rule}}
	if r.compiled.MessageExpression != nil {
		all = append(all, expression{r, "messageExpression", r.MessageExpression})
	}
	return all
}

// cost is the server's figure. It counts a rule once for each value, and a message once.
func (e expression) cost(compiled upstream.CompilationResult, context *validation.CELSchemaContext) uint64 {
	if e.keyword != "rule" {
		return compiled.MessageExpressionMaxCost
	}
	overflow, cost := bits.Mul64(compiled.MaxCost, ptr.Deref(context.MaxCardinality, compiled.MaxCardinality))
	if overflow > 0 {
		return math.MaxUint64
	}
	return cost
}

func (v *version) checkCosts() Schema {
	s := Schema{CRD: v.doc.Name, Versions: slices.Clone(v.names), Location: v.locate(v.root, nil), Budget: schemaBudget}
	var total validation.TotalCost
	for r := range v.root.allRules() {
		for _, e := range r.expressions() {
			estimate := Expression{
				Location: v.locate(r.node, r.at.Child(e.keyword)), Keyword: e.keyword, Text: e.text,
				Cost: e.cost(r.compiled, r.node.context), Budget: ruleBudget,
			}
			if estimate.Cost > slight {
				estimate.Bounds, estimate.BoundedCost = v.boundsFor(e, estimate.Cost)
			}
			if estimate.Cost > ruleBudget {
				v.report(RuleCost, Error, estimate.Location, fmt.Sprintf("the %s's estimated cost is %s. %s",
					e.keyword, againstBudget(estimate.Cost, ruleBudget), estimate.advice()))
			}
			total.ObserveExpressionCost(nil, estimate.Cost)
			s.Expressions = append(s.Expressions, estimate)
		}
	}
	s.Cost = total.Total
	slices.SortStableFunc(s.Expressions, func(a, b Expression) int { return cmp.Compare(b.Cost, a.Cost) })
	v.checkTotal(s)
	return s
}

// checkTotal keeps quiet if mending the expressions that are over their own budget will do.
func (v *version) checkTotal(s Schema) {
	var rest uint64
	for _, e := range s.Expressions {
		rest += e.mendedCost()
	}
	if rest <= schemaBudget {
		return
	}
	var bounds []Bound
	for _, e := range s.Expressions {
		if rest <= schemaBudget || e.Cost > ruleBudget || len(e.Bounds) == 0 {
			continue
		}
		rest -= e.Cost - e.BoundedCost
		for _, b := range e.Bounds {
			if same := slices.IndexFunc(bounds, func(other Bound) bool { return other.Field == b.Field }); same >= 0 {
				bounds[same].Suggested = min(bounds[same].Suggested, b.Suggested)
			} else {
				bounds = append(bounds, b)
			}
		}
	}
	advice := "No limit that was tried brings that within the budget: simplify the costliest rules, or drop some."
	if rest <= schemaBudget {
		advice = "To bring that within the budget, set " + listBounds(bounds) + "."
	}
	v.report(SchemaCost, Error, s.Location, fmt.Sprintf("the estimated cost of all the rules is %s. %s", againstBudget(s.Cost, schemaBudget), advice))
}

// mendedCost is the cost once the expression's own finding is dealt with.
func (e Expression) mendedCost() uint64 {
	if e.Cost > ruleBudget {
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

func againstBudget(cost, budget uint64) string {
	if cost == math.MaxUint64 {
		return "without limit, and the budget is " + grouped(budget)
	}
	return fmt.Sprintf("%s, and the budget is %s", grouped(cost), grouped(budget))
}
