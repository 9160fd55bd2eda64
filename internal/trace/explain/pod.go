package explain

import (
	"sync"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// SetPod sets Pod and Template after the report may have been read. Nothing else may use it meanwhile.
func (r *Report) SetPod(pod *Report, template fieldref.Path) {
	r.Pod, r.Template, r.traceOnce = pod, template, sync.Once{}
}
