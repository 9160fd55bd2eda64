package explain

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Masked stands for a Secret's value.
const Masked = "***"

// shortestSecret keeps a value such as "1" from blotting out every message.
const shortestSecret = 3

// secrets hides the values of the Secret that a request is about. It is nil for
// any other request.
type secrets struct{ values *strings.Replacer }

func (r *Report) secrets() *secrets {
	if info := r.Record.Info; info.APIGroup != "" || info.Resource != "secrets" {
		return nil
	}
	objects := []map[string]any{r.sent(), decode(r.Record.Body)}
	if reader := r.Record.Reader; reader != nil {
		objects = append(objects, reader.View(r.Record.Old), reader.View(r.Record.Decoded), reader.View(r.Record.Mutated))
	}
	var values []string
	for _, obj := range objects {
		for _, field := range []string{"data", "stringData"} {
			entries, _ := obj[field].(map[string]any)
			for _, entry := range entries {
				value, _ := entry.(string)
				plain, _ := base64.StdEncoding.DecodeString(value)
				values = append(values, value, string(plain))
			}
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		if len(value) >= shortestSecret {
			pairs = append(pairs, value, Masked)
		}
	}
	return &secrets{strings.NewReplacer(pairs...)}
}

func (s *secrets) mask(text string) string {
	if s == nil {
		return text
	}
	return s.values.Replace(text)
}

// maskValue hides all but the metadata and the type, since a misspelt stringData is as secret.
func (s *secrets) maskValue(path fieldref.Path, value any) any {
	if s == nil || value == nil {
		return value
	}
	if fields, ok := value.(map[string]any); ok {
		masked := make(map[string]any, len(fields))
		for key, field := range fields {
			masked[key] = s.maskValue(path.Child(key), field)
		}
		return masked
	}
	public := len(path) > 0 && slices.Contains([]string{"metadata", "type", "immutable"}, path[0].Key)
	if !public || path[len(path)-1].Key == corev1.LastAppliedConfigAnnotation {
		return Masked
	}
	if text, ok := value.(string); ok {
		return s.mask(text)
	}
	return value
}
