package crd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/schema"
)

// verdict is what the OpenAPI and CEL stages saw and said. Its methods are the
// second pass, which runs only when somebody asks why.
type verdict struct {
	*stages
	check  schemaCheck
	obj    *unstructured.Unstructured
	old    map[string]any
	origin trace.Origin

	checked      schema.Result
	schemaErrors field.ErrorList
	blocked      bool
	ruled        cel.Result
}

func (v *verdict) explain() []trace.Step {
	return append(v.explainSchema(), v.explainRules()...)
}

func (v *verdict) explainSchema() []trace.Step {
	step := trace.Step{Stage: trace.OpenAPI, Source: v.crd, Outcome: trace.Passed, Origin: v.origin}
	own, reported := sets.New(v.checked.Violations()...), sets.New[string]()
	for _, err := range v.schemaErrors {
		denial := denialOf(err)
		if reported.Insert(err.Error()); own.Has(err) {
			at, node := v.locate(err)
			denial.Field, denial.Origin, denial.Keyword = at, v.originOf(err, node), keywordOf(err, node)
			denial.Terms = node.Terms(denial.Keyword)
		}
		step.Outcome, step.Denials = trace.Denied, append(step.Denials, denial)
	}
	steps := []trace.Step{step}
	if v.old == nil {
		return steps
	}
	// With nothing to compare to, nothing is forgiven.
	for _, err := range v.check(context.Background(), v.obj.Object, nil).Violations() {
		if !reported.Has(err.Error()) {
			at, node := v.locate(err)
			steps = append(steps, trace.Step{
				Stage: trace.OpenAPI, Source: v.crd, Outcome: trace.Forgiven, Reason: trace.Ratcheted, Field: at, Origin: v.originOf(err, node),
				Detail: "ratcheted, because the value has not changed: " + err.ErrorBody(),
			})
		}
	}
	return steps
}

func denialOf(err *field.Error) trace.Denial {
	return trace.Denial{Field: err.Field, Message: err.ErrorBody(), Type: metav1.CauseType(err.Type)}
}

// locate returns the field that an error is about, and the schema that refuses it.
func (v *verdict) locate(err *field.Error) (string, *shape.Node) {
	at := err.Field
	if inner, ok := upstream.JunctorField(err.Detail); ok && (at == upstream.RootField || at == "status") {
		at = strings.Trim(strings.TrimPrefix(at, upstream.RootField)+"."+inner, ".")
	}
	path, _ := fieldref.Resolve(at, v.obj.Object)
	if err.Type == field.ErrorTypeDuplicate && len(path) > 0 {
		path = path[:len(path)-1]
	}
	root := structural.Tree(v.schema)
	for root.At(path) == shape.Any {
		path = path[:len(path)-1]
	}
	return at, root.At(path)
}

func (v *verdict) originOf(err *field.Error, node *shape.Node) trace.Origin {
	origin := v.origin.Below(node.Written()...)
	if keyword := keywordOf(err, node); keyword != "" {
		return origin.Field(keyword)
	}
	return origin
}

// keywordOf returns the keyword of node that an error is from, or "".
func keywordOf(err *field.Error, node *shape.Node) string {
	switch err.Type {
	case field.ErrorTypeRequired:
		return "required"
	case field.ErrorTypeNotSupported:
		return "enum"
	case field.ErrorTypeTooLong:
		return "maxLength"
	case field.ErrorTypeDuplicate:
		return shape.ListType
	case field.ErrorTypeTooMany:
		if node.Type == "array" {
			return "maxItems"
		}
		return "maxProperties"
	case field.ErrorTypeTypeInvalid:
		if upstream.BreaksFormat(err.Detail, node.Format) {
			return "format"
		}
		return "type"
	}
	return upstream.BrokenKeyword(err.Detail)
}

