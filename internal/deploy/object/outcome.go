package object

import (
	"context"
	"fmt"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/pipeline"
)

// An Operation is what a request does to its object.
type Operation = admissionv1.Operation

// The operations.
const (
	Create = admissionv1.Create
	Update = admissionv1.Update
	Delete = admissionv1.Delete
)

// StageClient is the stage of a violation by which a client itself refuses an object.
const StageClient pipeline.Stage = "client"

// An Outcome is what became of an object. It is admitted unless it has violations or its verdict is withheld.
type Outcome struct {
	Object *Given
	// Item is nil if the object's kind is not served, and Answer if the server was not asked.
	Item   *Item
	Answer *pipeline.Result

	Operation Operation
	// Namespace is the one that the request went to. With no verdict, it is as written.
	Namespace string
	Code      int

	Violations []pipeline.Violation
	// Withheld says why there is no verdict, and Skipped that this is no error. Advice says how to get one.
	Withheld []pipeline.Problem
	Skipped  bool
	Advice   string

	// Refused says that the client has met an error, and Stops that it would give up here.
	Refused, Stops bool
	// Unchanged says that the client leaves the stored object as it is.
	Unchanged bool

	Remarks   []Remark
	Caveats   []pipeline.Caveat
	Trace     []pipeline.Step
	TraceText string
	Saved     *unstructured.Unstructured

	// Retry is set if a workload's controller was refused. It gives the outcome of its next try.
	Retry func(context.Context, Outcome) Outcome
}

// A Remark is a warning, or with no topic a note.
type Remark struct {
	Topic, Message string
	Position       pipeline.Position
	// Loaded is set for a type warning of a policy that is not among the inputs.
	Loaded bool
}

// Warning returns a warning about an object.
func Warning(at pipeline.Position, message string) Remark {
	return Remark{Topic: "warning", Message: message, Position: at}
}

// Admitted reports whether the object got through.
func (out Outcome) Admitted() bool { return !out.Denied() && len(out.Withheld) == 0 }

// Denied reports whether the server or the client turned the object down.
func (out Outcome) Denied() bool { return out.Refused || len(out.Violations) > 0 }

// Reason says why an object is not admitted.
func (out Outcome) Reason() string {
	if out.Denied() {
		return Describe(out.Violations[0])
	}
	return out.Withheld[0].Message
}

// Warn adds a warning.
func (out *Outcome) Warn(at pipeline.Position, message string) {
	out.Remarks = append(out.Remarks, Warning(at, message))
}

// Note adds a note.
func (out *Outcome) Note(message string) {
	out.Remarks = append(out.Remarks, Remark{Message: message, Position: out.Object.Position})
}

// AddViolations makes the outcome a denial.
func (out *Outcome) AddViolations(violations ...pipeline.Violation) {
	for _, v := range violations {
		if v.Value.File != out.Object.Position.File { // it is in a patch that was made of the object
			v.Value = out.Object.Locate(v.Field)
		}
		out.Violations = append(out.Violations, v)
	}
}

// Describe words a violation for a person.
func Describe(v pipeline.Violation) string {
	message := v.String()
	if v.Suggestion != "" {
		message += fmt.Sprintf("; did you mean %q?", v.Suggestion)
	}
	if (v.Stage == pipeline.StageMutate || v.Stage == pipeline.StageValidate) && !strings.Contains(message, v.Source) {
		message = v.Source + ": " + message
	}
	if v.SetBy != "" {
		message += " (last set by " + v.SetBy + ")"
	}
	return message
}

// Admit is the outcome for an item that nothing is against.
func (it *Item) Admit(op Operation) Outcome {
	return Outcome{Object: it.Given, Item: it, Operation: op, Namespace: it.SentTo}
}

// Deny is the outcome for an item at which its client meets an error.
func (it *Item) Deny(violations ...pipeline.Violation) Outcome {
	out := it.Admit(it.Operation())
	out.Refused = true
	out.AddViolations(violations...)
	return out
}

// Withhold is the outcome for an object that gets no verdict.
func (o *Given) Withhold(problems ...pipeline.Problem) Outcome {
	out := Outcome{Object: o, Operation: Create, Namespace: o.Namespace}
	for _, problem := range problems {
		if problem.Object.Kind == o.Kind && problem.Object.Name == o.Name {
			problem.Message = problem.Detail()
		}
		out.Withheld = append(out.Withheld, problem)
	}
	return out
}

// Skip is the outcome for an object that is left out.
func (o *Given) Skip(why string) Outcome {
	out := o.Withhold(pipeline.Problem{Message: why})
	out.Skipped = true
	return out
}
