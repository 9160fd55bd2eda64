package pipeline

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// A Violation is one reason why a request was denied. Like a [Step], a [Caveat] and a
// [Position], it marshals to the JSON that the command's reports have.
type Violation struct {
	Stage Stage `json:"stage"`
	// Source is the CRD, webhook, policy, plugin or function that refused, if one did.
	Source string `json:"source,omitempty"`
	// Field is the path of the value as the server writes it, or empty if the
	// violation is about the request as a whole.
	Field string `json:"field,omitempty"`
	// Message is the server's, without the field.
	Message string `json:"message"`
	// Type is the server's type of cause, such as FieldValueRequired, if it gives one.
	Type metav1.CauseType `json:"type,omitempty"`
	// SetBy is the mutator that last set the value, or "default" if the schema did.
	// It is empty if the value is as the request has it.
	SetBy string `json:"setBy,omitempty"`
	// Value is where the request has the field, or else the nearest field above it.
	Value Position `json:"position"`
	// Rule is where the keyword, rule, webhook or policy that refused is written.
	Rule Position `json:"rule,omitzero"`
	// Suggestion is the field that was probably meant by an unknown one.
	Suggestion string `json:"-"`
}

// String returns the field and the message.
func (v Violation) String() string {
	return explain.Violation{Field: v.Field, Message: v.Message}.String()
}

// Violations returns every reason for a denial, those that the server leaves unsaid
// after the first included, and nothing if the request was allowed. It leaves out
// repeated causes, and the server's notice that some rules were not checked.
func (r *Result) Violations() []Violation {
	var violations []Violation
	for _, v := range explain.Of(r).Violations() {
		violations = append(violations, Violation{
			Stage: Stage(v.Stage), Source: v.Source, Field: v.Field, Message: v.Message, Type: v.Type,
			Value: Position(v.Value), Rule: Position(v.Rule), SetBy: v.SetBy, Suggestion: v.Suggestion,
		})
	}
	return violations
}

// An Outcome is what became of a [Step].
type Outcome string

// The outcomes. With the first four the step ran.
const (
	// Passed means that the step let the object through as it was.
	Passed = Outcome(trace.Passed)
	// Changed means that the step changed the object.
	Changed = Outcome(trace.Changed)
	// Denied means that the step refused the request.
	Denied = Outcome(trace.Denied)
	// Forgiven means that the step failed and the request went on: the failure
	// ratcheted, or its failurePolicy is Ignore, or its binding only warns or audits.
	Forgiven = Outcome(trace.Forgiven)
	// Skipped means that the step did not apply. Its Reason says why.
	Skipped = Outcome(trace.Skipped)
	// NotReached means that the request was refused before the step.
	NotReached = Outcome(trace.NotReached)
	// Assumed marks something that was taken for granted; see [AssumeControllers].
	Assumed = Outcome(trace.Assumed)
)

// A Reason is why a [Step] had its outcome. Later releases may add more.
type Reason string

// Why a step was [Skipped].
const (
	// ReasonNotMatched means that the rules or selectors of a webhook, policy or binding leave the request out.
	ReasonNotMatched = Reason(trace.NotMatched)
	// ReasonMatchCondition means that a match condition is false.
	ReasonMatchCondition = Reason(trace.MatchCondition)
	// ReasonExempt means that the server keeps such a request from all webhooks or all
	// policies, as it does one for a policy or an access review.
	ReasonExempt = Reason(trace.Exempt)
	// ReasonNoBinding means that the policy has no binding.
	ReasonNoBinding = Reason(trace.NoBinding)
	// ReasonNoParameters means that the binding finds no parameters, and allows that.
	ReasonNoParameters = Reason(trace.NoParameters)
	// ReasonSkippedByName means that [SkipWebhooks] names the webhook.
	ReasonSkippedByName = Reason(trace.SkippedByName)
	// ReasonNoOldSelf means that the rule needs an old value, and there is none.
	ReasonNoOldSelf = Reason(trace.NoOldSelf)
	// ReasonFieldNotSet means that the object has no value for the rule.
	ReasonFieldNotSet = Reason(trace.FieldNotSet)
	// ReasonDeadRule means that the server never runs a rule in that part of the schema.
	ReasonDeadRule = Reason(trace.DeadRule)
	// ReasonOutOfBudget means that earlier rules spent the cost budget.
	ReasonOutOfBudget = Reason(trace.OutOfBudget)
	// ReasonInvalidObject means that an error of [StageOpenAPI] kept all rules from running.
	ReasonInvalidObject = Reason(trace.InvalidObject)
	// ReasonNoQuotaStatus means that no controller has written the quota's status.
	ReasonNoQuotaStatus = Reason(trace.NoQuotaStatus)
	// ReasonDryRun means that nothing was stored, because the request is a dry run.
	ReasonDryRun = Reason(trace.DryRun)
)

