package cel

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
)

// Outcome is what became of a rule.
type Outcome string

// The outcomes of a rule.
const (
	// Passed means that the rule held.
	Passed Outcome = "passed"
	// Failed means that the rule refused the value, or could not be evaluated.
	Failed Outcome = "failed"
	// Ratcheted means that the rule failed on a value that the update did not change.
	Ratcheted Outcome = "ratcheted"
	// NoOldSelf means that the rule uses oldSelf, and the value has no stored counterpart.
	NoOldSelf Outcome = "no oldSelf"
	// NoValue means that the object has no value where the rule is.
	NoValue Outcome = "no value"
	// OutOfBudget means that an earlier rule cost so much that no more were run.
	OutOfBudget Outcome = "out of budget"
	// Dead means that the server never runs the rule: it is below a schema with no type, or
	// on a field of an embedded resource's metadata that rules do not see.
	Dead Outcome = "dead"
)

// Evaluation is one rule at one value.
type Evaluation struct {
	// Rule is the expression.
	Rule string
	// Keyword is where the schema holds the rule, such as
	// properties.spec.x-kubernetes-validations[0].
	Keyword string
	// Field is the path of the value. It is empty for the root, and for NoValue.
	Field string
	// Outcome is what became of the rule.
	Outcome Outcome
	// Message is the server's whole message, for Failed and Ratcheted.
	Message string
}

// Explain says what Validate does with each rule: at each value that the rule
// applies to, in order, and then once for each rule that no value reached. It
// runs the rules one by one, so it costs more than Validate.
func (r *Rules) Explain(ctx context.Context, obj, old map[string]any) []Evaluation {
	obj, old, notJSON := structural.Decoded(obj, old)
	if r == nil || r.sites == nil || len(*r.sites) == 0 || notJSON != nil {
		return nil
	}
	var evaluations []Evaluation
	reached := map[*site]bool{}
	budget := int64(requestBudget)
	r.walk(obj, old, func(s *site, at place) bool {
		reached[s] = true
		for i, rule := range s.rules {
			evaluation := s.evaluation(i, OutOfBudget)
			if at.path != nil {
				evaluation.Field = at.path.String()
			}
			if s.dead {
				evaluation.Outcome = Dead
			} else if budget >= 0 {
				evaluation.Outcome, evaluation.Message, budget = rule.explain(ctx, at, budget)
			}
			evaluations = append(evaluations, evaluation)
		}
		return true
	})
	within := (*r.sites)[r.root].within
	evaluations = slices.Grow(evaluations, len(within))
	for _, s := range within {
		for i := 0; i < len(s.rules) && !reached[s]; i++ {
			evaluations = append(evaluations, s.evaluation(i, NoValue))
		}
	}
	return evaluations
}

func (s *site) evaluation(i int, outcome Outcome) Evaluation {
	return Evaluation{Rule: s.rules[i].Rule, Keyword: s.rules[i].keyword, Outcome: outcome}
}

func (r rule) explain(ctx context.Context, at place, budget int64) (outcome Outcome, message string, left int64) {
	var (
		errs      field.ErrorList
		ratcheted warnings
	)
	errs, left = at.run(warning.WithWarningRecorder(ctx, &ratcheted), r.alone(), budget)
	switch {
	case len(errs) > 0:
		return Failed, errs[0].Error(), left
	case len(ratcheted) > 0:
		return Ratcheted, ratcheted[0], left
	case at.oldSelf == nil && !ptr.Deref(r.OptionalOldSelf, false) && r.usesOldSelf():
		return NoOldSelf, "", left
	}
	return Passed, "", left
}
