// Package secret keeps the values of Secrets out of what is printed or written.
//
// In a Secret, a value is known by its place. In any other text it has to be found, and
// may be encoded (spellings.go), escaped (unescape.go) or cut short (finder.go).
package secret

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Masked stands for a Secret's value.
const Masked = manifest.Masked

// Resource is where the server keeps Secrets.
var Resource = corev1.Resource("secrets")

// A Masker hides the values of some Secrets. A nil Masker hides nothing.
type Masker struct {
	// CopiesOnly is set if the object whose parts are given to Value is no Secret itself.
	CopiesOnly bool
	finder     func() *finder
}

// In returns the masker of those documents that are Secrets, or nil. A document may be nil.
func In(docs ...*manifest.Document) *Masker {
	var secrets []map[string]any
	for _, doc := range docs {
		if doc != nil && doc.Kind == "Secret" && !strings.Contains(doc.APIVersion, "/") {
			secrets = append(secrets, doc.Object())
		}
	}
	if secrets == nil {
		return nil
	}
	return Of(secrets...)
}

// Of returns the masker of Secrets, which need not be valid.
func Of(secrets ...map[string]any) *Masker {
	return &Masker{finder: sync.OnceValue(func() *finder {
		found := values{}
		for _, obj := range secrets {
			found.addSecret(obj)
		}
		return newFinder(found.spellings())
	})}
}

// Text hides the values wherever they stand in text.
func (m *Masker) Text(text string) string {
	if m == nil || len(text) < shortest {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, at := range m.finder().find(text) {
		if at.start >= done {
			masked.WriteString(text[done:at.start] + Masked)
		}
		done = max(done, at.end)
	}
	return masked.String() + text[done:]
}

// Error is Text for the message of an error, which it wraps.
func (m *Masker) Error(err error) error {
	if m == nil {
		return err
	}
	return &maskedError{m.Text(err.Error()), err}
}

type maskedError struct {
	message string
	cause   error
}

func (e *maskedError) Error() string { return e.message }
func (e *maskedError) Unwrap() error { return e.cause }

// Value returns what can be shown of the decoded JSON at a path in an object. It leaves value alone.
func (m *Masker) Value(path fieldref.Path, value any) any {
	if m == nil || value == nil || isIdentity(path) {
		return value
	}
	fields, isMap := value.(map[string]any)
	// The keys of data are shown. Those of a map in the place of a value are that value.
	if !m.CopiesOnly && !IsPublic(path) && (!isMap || len(path) > 1) {
		return Masked
	}
	if isMap {
		masked := make(map[string]any, len(fields))
		for key, field := range fields {
			masked[key] = m.Value(path.Child(key), field)
		}
		return masked
	}
	if items, isList := value.([]any); isList {
		masked := make([]any, len(items))
		for i, item := range items {
			masked[i] = m.Value(path.At(i), item)
		}
		return masked
	}
	if text, isText := value.(string); isText {
		return m.Text(text)
	}
	if _, isBool := value.(bool); !isBool && m.Text(fmt.Sprint(value)) == Masked {
		return Masked
	}
	return value
}

// IsPublic reports whether a part of a Secret is not meant for its values. A field that
// Secrets do not have is not public, since a misspelt stringData is as secret.
func IsPublic(path fieldref.Path) bool {
	return len(path) > 0 && slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable"}, path[0].Key) &&
		path[len(path)-1].Key != corev1.LastAppliedConfigAnnotation
}

// isIdentity reports whether a field names the object, or is the server's. Such a field
// stays even if a value happens to equal it, as a user name often does.
func isIdentity(path fieldref.Path) bool {
	if len(path) > 1 && path[0].Key == "metadata" {
		return slices.Contains([]string{"name", "generateName", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"}, path[1].Key)
	}
	return len(path) == 1 && (path[0].Key == "apiVersion" || path[0].Key == "kind")
}
