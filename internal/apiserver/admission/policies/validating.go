package policies

import (
	"context"
	"fmt"
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	upstreammatching "k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/admitsim/admitsim/internal/apiserver/admission/matching"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// Validate runs the validating policies.
func Validate(ctx context.Context, view *live.View, host Host, a admission.Attributes, o admission.ObjectInterfaces) error {
	all, err := policiesIn(view.DB, live.ValidatingPolicies, validating.NewValidatingAdmissionPolicyAccessor)
	if err != nil || len(all) == 0 {
		return err
	}
	byPolicy, err := bindingsIn(view.DB, live.ValidatingPolicyBindings, validating.NewValidatingAdmissionPolicyBindingAccessor)
	if err != nil {
		return err
	}
	request := matching.Freeze(view, a, o)
	run := func(ctx context.Context, a admission.Attributes, m *upstreammatching.Matcher, byPolicy map[string]bound[*v1.ValidatingAdmissionPolicyBinding]) error {
		return validate(ctx, host, a, o, request, m, all, byPolicy)
	}
	weighNamespace(ctx, a, request, trace.Validate, all, byPolicy, run)
	return run(ctx, a, matcherOf(view), byPolicy)
}

func validate(ctx context.Context, host Host, a admission.Attributes, o admission.ObjectInterfaces, request *matching.Request, m *upstreammatching.Matcher,
	all []policy[*v1.ValidatingAdmissionPolicy], byPolicy map[string]bound[*v1.ValidatingAdmissionPolicyBinding],
) (err error) {
	matcher := &bindingTracker{PolicyMatcher: generic.NewPolicyMatcher(m)}
	reader := &paramReader{ctx: ctx, host: host, stage: trace.Validate}
	validators := make([]validator, len(all))
	hooks := make([]validating.PolicyHook, 0, len(all))
	for i := range all {
		v := &validators[i]
		*v = validator{policy: &all[i], bound: byPolicy[all[i].GetName()], tracker: matcher}
		if len(v.bindings) > 0 {
			v.params = reader.of(v.GetParamKind())
			hooks = append(hooks, validating.PolicyHook{
				Policy: v.object, Bindings: v.objects, Evaluator: v,
				ParamInformer: v.params.informer, ParamScope: v.params.scope, ConfigurationError: v.params.err,
			})
		}
	}
	if !request.ExemptFromPolicies() {
		err = validating.NewDispatcher(host, matcher).Dispatch(ctx, a, o, hooks)
	}
	reader.close()
	matcher.PolicyMatcher = nil // the explanation must not keep the View
	trace.From(ctx).Later(func() []trace.Step {
		var steps []trace.Step
		for i := range validators {
			steps = append(steps, validators[i].account(request).explain()...)
		}
		return steps
	})
	return err
}

// bindingTracker knows which binding the dispatcher is on, which it tells no validator.
type bindingTracker struct {
	generic.PolicyMatcher
	current string
}

func (t *bindingTracker) BindingMatches(a admission.Attributes, o admission.ObjectInterfaces, b generic.BindingAccessor) (bool, error) {
	t.current = b.GetName()
	return t.PolicyMatcher.BindingMatches(a, o, b)
}

// validator is one policy in one request. It compiles the policy when it first matches.
type validator struct {
	*policy[*v1.ValidatingAdmissionPolicy]
	bound[*v1.ValidatingAdmissionPolicyBinding]
	params      params
	tracker     *bindingTracker
	evaluations []evaluation
}

type evaluation struct {
	binding, param string
	conditions     matchconditions.MatchResult
	validating.ValidateResult
}

func (*validator) CompileError() error { return nil }

func (v *validator) Validate(ctx context.Context, resource schema.GroupVersionResource, a *admission.VersionedAttributes,
	param runtime.Object, namespace *corev1.Namespace, budget int64, authz authorizer.UnconditionalAuthorizer,
) validating.ValidateResult {
	e := evaluation{binding: v.tracker.current, param: nameOf(param), conditions: matchconditions.MatchResult{Matches: true}}
	compiled, _ := memo.Fill(&v.content.Derived, func() (*validations, error) { return compileValidating(v.object, environment.StoredExpressions), nil })
	var conditions matchconditions.Matcher
	if compiled.conditions != nil {
		conditions = matching.Conditions{Matcher: compiled.conditions, Saw: func(r matchconditions.MatchResult) { e.conditions = r }}
	}
	e.ValidateResult = validating.NewValidator(compiled.checks, conditions, compiled.annotations, compiled.messages, v.GetFailurePolicy(), nil).
		Validate(ctx, resource, a, param, namespace, budget, authz)
	v.evaluations = append(v.evaluations, e)
	return e.ValidateResult
}

func (v *validator) account(request *matching.Request) account {
	a := account{PolicyAccessor: v.PolicyAccessor, stage: trace.Validate, origin: v.origin, bindings: v.bindings, params: v.params, request: request}
	a.denial = func(binding, message string) string {
		if binding == "" {
			return fmt.Sprintf("ValidatingAdmissionPolicy '%s' denied request: %s", v.GetName(), message)
		}
		return fmt.Sprintf("ValidatingAdmissionPolicy '%s' with binding '%s' denied request: %s", v.GetName(), binding, message)
	}
	a.evaluated = func(b binding) []trace.Step {
		var steps []trace.Step
		for _, e := range v.evaluations {
			if e.binding == b.GetName() {
				steps = append(steps, v.explain(a, b, e))
			}
		}
		return steps
	}
	return a
}

func (v *validator) explain(a account, b binding, e evaluation) trace.Step {
	step := a.step()
	if !e.conditions.Matches && e.conditions.Error == nil {
		return matching.Unmet(step, e.conditions, v.object.Spec.MatchConditions, v.origin)
	}
	step.Detail = under(b, e.param)
	actions := v.objects[slices.IndexFunc(v.objects, func(o *v1.ValidatingAdmissionPolicyBinding) bool { return o.Name == e.binding })].Spec.ValidationActions
	deny := func(message string, origin trace.Origin) {
		step.Outcome, step.Reason, step.Denials = trace.Denied, "", append(step.Denials, trace.Denial{Message: a.denial(e.binding, message), Origin: origin})
	}
	forgive := func(reason trace.Reason, why string) {
		if step.Detail += "; " + why; step.Outcome != trace.Denied {
			step.Outcome, step.Reason = trace.Forgiven, reason
		}
	}
	// One decision stands for the whole policy if its conditions or its budget failed.
	oneEach := e.conditions.Error == nil && len(e.Decisions) == len(v.object.Spec.Validations)
	for i, decision := range e.Decisions {
		origin := v.origin.Field("validations")
		if e.conditions.Error != nil {
			origin = v.origin.Field("matchConditions")
		} else if oneEach {
			origin = origin.Item(i)
			step.Checks = append(step.Checks, trace.Check{Origin: origin, Held: decision.Evaluation == validating.EvalAdmit})
		}
		switch {
		case decision.Action == validating.ActionDeny && slices.Contains(actions, v1.Deny):
			deny(decision.Message, origin)
		case decision.Action == validating.ActionDeny:
			forgive(trace.NotEnforced, fmt.Sprintf("it failed, and the binding's validationActions are %v: %s", actions, decision.Message))
		case decision.Evaluation == validating.EvalError:
			forgive(trace.FailureIgnored, "it failed, and its failurePolicy is Ignore: "+decision.Message)
		}
	}
	for i, annotation := range e.AuditAnnotations {
		if annotation.Action == validating.AuditAnnotationActionError {
			deny(annotation.Error, v.origin.Field("auditAnnotations").Item(i))
		}
	}
	return step
}
