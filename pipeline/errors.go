package pipeline

import (
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/trace"
)

// ErrUnsupported is wrapped by the error for a request that needs something which
// is not simulated or not switched on. The message names the way out.
var ErrUnsupported = trace.ErrUnsupported

// ErrUnknownKind is wrapped by the error for an object whose CRD is not loaded.
var ErrUnknownKind = apiserver.ErrUnknownKind

// CauseTypeUnknownField is the Type of a [Problem] with a field that the schema does not have.
const CauseTypeUnknownField metav1.CauseType = apiserver.UnknownField

// A Problem is one thing that an error of this package reports.
type Problem struct {
	// Position is the place in a manifest, if the problem has one.
	Position Position
	// Message is the whole problem, without the position.
	Message string

	// Object is the object that has the problem. It is zero if the problem is no object's,
	// as when a file cannot be parsed.
	Object ObjectRef
	// Field is the path of the value at fault, and Type the kind of fault, where they are known.
	Field string
	Type  metav1.CauseType
	// Cause is Message without the object and the field that it starts with.
	Cause string
	// Missing is set if the problem is that the pipeline lacks something.
	Missing *MissingError
}

// Detail returns Message without the object, for a tool that names that already.
func (p Problem) Detail() string {
	return strings.TrimPrefix(p.Message, strings.TrimSpace(p.Object.Kind+" "+p.Object.Name)+": ")
}

// An ObjectRef names an object of a [Source], as its [Document] does.
type ObjectRef struct {
	APIVersion, Kind, Namespace, Name string
	// Position is where the object starts.
	Position Position
}

// Problems splits an error of this package into the problems that it reports, for
// a tool that shows them at their lines.
func Problems(err error) []Problem {
	var at Position
	switch typed := err.(type) { //nolint:errorlint // this is what unwraps
	case nil:
		return nil
	case *manifest.Error:
		at, err = Position(typed.Position), typed.Err
	case interface{ Unwrap() []error }:
		var problems []Problem
		for _, each := range typed.Unwrap() {
			problems = append(problems, Problems(each)...)
		}
		if slices.ContainsFunc(problems, func(p Problem) bool { return p.Position.File != "" }) {
			return problems
		}
	}
	p := Problem{Position: at, Message: err.Error(), Cause: err.Error()}
	p.Missing, _ = errors.AsType[*MissingError](err)
	if fault, ok := errors.AsType[*apiserver.Fault](err); ok {
		doc := fault.Document
		p.Object = ObjectRef{doc.APIVersion, doc.Kind, doc.Namespace, doc.Name, Position(doc.Position())}
		p.Field, p.Type, p.Cause = fault.Field, fault.Type, fault.Cause.Error()
	}
	return []Problem{p}
}
