package policies

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	upstreammatching "k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/feature"

	"github.com/admitsim/admitsim/internal/apiserver/admission/matching"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// Mutate runs the mutating policies once.
func Mutate(ctx context.Context, view *live.View, host Host, a admission.Attributes, o admission.ObjectInterfaces) error {
	all, err := policiesIn(view.DB, live.MutatingPolicies, mutating.NewMutatingAdmissionPolicyAccessor)
	if err != nil || len(all) == 0 || !feature.DefaultFeatureGate.Enabled(features.MutatingAdmissionPolicy) {
		return err
	}
	byPolicy, err := bindingsIn(view.DB, live.MutatingPolicyBindings, mutating.NewMutatingAdmissionPolicyBindingAccessor)
	if err != nil {
		return err
	}
	request := matching.Freeze(view, a, o)
	run := func(ctx context.Context, a admission.Attributes, m *upstreammatching.Matcher, byPolicy map[string]bound[*v1.MutatingAdmissionPolicyBinding]) error {
		return mutate(ctx, host, a, o, request, m, all, byPolicy)
	}
	due := all
	if a.GetReinvocationContext().IsReinvoke() {
		due = slices.DeleteFunc(slices.Clone(all), func(p policy[*v1.MutatingAdmissionPolicy]) bool {
			return p.object.Spec.ReinvocationPolicy != v1.IfNeededReinvocationPolicy
		})
	}
	weighNamespace(ctx, a, request, trace.Mutate, due, byPolicy, run)
	return run(ctx, a, matcherOf(view), byPolicy)
}

func mutate(ctx context.Context, host Host, a admission.Attributes, o admission.ObjectInterfaces, request *matching.Request, matcher *upstreammatching.Matcher,
	all []policy[*v1.MutatingAdmissionPolicy], byPolicy map[string]bound[*v1.MutatingAdmissionPolicyBinding],
) (err error) {
	reader := &paramReader{ctx: ctx, host: host, stage: trace.Mutate}
	mutators := make([]mutator, len(all))
	hooks := make([]mutating.PolicyHook, 0, len(all))
	for i := range all {
		m := &mutators[i]
		*m = mutator{policy: &all[i], bound: byPolicy[all[i].GetName()], again: a.GetReinvocationContext().IsReinvoke()}
		hooks = m.appendHooks(hooks, reader)
	}
	if !request.ExemptFromPolicies() {
		err = mutating.NewDispatcher(host, matcher, typeSource{host}).Dispatch(ctx, a, o, hooks)
	}
	reader.close()
	trace.From(ctx).Later(func() []trace.Step {
		var steps []trace.Step
		for i := range mutators {
			steps = append(steps, mutators[i].explain(request, err)...)
		}
		return steps
	})
	return err
}

func matcherOf(view *live.View) *upstreammatching.Matcher {
	return upstreammatching.NewMatcher(live.Informers(view).Core().V1().Namespaces().Lister(), live.Client(view))
}

// mutator is one policy in one round of one request.
type mutator struct {
	*policy[*v1.MutatingAdmissionPolicy]
	bound[*v1.MutatingAdmissionPolicyBinding]
	params params
	again  bool
	events []event
}

// event is a mutation that ran, or conditions that kept the policy from running.
type event struct {
	binding, param string
	conditions     *matchconditions.MatchResult
	mutation       int
	before, after  runtime.Object
	err            error
}