// Why a step was [Forgiven].
const (
	// ReasonRatcheted means that the value has not changed.
	ReasonRatcheted = Reason(trace.Ratcheted)
	// ReasonFailureIgnored means that the failurePolicy is Ignore. If it is a match
	// condition that failed, the step is skipped.
	ReasonFailureIgnored = Reason(trace.FailureIgnored)
	// ReasonNotEnforced means that the binding only warns or audits.
	ReasonNotEnforced = Reason(trace.NotEnforced)
)

// What else is worth knowing of a step that ran.
const (
	// ReasonReinvoked means that the mutator ran a second time, since a later one changed the object.
	ReasonReinvoked = Reason(trace.Reinvoked)
	// ReasonUnordered means that another policy writes the same field, and a real server
	// runs the two in no fixed order.
	ReasonUnordered = Reason(trace.Unordered)
	// ReasonUnchanged means that nothing was written, because the update changes nothing.
	ReasonUnchanged = Reason(trace.Unchanged)
)

// A Step is one thing that ran, or did not: a stage, one CEL rule at one value, a
// webhook, a policy under one binding, a plugin or a function.
type Step struct {
	Stage Stage `json:"stage"`
	// Source is the name of the CRD, webhook, policy, plugin or function, if there is one.
	Source  string  `json:"source,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Reason is set for every step that was skipped or forgiven, and for a few others.
	Reason Reason `json:"-"`
	// Pod is set if the step judged the Pod that a workload would make, and not the workload.
	Pod bool `json:"-"`
	// Field is the value that a rule is about.
	Field string `json:"field,omitempty"`
	// Detail says more, for a person to read. Its wording may change.
	Detail string `json:"detail,omitempty"`
	// Changes are what the step did to the object.
	Changes []Change `json:"changes,omitempty"`
	// Position is where the rule, webhook or policy is written, or the selector or
	// condition that made it skip the request.
	Position Position `json:"position,omitzero"`
}

// A Change is one field that a [Step] set or removed.
type Change struct {
	Field string `json:"field"`
	// Old and New are decoded JSON. Old is nil for a field that was added.
	Old     any  `json:"old,omitempty"`
	New     any  `json:"new,omitempty"`
	Removed bool `json:"removed,omitempty"`
	// Suggestion is the field that was probably meant by an unknown one.
	Suggestion string `json:"-"`
	// Position is where the request has a field that was removed.
	Position Position `json:"-"`
}

// Trace returns what ran, what it changed, and what did not run and why, in order.
func (r *Result) Trace() []Step {
	var steps []Step
	for _, s := range explain.Of(r).Steps() {
		step := Step{
			Stage: Stage(s.Stage), Source: s.Source, Outcome: Outcome(s.Outcome), Reason: Reason(s.Reason), Pod: s.Pod,
			Detail: s.Detail, Field: s.Field, Position: Position(s.Position),
		}
		if s.Pod {
			step.Detail = strings.TrimSuffix(explain.ForPod+": "+step.Detail, ": ")
		}
		for _, c := range s.Changes {
			step.Changes = append(step.Changes, Change{
				Field: c.Path.String(), Old: runtime.DeepCopyJSONValue(c.Old), New: runtime.DeepCopyJSONValue(c.New),
				Removed: c.Removed, Suggestion: c.Suggestion, Position: Position(c.Position),
			})
		}
		steps = append(steps, step)
	}
	return steps
}

// TraceText returns all of [Result.Trace] as lines for a person to read, where
// [Result.String] leaves out what is routine. Its wording and layout may change.
func (r *Result) TraceText() string { return explain.Of(r).Everything() }
