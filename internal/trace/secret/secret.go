// Package secret keeps the values of Secrets out of what is printed or written.
package secret

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Masked stands for a Secret's value.
const Masked = "***"

// shortest keeps a value such as "1" from blotting out every message.
const shortest = 3

// A Masker hides the values of one Secret. A nil Masker hides nothing.
type Masker struct{ values *strings.Replacer }

// In returns the masker of those documents that are Secrets, or nil. A document may be nil.
func In(docs ...*manifest.Document) *Masker {
	var versions []map[string]any
	for _, doc := range docs {
		if doc != nil && doc.Kind == "Secret" && !strings.Contains(doc.APIVersion, "/") {
			versions = append(versions, doc.Object())
		}
	}
	if versions == nil {
		return nil
	}
	return Of(versions...)
}

// Of returns the masker of a Secret, given in any number of versions.
func Of(versions ...map[string]any) *Masker {
	var values []string
	for _, obj := range versions {
		for _, field := range []string{"data", "stringData"} {
			entries, _ := obj[field].(map[string]any)
			for _, entry := range entries {
				value, _ := entry.(string)
				other, _ := base64.StdEncoding.DecodeString(value)
				if field == "stringData" {
					other = base64.StdEncoding.AppendEncode(nil, []byte(value))
				}
				values = append(values, value, string(other), strings.TrimSpace(value), strings.TrimSpace(string(other)))
			}
		}
	}
	// The longest comes first, since one value may hold another.
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		if len(value) >= shortest {
			pairs = append(pairs, value, Masked)
		}
	}
	return &Masker{strings.NewReplacer(pairs...)}
}

// Text hides the values wherever they stand in text.
func (m *Masker) Text(text string) string {
	if m == nil {
		return text
	}
	return m.values.Replace(text)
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

// Value returns what can be shown of the decoded JSON at a path in the Secret.
func (m *Masker) Value(path fieldref.Path, value any) any {
	if m == nil || value == nil {
		return value
	}
	if fields, ok := value.(map[string]any); ok {
		masked := make(map[string]any, len(fields))
		for key, field := range fields {
			masked[key] = m.Value(path.Child(key), field)
		}
		return masked
	}
	text, isText := value.(string)
	switch {
	case !IsPublic(path):
		return Masked
	case isText && len(path) > 2: // a label or an annotation
		return m.Text(text)
	}
	return value
}

// IsPublic reports whether a part of a Secret is not meant for its values. A field that
// Secrets do not have is not public, since a misspelt stringData is as secret.
func IsPublic(path fieldref.Path) bool {
	return len(path) > 0 && slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable"}, path[0].Key) &&
		path[len(path)-1].Key != corev1.LastAppliedConfigAnnotation
}
