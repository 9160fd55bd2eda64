// Package cel is the CEL stage: it runs the x-kubernetes-validations rules of a
// custom resource's schema, with self and oldSelf, on the API server's own
// evaluator and under its cost limits.
//
// The server runs this stage on a pruned and defaulted object, and only if the
// OpenAPI stage found nothing for which [Blocked] holds.
package cel

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/schema"
)

// Rules are the rules of one schema. They are safe to share.
type Rules struct {
	root  *shape.Node
	sites *sites // a pointer, so that Rules can be compared
}

// New returns the rules of s. Each is compiled once, when a value first reaches
// it. As on the server, one that does not compile refuses every such value;
// pipeline.Load refuses its CRD instead. A nil schema has no rules.
func New(s *schema.Schema) *Rules {
	r := &Rules{root: structural.Tree(s), sites: &sites{}}
	r.sites.add(r.root)
	return r
}

// Len returns the number of rules, without those that the server never runs.
func (r *Rules) Len() int {
	if r == nil || r.sites == nil {
		return 0
	}
	count := 0
	for _, s := range *r.sites {
		if !s.dead {
			count += len(s.rules)
		}
	}
	return count
}

// Result is what the stage says. The same input gives the same order.
type Result struct {
	// Violations refuse the object.
	Violations field.ErrorList
	// Warnings are the failures of rules without oldSelf on values that an update
	// did not change. Kubernetes calls that ratcheting.
	Warnings []string
}

// Validate runs the rules on obj, and leaves it alone. old is the stored object,
// or nil for a create. Cancelling ctx interrupts a rule, which then refuses.
// A Go value such as a []string counts as its JSON.
func (r *Rules) Validate(ctx context.Context, obj, old map[string]any) Result {
	var result Result
	if obj, old, result.Violations = structural.Decoded(obj, old); result.Violations != nil {
		return result
	}
	ctx = warning.WithWarningRecorder(ctx, (*warnings)(&result.Warnings))
	budget := int64(requestBudget)
	r.walk(obj, old, func(s *site, at place) bool {
		if s.dead {
			return true
		}
		var errs field.ErrorList
		errs, budget = at.run(ctx, s.all(), budget)
		result.Violations = append(result.Violations, errs...)
		return budget >= 0
	})
	return result
}

// Blocked reports whether errs, from the stages before, keep the server from
// running any rule. The rules' types and cost estimates rest on what these
// errors say is broken.
func Blocked(errs field.ErrorList) bool {
	return slices.ContainsFunc(errs, func(err *field.Error) bool {
		switch err.Type {
		case field.ErrorTypeTypeInvalid, field.ErrorTypeRequired, field.ErrorTypeNotSupported,
			field.ErrorTypeTooLong, field.ErrorTypeTooMany:
			return true
		}
		return false
	})
}

type warnings []string

func (w *warnings) AddWarning(_, text string) { *w = append(*w, text) }
