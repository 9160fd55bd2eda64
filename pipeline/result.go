package pipeline

import (
	"errors"
	"fmt"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/internal/upstream"
)

type holder = explain.Holder

// A Result is the server's answer to a request, and the reasons for it. It is safe
// for concurrent use, and its methods return copies. The reasons are worked out
// when they are first asked for, and never change the answer.
//
// [Result.Err], [Result.Object], [Result.Into], [Result.Warnings] and [Result.AuditEvent]
// return what the server does. In all else the values of a Secret are masked.
type Result struct{ holder }

// Allowed reports whether the server accepted the request.
func (r *Result) Allowed() bool { return explain.Of(r).Allowed() }

// Code returns the HTTP status of the answer.
func (r *Result) Code() int {
	if status := explain.Of(r).Status(); status != nil {
		return int(status.Code)
	}
	return explain.Of(r).Record.Code
}

// Err returns the server's own *StatusError, word for word, or nil if the request
// was allowed. Where the server reports only the first of several denials, so does Err.
func (r *Result) Err() error {
	if status := explain.Of(r).Status(); status != nil {
		return &apierrors.StatusError{ErrStatus: *status.DeepCopy()}
	}
	return nil
}

// Object returns the saved object as a read would return it, also after a write to
// a subresource such as scale. For a dry run, and for what is never stored, it is
// the server's response. It is nil if the request was denied or the object is gone.
func (r *Result) Object() *unstructured.Unstructured {
	if obj := r.object(); obj != nil {
		return &unstructured.Unstructured{Object: runtime.DeepCopyJSON(obj)}
	}
	return nil
}

// MaskedObject is [Result.Object] with the values of a Secret masked, for printing.
func (r *Result) MaskedObject() *unstructured.Unstructured {
	obj := r.Object()
	if obj != nil {
		obj.Object = explain.Of(r).Secret().Value(nil, obj.Object).(map[string]any)
	}
	return obj
}

// Mask hides in text the values of the Secret that the request was for, and of those that
// were the parameters of its policies.
func (r *Result) Mask(text string) string { return explain.Of(r).Mask(text) }

func (r *Result) object() map[string]any {
	switch {
	case !r.Allowed():
		return nil
	case explain.Of(r).Reread != nil:
		return explain.Of(r).Saved()
	}
	return explain.Of(r).Response()
}

// Into sets obj, a typed or an unstructured object, to [Result.Object]. A type of another kind or
// version is an error. One that no scheme has, as [WithScheme] gives it, must be named after the kind.
func (r *Result) Into(obj runtime.Object) error {
	target := reflect.ValueOf(obj)
	switch {
	case target.Kind() != reflect.Pointer || target.IsNil():
		return fmt.Errorf("cannot decode into a %T that is nil or no pointer", obj)
	case !r.Allowed():
		return fmt.Errorf("there is no object, because the request was denied: %w", r.Err())
	case r.object() == nil:
		return errors.New("there is no object after this request")
	}
	kind := (&unstructured.Unstructured{Object: r.object()}).GroupVersionKind()
	if err := source.CanHold(obj, kind, explain.Of(r).Schemes); err != nil {
		return err
	}
	data, err := json.Marshal(r.object())
	if err != nil {
		return err
	}
	target.Elem().SetZero()
	return json.Unmarshal(data, obj)
}

// Warnings returns the server's warnings, in order.
func (r *Result) Warnings() []string { return explain.Of(r).Warnings() }

// A Warning is one of the server's warnings, and what it is about.
type Warning struct {
	// Text has the values of a Secret masked. Field is empty if it names none.
	Text, Field string
	// Position is where the request has the field, or else the nearest field above it.
	Position Position
}

// WarningDetails is [Result.Warnings] for a tool that shows them at their lines.
func (r *Result) WarningDetails() []Warning {
	var warnings []Warning
	for _, text := range r.Warnings() {
		text = r.Mask(text)
		field := upstream.WarnedField(text)
		warnings = append(warnings, Warning{Text: text, Field: field, Position: Position(explain.Of(r).Locate(field))})
	}
	return warnings
}

// Pruned returns the unknown fields that were dropped, when the request was decoded
// or when the object was saved, whether or not the server warned of them.
func (r *Result) Pruned() []string {
	var fields []string
	for _, change := range explain.Of(r).Pruned() {
		fields = append(fields, change.Path.String())
	}
	return fields
}

// AuditEvent returns the last audit.k8s.io/v1 Event of the request. It is nil if the
// policy given to [WithAuditPolicy] records none.
func (r *Result) AuditEvent() *unstructured.Unstructured {
	internal := explain.Of(r).Record.Audit
	if internal == nil {
		return nil
	}
	event, err := apiserver.AuditEvent(internal)
	if err != nil {
		return nil // the conversion is generated, and cannot fail
	}
	return &unstructured.Unstructured{Object: api.JSON(event)}
}

// A Target is what a request was for.
type Target struct {
	// Kind is that of the object sent, such as Scale for the subresource scale. It is empty
	// for a client's request that was refused before it got to a resource.
	Kind     schema.GroupVersionKind
	Resource schema.GroupVersionResource
	// Namespace is empty for a kind that has none, and Name if the server was to generate it.
	Subresource, Namespace, Name string
}

// Target returns what the request was for.
func (r *Result) Target() Target {
	info := explain.Of(r).Record.Info
	kind, namespace, name := explain.Of(r).Target()
	return Target{kind, schema.GroupVersionResource{Group: info.APIGroup, Version: info.APIVersion, Resource: info.Resource}, info.Subresource, namespace, name}
}

// String returns the verdict, its reasons and what each stage did, for a person to
// read. Its wording and layout may change.
func (r *Result) String() string { return explain.Of(r).String() }
