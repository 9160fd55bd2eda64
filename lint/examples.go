package lint

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
)

// maxExamples is how many findings of one schema get a search for an example that only
// illustrates them. Each search is bounded too.
const maxExamples = 20

// examples is the search for objects of one schema. It has a tree of its own.
type examples struct {
	*example.Breaker
	checker  *example.Checker
	searches int
}

func (v *version) newExamples(ctx context.Context, props *apiextensionsv1.JSONSchemaProps) examples {
	checker, err := example.NewChecker(props)
	if err != nil {
		return examples{}
	}
	breaker, _ := example.NewBreaker(ctx, checker, v.group+"/"+v.declared.Name, v.kind, nil)
	return examples{Breaker: breaker, checker: checker}
}

// search returns nil if the schema cannot be run.
func (v *version) search(ctx context.Context) *examples {
	if v.examples.Breaker == nil {
		v.examples = v.newExamples(ctx, v.declared.Schema.OpenAPIV3Schema)
	}
	if v.examples.Breaker == nil {
		return nil
	}
	return &v.examples
}

// illustrate returns what find does, unless the schema has had its share of searches.
func (v *version) illustrate(ctx context.Context, find func(*examples) *Example) *Example {
	e := v.search(ctx)
	if e == nil || e.searches >= maxExamples {
		return nil
	}
	e.searches++
	return find(e)
}

func (e *examples) constraint(n *shape.Node, index int) *example.Constraint {
	return e.ConstraintAt(slices.Concat(n.Written(), shape.RulePath(index)).String())
}

// judge runs a case, if one was found.
func (e *examples) judge(ctx context.Context, c example.Case, found bool) *Example {
	if !found {
		return nil
	}
	judged := &Example{Object: c.Object, Stored: c.Old}
	var stored map[string]any
	if c.Old != nil {
		stored, _ = e.checker.Settle(c.Old) // the search found it valid
	}
	for _, fault := range e.checker.Faults(ctx, c.Object, stored) {
		judged.Refusals = append(judged.Refusals, fault.Error())
	}
	return judged
}

// refused returns an object that is refused with a value at n, or with the plainest if that is nil.
func (e *examples) refused(ctx context.Context, n *shape.Node, value any) *Example {
	c, found := e.Holding(ctx, n.In(e.checker.Root()), value)
	if judged := e.judge(ctx, c, found); found && len(judged.Refusals) > 0 {
		return judged
	}
	return nil
}

// withRule returns a copy of the version's schema in which r has another rule beside it, as the last.
func (v *version) withRule(r *rule.Rule, text string) *apiextensionsv1.JSONSchemaProps {
	return shape.Versioned(v.Root.Rewrite(func(n *shape.Node, s shape.Props) *shape.Props {
		if n == r.Node {
			s.XValidations = append(slices.Clip(s.XValidations), apiextensions.ValidationRule{Rule: text, OptionalOldSelf: r.OptionalOldSelf})
		}
		return &s
	}))
}
