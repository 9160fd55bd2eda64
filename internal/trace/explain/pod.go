package explain

import (
	"regexp"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apiserver/pkg/storage/names"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// SetPod sets Pod and Template after the report may have been read. Nothing else may use it meanwhile.
func (r *Report) SetPod(pod *Report, template fieldref.Path) {
	r.Pod, r.Template, r.traceOnce = pod, template, sync.Once{}
}

// WithoutRandomName leaves the generated end of a Pod's name out of its refusal, so that it always reads the same.
func (r *Report) WithoutRandomName(message string) string {
	prefix, _, _ := unstructured.NestedString(r.Sent(), "metadata", "generateName")
	if prefix == "" {
		return message
	}
	generated := regexp.MustCompile(`"` + regexp.QuoteMeta(prefix[:min(len(prefix), names.MaxGeneratedNameLength)]) + `[a-z0-9]{5}" is `)
	return generated.ReplaceAllLiteralString(message, `"`+prefix+`*" is `)
}
