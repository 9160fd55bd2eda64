package explain

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/trace"
)

// Judged returns the object in the last state that it reached before it was saved, or nil.
func (r *Report) Judged() map[string]any {
	for _, obj := range []runtime.Object{r.Record.Prepared, r.Record.Mutated} {
		if obj != nil {
			return r.Record.Reader.View(obj)
		}
	}
	return r.Sent()
}

// MissedMutations describes what the mutators would have done to the request's old object,
// had it been created. It calls them, in a dry run.
func (r *Report) MissedMutations() []string {
	if r.Rehearse == nil {
		return nil
	}
	var lines []string
	if rehearsal := r.Rehearse(); rehearsal != nil {
		for _, step := range rehearsal.Steps() {
			if step.Stage != trace.Mutate {
				continue
			}
			for _, c := range step.Changes {
				lines = append(lines, step.Source+": "+c.String())
			}
		}
	}
	return lines
}