func (v *verdict) explainRules() []trace.Step {
	if count := v.rules.Len(); v.blocked && count > 0 {
		return []trace.Step{{Stage: trace.CEL, Source: v.crd, Outcome: trace.Skipped, Reason: trace.InvalidObject, Detail: v.whyBlocked(count)}}
	}
	// The verdict's own errors are the denials. The second pass only finds their rules.
	unclaimed := map[string][]*field.Error{}
	for _, err := range v.ruled.Violations {
		unclaimed[err.Error()] = append(unclaimed[err.Error()], err)
	}
	var steps []trace.Step
	evaluations := v.rules.Explain(context.Background(), v.obj.Object, v.old)
	for i, e := range evaluations {
		if e.Outcome == cel.NoValue { // and so are the rest, which may be thousands
			steps = append(steps, trace.Step{Stage: trace.CEL, Outcome: trace.Skipped, Unfold: func() (idle []trace.Step) {
				for _, e := range evaluations[i:] {
					idle = append(idle, v.explainRule(e))
				}
				return idle
			}})
			break
		}
		step := v.explainRule(e)
		if errs := unclaimed[e.Message]; e.Outcome == cel.Failed && len(errs) > 0 {
			denial := denialOf(errs[0])
			denial.Origin, unclaimed[e.Message] = step.Origin, errs[1:]
			if !upstream.IsAboutRunningRule(denial.Message) {
				denial.Keyword = "rule"
			}
			step.Denials = []trace.Denial{denial}
		}
		steps = append(steps, step)
	}
	for _, err := range v.ruled.Violations {
		if slices.Contains(unclaimed[err.Error()], err) {
			steps = append(steps, trace.Step{Stage: trace.CEL, Source: v.crd, Outcome: trace.Denied, Denials: []trace.Denial{denialOf(err)}})
		}
	}
	return steps
}

func (v *verdict) explainRule(e cel.Evaluation) trace.Step {
	keyword, _ := fieldref.Parse(e.Keyword) // it was written by fieldref
	rule := strings.Join(strings.Fields(e.Rule), " ")
	step := trace.Step{Stage: trace.CEL, Source: v.crd, Outcome: trace.Skipped, Field: e.Field, Origin: v.origin.Below(keyword...), Detail: rule}
	switch e.Outcome {
	case cel.Passed:
		step.Outcome, step.Routine = trace.Passed, true
	case cel.Failed:
		step.Outcome = trace.Denied
	case cel.Ratcheted:
		step.Outcome, step.Reason, step.Detail = trace.Forgiven, trace.Ratcheted, rule+": failed, but ratcheted to a warning, because the value has not changed"
	case cel.NoOldSelf:
		step.Reason, step.Detail = trace.NoOldSelf, rule+": not run, because there is no oldSelf"
		if v.old == nil {
			step.Detail += " on a create"
		}
	case cel.NoValue:
		step.Field, _ = shape.FieldAt(keyword)
		step.Routine = true
		step.Reason, step.Detail = trace.FieldNotSet, rule+": not run, because the field is not set"
	case cel.Dead:
		step.Reason, step.Detail = trace.DeadRule, rule+": not run, because the server never runs a rule in this part of the schema"
	case cel.OutOfBudget:
		step.Reason, step.Detail = trace.OutOfBudget, rule+": not run, because the cost budget was spent"
	}
	if step.Outcome != trace.Skipped {
		step.Checks = []trace.Check{{Origin: step.Origin, Held: e.Outcome == cel.Passed}}
	}
	return step
}

func (v *verdict) whyBlocked(rules int) string {
	first := slices.IndexFunc(v.schemaErrors, func(err *field.Error) bool { return cel.Blocked(field.ErrorList{err}) })
	reason := map[field.ErrorType]string{
		field.ErrorTypeRequired:     "a required field is missing",
		field.ErrorTypeTypeInvalid:  "a value has the wrong type or format",
		field.ErrorTypeNotSupported: "a value is not in its enum",
		field.ErrorTypeTooLong:      "a value is too long",
		field.ErrorTypeTooMany:      "a list or map has too many entries",
	}[v.schemaErrors[first].Type]
	if rules == 1 {
		return "1 rule not run, because " + reason
	}
	return fmt.Sprintf("%d rules not run, because %s", rules, reason)
}