// appendHooks adds a hook for each binding, so that an evaluation knows its own.
func (m *mutator) appendHooks(hooks []mutating.PolicyHook, reader *paramReader) []mutating.PolicyHook {
	if len(m.bindings) == 0 {
		return hooks
	}
	if m.params = reader.of(m.GetParamKind()); m.params.err != nil {
		return append(hooks, mutating.PolicyHook{Policy: m.object, Bindings: m.objects, ConfigurationError: m.params.err})
	}
	compiled, _ := memo.Fill(&m.content.Derived, func() (*mutations, error) { return compileMutating(m.object, environment.StoredExpressions), nil })
	for i, b := range m.objects {
		evaluator := mutating.PolicyEvaluator{CompositedCompiler: compiled.CompositedCompiler}
		if compiled.Matcher != nil {
			evaluator.Matcher = matching.Conditions{Matcher: compiled.Matcher, Saw: func(result matchconditions.MatchResult) {
				if !result.Matches {
					m.events = append(m.events, event{binding: b.Name, conditions: &result})
				}
			}}
		}
		for n, patcher := range compiled.Mutators {
			evaluator.Mutators = append(evaluator.Mutators, observedPatcher{patcher, m, b.Name, n})
		}
		hooks = append(hooks, mutating.PolicyHook{
			Policy: m.object, Bindings: m.objects[i : i+1], Evaluator: evaluator, ParamInformer: m.params.informer, ParamScope: m.params.scope,
		})
	}
	return hooks
}

type observedPatcher struct {
	patch.Patcher
	mutator  *mutator
	binding  string
	mutation int
}

func (p observedPatcher) Patch(ctx context.Context, request patch.Request, budget int64) (runtime.Object, error) {
	e := event{binding: p.binding, param: nameOf(request.OptionalVariables.VersionedParams), mutation: p.mutation}
	e.before = request.VersionedAttributes.VersionedObject.Object().DeepCopyObject()
	patched, err := p.Patcher.Patch(ctx, request, budget)
	if e.err = err; err == nil {
		e.after = patched.DeepCopyObject()
	}
	p.mutator.events = append(p.mutator.events, e)
	return patched, err
}

func (m *mutator) explain(request *matching.Request, refusal error) []trace.Step {
	a := account{PolicyAccessor: m.PolicyAccessor, stage: trace.Mutate, origin: m.origin, bindings: m.bindings, params: m.params, request: request}
	a.denial = func(binding, message string) string {
		if binding == "" {
			return fmt.Sprintf("policy %q denied request: %s", m.GetName(), message)
		}
		return fmt.Sprintf("policy '%s' with binding '%s' denied request: %s", m.GetName(), binding, message)
	}
	a.evaluated = func(b binding) []trace.Step {
		var steps []trace.Step
		for _, e := range m.events {
			if e.binding == b.GetName() && (!m.again || e.conditions == nil || e.conditions.Error != nil) {
				steps = append(steps, m.explainEvent(a, b, e))
			}
		}
		// The dispatcher fails a policy itself if it cannot convert to or from the version that it matched.
		explained := slices.ContainsFunc(steps, func(s trace.Step) bool { return s.Outcome == trace.Denied })
		if message, failed := causeAfter(refusal, a.denial(b.GetName(), "")); failed && !explained && !strings.HasPrefix(message, bindingFailure) {
			steps = append(steps, a.failure(b.GetName(), message, m.origin.Field("matchConstraints")))
		}
		return steps
	}
	if !m.again {
		return a.explain()
	}
	var steps []trace.Step
	for _, b := range m.bindings {
		steps = append(steps, a.evaluated(b)...)
	}
	return steps
}

// causeAfter returns the rest of the cause of err that starts with prefix.
func causeAfter(err error, prefix string) (rest string, found bool) {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil {
		for _, cause := range status.ErrStatus.Details.Causes {
			if rest, found = strings.CutPrefix(cause.Message, prefix); found {
				return rest, true
			}
		}
	}
	return "", false
}

func (m *mutator) explainEvent(a account, b binding, e event) trace.Step {
	step, origin := a.step(), m.origin.Field("mutations").Item(e.mutation)
	switch {
	case e.conditions != nil && e.conditions.Error != nil:
		return a.failure(e.binding, e.conditions.Error.Error(), m.origin.Field("matchConditions"))
	case e.conditions != nil:
		return matching.Unmet(step, *e.conditions, m.object.Spec.MatchConditions, m.origin)
	case e.err != nil:
		return a.failure(e.binding, e.err.Error(), origin)
	}
	step.Origin, step.Detail, step.Before, step.After = origin, under(b, e.param), api.JSON(e.before), api.JSON(e.after)
	if m.again {
		step.Reason, step.Detail = trace.Reinvoked, step.Detail+", reinvoked"
	}
	return step
}
