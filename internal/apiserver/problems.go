package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// Fault is what is wrong with a document.
type Fault struct {
	Document *manifest.Document
	// Field and Type are those of the cause, where it has them.
	Field string
	Type  metav1.CauseType
	Cause error
	// showsField is set if Cause does not name the field itself.
	showsField bool
}

func (f *Fault) Error() string {
	about := strings.TrimSpace(f.Document.Kind + " " + f.Document.Name)
	if f.showsField {
		about += ": " + f.Field
	}
	return about + ": " + f.Cause.Error()
}

func (f *Fault) Unwrap() error { return f.Cause }

// at returns the fault as an error at a path in its document, with a Secret's values masked.
func (f Fault) at(path fieldref.Path) *manifest.Error {
	position, _ := f.Document.Locate(path)
	f.Cause = secret.In(f.Document).Error(f.Cause)
	return &manifest.Error{Position: position, Err: &f}
}

// Problem returns an error about a document as a whole.
func Problem(doc *manifest.Document, err error) error {
	return Fault{Document: doc, Cause: err}.at(nil)
}

// OfPods words an error about a Pod that was made for a workload, and that no file holds.
func OfPods(err error) error {
	if fault, ok := errors.AsType[*Fault](err); ok && !fault.showsField {
		err = fault.Cause
	}
	return fmt.Errorf("its Pods: %w", err)
}

// UnknownField is the type of a fault for which the server has none.
const UnknownField = "UnknownField"

// unknownField is a field of a loaded document that the server would drop.
type unknownField struct {
	path       fieldref.Path
	suggestion string
}

func unknownFields(resource *api.Resource, doc *manifest.Document, reported []string) []unknownField {
	var fields []unknownField
	if KindOf(doc) == crd.DefinitionKind {
		// Strict decoding is blind below items and additionalProperties, which decode themselves.
		for _, path := range crd.UnknownKeywords(doc.Object()) {
			suggestion, _ := spelling.Closest(path[len(path)-1].Key, crd.Keywords())
			fields = append(fields, unknownField{path, suggestion})
		}
	}
	if len(reported) == 0 {
		return fields
	}
	obj := doc.Object()
	for _, field := range reported {
		path, _ := fieldref.Resolve(field, obj)
		if len(path) > 0 && !slices.ContainsFunc(fields, func(f unknownField) bool { return slices.Equal(f.path, path) }) {
			suggestion, _ := spelling.Closest(path[len(path)-1].Key, resource.Siblings(field, obj))
			fields = append(fields, unknownField{path, suggestion})
		}
	}
	return fields
}

// problems words what is wrong with the document, each at its line.
func (l loaded) problems(doc *manifest.Document) []error {
	var problems []error
	for _, field := range l.unknown {
		message := fmt.Sprintf("unknown field %q", field.path)
		if field.suggestion != "" {
			message += fmt.Sprintf("; did you mean %q?", field.suggestion)
		}
		fault := Fault{Document: doc, Field: field.path.String(), Type: UnknownField, Cause: errors.New(message)}
		problems = append(problems, fault.at(field.path))
	}
	var status *apierrors.StatusError
	switch {
	case l.err == nil:
		return problems
	case !errors.As(l.err, &status) || !apierrors.IsInvalid(status) || status.ErrStatus.Details == nil:
		return append(problems, Locate(doc, l.err))
	}

	obj := doc.Object()
	var causes []*manifest.Error
	for _, cause := range status.ErrStatus.Details.Causes {
		written := cause.Field
		if KindOf(doc) == crd.DefinitionKind {
			written = crd.WrittenAt(written)
		}
		path, _ := fieldref.Resolve(written, obj)
		causes = append(causes, Fault{Document: doc, Field: written, Type: cause.Type, Cause: errors.New(cause.Message), showsField: true}.at(path))
	}
	slices.SortStableFunc(causes, func(a, b *manifest.Error) int {
		return cmp.Or(a.Position.Line-b.Position.Line, strings.Compare(a.Error(), b.Error()))
	})
	for _, cause := range causes {
		problems = append(problems, cause)
	}
	return problems
}

// Locate returns an error about a document, at the field that it names if it names one.
func Locate(doc *manifest.Document, err error) error {
	if bad, ok := errors.AsType[*api.DecodeError](err); ok && len(bad.Path) > 0 {
		return Fault{Document: doc, Field: bad.Path.String(), Type: metav1.CauseTypeTypeInvalid, Cause: err, showsField: true}.at(bad.Path)
	}
	return Problem(doc, err)
}
