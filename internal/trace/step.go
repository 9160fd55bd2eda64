package trace

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Outcome is what became of a step. Package pipeline documents the outcomes.
type Outcome string

// The outcomes.
const (
	Passed     Outcome = "passed"
	Changed    Outcome = "changed"
	Denied     Outcome = "denied"
	Forgiven   Outcome = "forgiven"
	Skipped    Outcome = "skipped"
	NotReached Outcome = "not reached"
	Assumed    Outcome = "assumed"
)

// Reason is why a step had its outcome. Package pipeline documents the reasons.
type Reason string

// The reasons.
const (
	NotMatched     Reason = "NotMatched"
	MatchCondition Reason = "MatchCondition"
	Exempt         Reason = "Exempt"
	NoBinding      Reason = "NoBinding"
	NoParameters   Reason = "NoParameters"
	SkippedByName  Reason = "SkippedByName"
	NoOldSelf      Reason = "NoOldSelf"
	FieldNotSet    Reason = "FieldNotSet"
	DeadRule       Reason = "DeadRule"
	OutOfBudget    Reason = "OutOfBudget"
	InvalidObject  Reason = "InvalidObject"
	NoQuotaStatus  Reason = "NoQuotaStatus"
	DryRun         Reason = "DryRun"
	Unchanged      Reason = "Unchanged"
	Ratcheted      Reason = "Ratcheted"
	FailureIgnored Reason = "FailureIgnored"
	NotEnforced    Reason = "NotEnforced"
	Reinvoked      Reason = "Reinvoked"
	Unordered      Reason = "Unordered"
)

// Origin is a place in a stored piece of configuration. Its revision leads to the
// file that it was loaded from, and leads nowhere once a client has replaced it.
type Origin struct {
	Revision int64
	Path     fieldref.Path
}

// Below returns the origin of something further down in the same object.
func (o Origin) Below(path ...fieldref.Step) Origin {
	return Origin{Revision: o.Revision, Path: append(o.Path[:len(o.Path):len(o.Path)], path...)}
}

// Field returns the origin of a field below o.
func (o Origin) Field(name string) Origin { return o.Below(fieldref.Step{Key: name}) }

// Item returns the origin of an item of the list at o.
func (o Origin) Item(i int) Origin { return o.Below(fieldref.Step{Index: i, IsIndex: true}) }

// BuiltInValidation is the source that stands for the Go code which validates a built-in kind or a CRD.
const BuiltInValidation = "built-in validation"

// Step is one thing that ran, or did not.
type Step struct {
	Stage   Stage
	Source  string // the CRD, webhook, policy, plugin or function
	Outcome Outcome
	Reason  Reason
	Detail  string
	Field   string // the value that the step is about, as the server writes it
	Origin  Origin
	// Routine marks what is not worth a line in a summary, such as a plugin that did nothing.
	Routine bool
	// Policy marks a step of an admission policy.
	Policy bool

	// Before and After are the object around a mutation.
	Before, After map[string]any
	Denials       []Denial
	// Checks are the rules that the step evaluated.
	Checks []Check
	// Unfold, if set, returns the steps that this one stands for. They did nothing, so only a trace that is shown needs them.
	Unfold func() []Step
}

// Skip returns the step as one that did not run, and says why.
func (s Step) Skip(reason Reason, because string) Step {
	s.Outcome, s.Reason, s.Detail = Skipped, reason, "not run, because "+because
	return s
}

// Denial is one reason why a request was refused.
type Denial struct {
	Field, Message string
	Type           metav1.CauseType
	Origin         Origin
	// Keyword is the one of a CRD's schema that refuses, if one does, and Terms has its value.
	Keyword string
	Terms   map[string]any
}

// Check is one evaluation of a CRD's rule or of a policy's validation.
type Check struct {
	Origin Origin
	// Held is false if the rule failed, whether or not that refused the request.
	Held bool
}

// DenialsOf splits an error into the causes that name a field, if it has any.
func DenialsOf(err error, origin Origin) []Denial {
	var (
		status  apierrors.APIStatus
		denials []Denial
	)
	if errors.As(err, &status) && status.Status().Details != nil {
		for _, cause := range status.Status().Details.Causes {
			if cause.Field != "" {
				denials = append(denials, Denial{Field: cause.Field, Message: cause.Message, Type: cause.Type, Origin: origin})
			}
		}
	}
	if len(denials) == 0 {
		return []Denial{{Message: err.Error(), Origin: origin}}
	}
	return denials
}
