package check

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

// A Report is all that a check found.
type Report struct {
	// Findings belong to no one object: an input that cannot be read, a policy that fails type checking.
	Findings []Finding
	// Results are in the order of the inputs, or with [Via] in that of the client.
	Results []Result
}

// Err is nil if every input was read, and every object admitted or skipped. Otherwise it says
// what was not, for a person to read.
func (r *Report) Err() error {
	var errs []error
	for _, f := range r.Findings {
		if f.Level == Error {
			errs = append(errs, errors.New(f.String()))
		}
	}
	for _, result := range r.Results {
		if result.Verdict == Denied || result.Verdict == Unjudged {
			errs = append(errs, errors.New(result.String()))
		}
	}
	return errors.Join(errs...)
}

// A Verdict is what became of an object.
type Verdict string

// The verdicts.
const (
	// Admitted means that the server would accept the request.
	Admitted Verdict = "admitted"
	// Denied means that the server would refuse it.
	Denied Verdict = "denied"
	// Skipped means that the object was left out on purpose, or because its CRD is denied.
	Skipped Verdict = "skipped"
	// Unjudged means that no verdict could be given, as for an unknown kind or a webhook that nobody serves.
	Unjudged Verdict = "unjudged"
)

// An Operation is what a request does to its object.
type Operation string

// The operations.
const (
	Create Operation = "create"
	Update Operation = "update"
	// Delete is for an old object that the client of [Via] would remove.
	Delete Operation = "delete"
)

// A Result is the verdict on one object, and the reasons for it.
type Result struct {
	Verdict   Verdict
	Operation Operation

	APIVersion, Kind string
	// Namespace is the one that the request went to. For an object with no verdict, it is as written.
	Namespace          string
	Name, GenerateName string
	// Position is where the object starts.
	Position pipeline.Position

	// Code is the HTTP status of the server's answer, or 0 if there is none.
	Code int
	// Unchanged says that the client of [Via] would leave the stored object as it is. It often sends no request then.
	Unchanged bool
	// Stops says that this is the refusal at which the client of [Via] would give up.
	Stops bool
	// Violations are the reasons for a denial, as data.
	Violations []pipeline.Violation
	// Caveats are the reasons why the real cluster could answer otherwise, and what was not looked into, as data.
	Caveats []pipeline.Caveat
	// Findings are for a person: each violation, warning and note, or why there is no verdict.
	Findings []Finding
	// Advice says how an object that is unjudged could be judged, if its findings do not.
	Advice string

	// Trace is what each stage did, and TraceText the same as lines. They need [WithTrace].
	Trace     []pipeline.Step
	TraceText string
	// Saved is an admitted object as the server would save it. It needs [WithSaved].
	Saved *unstructured.Unstructured
}

// Subject names the request, as in "update of Deployment prod/web".
func (r Result) Subject() string {
	name := r.Name
	if name == "" && r.GenerateName != "" {
		name = r.GenerateName + "*"
	}
	if r.Namespace != "" && name != "" {
		name = r.Namespace + "/" + name
	}
	subject := strings.TrimSpace(r.Kind + " " + name)
	if r.Operation != Create {
		return string(r.Operation) + " of " + subject
	}
	return subject
}

// String returns the verdict, and a line for each finding. Its wording may change.
func (r Result) String() string {
	text := fmt.Sprintf("%s: %s", textsafe.Line(r.Subject()), r.Verdict)
	for _, f := range r.Findings {
		text += "\n    " + f.String()
	}
	if r.Advice != "" {
		text += "\n    " + r.Advice
	}
	return text
}

// A Level is the weight of a [Finding].
type Level string

// The levels.
const (
	// Error is a reason for a denial, or for the lack of a verdict.
	Error Level = "error"
	// Warning is about something that is admitted and may be a mistake.
	Warning Level = "warning"
	// Note says how the check went.
	Note Level = "note"
)

// A Finding is one thing to tell a person.
type Finding struct {
	Level Level
	// Topic is the sort of finding: the stage of a violation, or warning, unjudged, input or
	// type-checking. A note has none.
	Topic string
	// Message may hold any text of the manifests. Its wording may change.
	Message string
	// Position is the place that the finding is about, and Rule where what it breaks is written.
	Position, Rule pipeline.Position
	// Loaded is set for a type warning of a policy that is from [Load], and not among the inputs.
	Loaded bool
}

// String returns the finding on one line that is safe to print.
func (f Finding) String() string {
	text := string(f.Level) + ": " + f.Message
	if f.Position.File != "" {
		text = f.Position.String() + ": " + text
	}
	return textsafe.Line(text)
}
