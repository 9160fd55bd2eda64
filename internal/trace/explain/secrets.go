package explain

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/trace/secret"
)

// Secret returns nil unless the request is for a Secret, or has read one.
func (r *Report) Secret() *secret.Masker {
	r.secretOnce.Do(func() {
		var secrets []map[string]any
		for report := r; report != nil; report = report.Pod {
			for _, read := range report.Record.Secrets {
				secrets = append(secrets, read())
			}
		}
		if r.IsSecret() {
			secrets = append(secrets, r.versions()...)
		}
		if secrets != nil {
			r.secret = secret.Of(secrets...)
			r.secret.CopiesOnly = !r.IsSecret()
		}
	})
	return r.secret
}

// IsSecret reports whether the request is for a Secret.
func (r *Report) IsSecret() bool {
	return r.Record.Info.APIGroup == secret.Resource.Group && r.Record.Info.Resource == secret.Resource.Resource
}

// Mask hides the values of Secrets in text.
func (r *Report) Mask(text string) string { return r.Secret().Text(text) }

// versions returns the request's object in every state that it went through.
func (r *Report) versions() []map[string]any {
	versions := []map[string]any{r.Sent(), decode(r.Record.Body)}
	if reader := r.Record.Reader; reader != nil {
		versions = append(versions, reader.View(r.Record.Old), reader.View(r.Record.Decoded), reader.View(r.Record.Mutated))
	}
	for _, step := range r.Record.Steps() {
		versions = append(versions, step.After)
	}
	var patch []map[string]any
	_ = json.Unmarshal(r.Record.Body, &patch) // any other body is no JSON patch
	for _, operation := range patch {
		path, _ := operation["path"].(string)
		field, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
		versions = append(versions, map[string]any{field: operation["value"]})
	}
	return versions
}
