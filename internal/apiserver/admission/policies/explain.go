package policies

import (
	"fmt"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/admission/matching"
	"github.com/admitsim/admitsim/internal/trace"
)

// bindingFailure is how the dispatchers start to say that a binding has no parameters to give.
const bindingFailure = "failed to configure binding: "

// account explains what became of one policy in one round. The dispatchers show
// only what they evaluate; the reasons for the rest are worked out again here.
type account struct {
	generic.PolicyAccessor
	stage    trace.Stage
	origin   trace.Origin
	bindings []binding
	params   params
	request  *matching.Request
	// evaluated returns the steps of what was evaluated under a binding.
	evaluated func(binding) []trace.Step
	// denial words a failure as the dispatcher does. The binding may be empty.
	denial func(binding, message string) string
}

func (a account) step() trace.Step {
	return trace.Step{Stage: a.stage, Source: a.GetName(), Origin: a.origin, Outcome: trace.Passed, Policy: true}
}

func (a account) explain() []trace.Step {
	step := a.step()
	exclusion := a.request.Excluded(a.GetMatchConstraints())
	switch {
	case exclusion != nil:
		return []trace.Step{exclusion.Skip(step, "its", a.origin.Field("matchConstraints"))}
	case a.request.ExemptFromPolicies():
		return []trace.Step{a.request.Exempted(step, "policies")}
	case len(a.bindings) == 0:
		return []trace.Step{step.Skip(trace.NoBinding, "it has no binding")}
	case a.params.err != nil:
		return []trace.Step{a.failure("", "failed to configure policy: "+a.params.err.Error(), a.origin.Field("paramKind"))}
	}
	var steps []trace.Step
	for _, b := range a.bindings {
		if evaluated := a.evaluated(b); len(evaluated) > 0 {
			steps = append(steps, evaluated...)
		} else {
			steps = append(steps, a.whyNot(b))
		}
	}
	return steps
}

func (a account) whyNot(b binding) trace.Step {
	step := a.step()
	if exclusion := a.request.Excluded(b.GetMatchResources()); exclusion != nil {
		return exclusion.Skip(step, fmt.Sprintf("in its binding %s, the", b.GetName()), b.origin.Field("matchResources"))
	}
	found, err := a.params.collect(a, b, a.request.Namespace())
	switch {
	case err != nil:
		return a.failure(b.GetName(), bindingFailure+err.Error(), b.origin.Field("paramRef"))
	case len(found) == 0:
		step.Origin = b.origin.Field("paramRef")
		step = step.Skip(trace.NoParameters, "its binding "+b.GetName()+" finds no parameters and its parameterNotFoundAction is Allow")
	default:
		step.Outcome = trace.NotReached
	}
	return step
}

// failure is a step that ended in an error, which the failurePolicy decides on.
func (a account) failure(binding, message string, origin trace.Origin) trace.Step {
	step := a.step()
	if step.Origin = origin; ptr.Deref(a.GetFailurePolicy(), v1.Fail) == v1.Ignore {
		step.Outcome, step.Reason, step.Detail = trace.Forgiven, trace.FailureIgnored, "it failed, and its failurePolicy is Ignore: "+message
	} else {
		step.Outcome, step.Denials = trace.Denied, []trace.Denial{{Message: a.denial(binding, message), Origin: origin}}
	}
	return step
}

// under says what an evaluation ran under.
func under(b binding, param string) string {
	if param == "" {
		return "binding " + b.GetName()
	}
	return fmt.Sprintf("binding %s, parameters %s", b.GetName(), param)
}

func nameOf(param runtime.Object) string {
	if accessor, err := meta.Accessor(param); err == nil {
		return accessor.GetName()
	}
	return ""
}
