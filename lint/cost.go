package lint

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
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
	*rule.Rule
	keyword, text string
	compiled      schemacel.CompilationResult
	context       *validation.CELSchemaContext
	// fields are those that it selects. They are set once limits are looked for.
	fields sets.Set[string]
}

func (v *version) expressions(r *rule.Rule) []expression {
	result, context := v.compiled[r.Node].results[r.Index], v.compiled[r.Node].context
	all := []expression{{r, "rule", r.Rule, result, context, nil}}
	if result.MessageExpression != nil {
		all = append(all, expression{r, "messageExpression", r.MessageExpression, result, context, nil})
	}
	return all
}

// cost is the server's figure. It counts a rule once for each value, and a message once.
func (e expression) cost(compiled schemacel.CompilationResult, context *validation.CELSchemaContext) uint64 {
	if e.keyword != "rule" {
		return compiled.MessageExpressionMaxCost
	}
	overflow, cost := bits.Mul64(compiled.MaxCost, ptr.Deref(context.MaxCardinality, compiled.MaxCardinality))
	if overflow > 0 {
		return math.MaxUint64
	}
	return cost
}

// An estimate is an Expression, and what it was made from.
type estimate struct {
	Expression
	of expression
}

func (v *version) checkCosts() {
	var estimates []estimate
	for _, r := range v.Rules() {
		for _, e := range v.expressions(r) {
			estimates = append(estimates, estimate{v.checkCost(e), e})
		}
	}
	slices.SortStableFunc(estimates, func(a, b estimate) int { return cmp.Compare(b.Cost, a.Cost) })

	s := Schema{CRD: v.doc.Name, Versions: slices.Clone(v.names), Location: v.locate(v.Root, nil), Budget: schemaBudget}
	var total validation.TotalCost
	for _, e := range estimates {
		total.ObserveExpressionCost(nil, e.Cost)
		s.Cost, s.Expressions = total.Total, append(s.Expressions, e.Expression)
	}
	v.checkTotal(s, estimates)
	if same := slices.IndexFunc(v.schemas, s.costsLike); same >= 0 {
		v.schemas[same].Versions = append(v.schemas[same].Versions, s.Versions...)
	} else if len(s.Expressions) > 0 {
		v.schemas = append(v.schemas, s)
	}
}

func (v *version) checkCost(e expression) Expression {
	result := Expression{
		Location: v.locate(e.Node, shape.RulePath(e.Index).Child(e.keyword)), Keyword: e.keyword, Text: e.text,
		Cost: e.cost(e.compiled, e.context), Budget: ruleBudget,
	}
	if result.Cost > slight {
		result.Bounds, result.BoundedCost = v.boundsFor(e, result.Cost, addLimits)
	}
	if result.Cost <= ruleBudget {
		return result
	}
	if len(result.Bounds) == 0 {
		result.Bounds, result.BoundedCost = v.boundsFor(e, result.Cost, lowerLimits)
	}
	v.report(RuleCost, Error, v.atRule(e.Rule, e.keyword), fmt.Sprintf("the %s's estimated cost is %s. %s", e.keyword, againstBudget(result.Cost, ruleBudget), result.advice()))
	return result
}

func (s Schema) costsLike(other Schema) bool {
	return slices.EqualFunc(s.Expressions, other.Expressions, func(a, b Expression) bool {
		return a.Field == b.Field && a.Text == b.Text && a.Cost == b.Cost
	})
}

// checkTotal keeps quiet if mending the expressions that are over their own budget will do.
func (v *version) checkTotal(s Schema, estimates []estimate) {
	var rest uint64
	for _, e := range estimates {
		rest += e.mendedCost()
	}
	if rest <= schemaBudget {
		return
	}
	var bounds []Bound
	for _, by := range []means{addLimits, lowerLimits} {
		for _, e := range estimates {
			// Those that a missing limit drives come first, and then the others.
			if rest <= schemaBudget || e.Cost > ruleBudget || (len(e.Bounds) > 0) != (by == addLimits) {
				continue
			}
			if by == lowerLimits {
				e.Bounds, e.BoundedCost = v.boundsFor(e.of, e.Cost, lowerLimits)
			}
			if len(e.Bounds) > 0 {
				rest, bounds = rest-e.Cost+e.BoundedCost, tightest(bounds, e.Bounds)
			}
		}
	}
	advice := "No limit that was tried brings that within the budget: simplify the costliest rules, or drop some."
	if rest <= schemaBudget {
		advice = "To bring that within the budget, set " + listBounds(bounds) + "."
	} else if estimates[0].Cost > ruleBudget {
		advice = "Mend the expressions that are over their own budget first."
	}
	v.report(SchemaCost, Error, v.atField(v.Root), fmt.Sprintf("the estimated cost of all the rules is %s. %s", againstBudget(s.Cost, schemaBudget), advice))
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
