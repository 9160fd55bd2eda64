package pipeline

import (
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace"
)

// ErrUnsupported is wrapped by the error for a request that needs something which
// is not simulated or not switched on. The message names the way out.
var ErrUnsupported = trace.ErrUnsupported

// ErrUnknownKind is wrapped by the error for an object whose CRD is not loaded.
var ErrUnknownKind = apiserver.ErrUnknownKind

// ErrNoObjects is wrapped by the error for a [Source] that can be read and is empty.
var ErrNoObjects = source.ErrNoObjects

// A MissingError says what a pipeline lacks to judge a request. Its field Need is one of
// the constants below, and for NeedWebhook its field Name is the webhook or the CRD. Find
// a *MissingError with errors.As. It wraps [ErrUnsupported].
type MissingError = trace.MissingError

// A Need is a string that names what is missing. Later releases may add more.
type Need = trace.Need

// The needs.
const (
	// NeedWebhook is a handler or an address for a webhook that applies to the request.
	NeedWebhook = trace.NeedWebhook
	// NeedRBAC is builtin.RBAC.
	NeedRBAC = trace.NeedRBAC
	// NeedBuiltinKinds is builtin.Kinds.
	NeedBuiltinKinds = trace.NeedBuiltinKinds
)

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
func (p Problem) Detail() string { return strings.TrimPrefix(p.Message, p.Object.String()+": ") }

// An ObjectRef names an object of a [Source], as its [Document] does.
type ObjectRef struct {
	APIVersion, Kind, Namespace, Name string
	// Position is where the object starts.
	Position Position
}

// String returns the kind and the name.
func (o ObjectRef) String() string { return strings.TrimSpace(o.Kind + " " + o.Name) }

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
