package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/spelling"
)

// Problem returns an error about a document, at a place in it.
func Problem(doc *manifest.Document, at manifest.Position, err error) error {
	return &manifest.Error{Position: at, Err: fmt.Errorf("%s: %w", strings.TrimSpace(doc.Kind+" "+doc.Name), err)}
}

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
		at, _ := doc.Locate(field.path)
		problems = append(problems, Problem(doc, at, errors.New(message)))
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
		at, _ := doc.Locate(path)
		causes = append(causes, Problem(doc, at, fmt.Errorf("%s: %s", written, cause.Message)).(*manifest.Error)) //nolint:errorlint // just made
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
	at := doc.Position()
	if path, ok := api.MistypedField(err.Error(), doc.Object()); ok {
		at, _ = doc.Locate(path)
	}
	return Problem(doc, at, err)
}
