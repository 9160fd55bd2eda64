package explain

import (
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
)

type findings struct {
	steps      func() []Step
	violations []Violation
}

// tracer works out a trace. The objects are the request's at each point, or nil.
type tracer struct {
	*Report
	record *trace.Record

	sent, old, decoded, mutated, prepared map[string]any
	steps                                 []Step
}

func newTracer(r *Report) *tracer {
	t := &tracer{Report: r, record: r.Record, sent: r.Sent()}
	if reader := r.Record.Reader; reader != nil {
		t.old, t.decoded = reader.View(r.Record.Old), reader.View(r.Record.Decoded)
		t.mutated, t.prepared = reader.View(r.Record.Mutated), reader.View(r.Record.Prepared)
	}
	return t
}

func (t *tracer) trace() findings {
	recorded := map[trace.Stage][]trace.Step{}
	for _, step := range t.record.Steps() {
		recorded[step.Stage] = append(recorded[step.Stage], step)
	}
	for _, row := range trace.Table {
		stage := row.Stage
		switch stage {
		case trace.Prune:
			t.prune()
		case trace.Default:
			t.defaults()
		case trace.Mutate:
			t.mutations(recorded[stage])
			continue
		case trace.Prepare:
			t.prepare()
		case trace.OpenAPI:
			t.builtInValidation(recorded[stage])
		}
		for _, step := range recorded[stage] {
			t.add(step, nil)
		}
	}
	if t.refused() {
		t.refusal()
	} else {
		t.save()
	}

	result := findings{steps: sync.OnceValue(t.unfolded), violations: t.violations()}
	if t.Pod != nil {
		t.addPod(&result)
	}
	return result
}

func (t *tracer) unfolded() []Step {
	folded := t.steps
	t.steps = nil
	for _, step := range folded {
		if step.Unfold == nil {
			t.steps = append(t.steps, step)
			continue
		}
		for _, idle := range step.Unfold() {
			t.add(idle, nil)
		}
	}
	return t.steps
}

// pruned traces only the two stages that drop fields. Every passing test asks for these, and
// should not pay for a second pass over the rules.
func (t *tracer) pruned() (dropped []Change) {
	if t.prune(); !t.refused() {
		t.save()
	}
	for _, step := range t.steps {
		for _, change := range step.Changes {
			if change.Unknown && step.Outcome != trace.Denied {
				dropped = append(dropped, change)
			}
		}
	}
	return dropped
}

func (t *tracer) add(step trace.Step, changes []Change) {
	if len(changes) > 0 && step.Outcome == trace.Passed {
		step.Outcome, step.Routine = trace.Changed, false
	}
	for i := range changes {
		c := &changes[i]
		c.Old, c.New = t.Secret().Value(c.Path, c.Old), t.Secret().Value(c.Path, c.New)
		if t.Document != nil && c.Removed {
			if position, exact := t.Document.Locate(c.Path); exact {
				c.Position = position
			}
		}
	}
	step.Detail, step.Before, step.After = t.Mask(step.Detail), nil, nil
	t.steps = append(t.steps, Step{Step: step, Position: t.Position(step.Origin), Changes: changes})
}

func (t *tracer) refused() bool { return t.record.Code >= http.StatusMultipleChoices }

// refusal adds the step that the journal has for the refusal, unless a webhook, policy or
// rule has given its own reasons, and then the stages that were not reached.
func (t *tracer) refusal() {
	denied := slices.IndexFunc(t.steps, func(s Step) bool { return s.Outcome == trace.Denied })
	if denied < 0 {
		denied = len(t.steps)
		t.add(t.record.Refusal(), nil)
	}
	if !slices.ContainsFunc(t.steps, func(s Step) bool { return len(s.Denials) > 0 }) {
		t.steps[denied].Denials = t.serverDenials()
	}
	for _, row := range trace.Table {
		if row.Listed && (t.record.Custom || !row.CustomOnly) && t.record.Reached().Before(row.Stage) && t.steps[denied].Stage.Before(row.Stage) {
			t.add(trace.Step{Stage: row.Stage, Outcome: trace.NotReached, Routine: row.Stage == trace.Save}, nil)
		}
	}
}

// addPod appends the trace of a workload's Pod, in terms of the workload.
func (t *tracer) addPod(result *findings) {
	for _, step := range t.Pod.Steps() {
		if step.Stage != trace.Default && step.Stage != trace.Prepare && step.Stage != trace.Save {
			step.Pod = true
			t.steps = append(t.steps, step)
		}
	}
	for _, v := range t.Pod.Violations() {
		v.Message = t.Pod.WithoutRandomName(v.Message)
		at := t.Template
		if v.Field != "" {
			v.Field = fmt.Sprintf("%s.%s", t.Template, v.Field)
			at, _ = fieldref.Resolve(v.Field, t.prepared)
		} else {
			v.Field = t.Template.String()
		}
		if v.Value, v.Exact = (manifest.Position{}), false; t.Document != nil {
			v.Value, v.Exact = t.Document.Locate(at)
		}
		result.violations = append(result.violations, v)
	}
}
