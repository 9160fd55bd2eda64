package explain

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
)

// stages is the order of the write path.
var stages = []trace.Stage{
	trace.Authorize, trace.Decode, trace.Prune, trace.Default, trace.Mutate,
	trace.Prepare, trace.OpenAPI, trace.CEL, trace.Validate, trace.Save,
}

func rank(stage trace.Stage) int { return slices.Index(stages, stage) }

type trace struct {
	steps      []Step
	violations []Violation
	pruned     []Change
}

// tracer works out a trace. The objects are the request's at each point, or nil.
type tracer struct {
	*Report
	record  *trace.Record
	secrets *secrets

	sent, old, decoded, mutated, prepared map[string]any
	steps                                 []Step
}

func newTracer(r *Report) *tracer {
	t := &tracer{Report: r, record: r.Record, secrets: r.secrets(), sent: r.sent()}
	if reader := r.Record.Reader; reader != nil {
		t.old, t.decoded = reader.View(r.Record.Old), reader.View(r.Record.Decoded)
		t.mutated, t.prepared = reader.View(r.Record.Mutated), reader.View(r.Record.Prepared)
	}
	return t
}

func (t *tracer) trace() trace {
	recorded := map[trace.Stage][]trace.Step{}
	for _, step := range t.record.Steps() {
		recorded[step.Stage] = append(recorded[step.Stage], step)
	}
	for _, stage := range stages {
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
	t.save()
	t.claimDenial()

	result := trace{steps: t.steps, violations: t.violations()}
	for _, step := range t.steps {
		for _, change := range step.Changes {
			if change.Unknown && step.Outcome != trace.Denied {
				result.pruned = append(result.pruned, change)
			}
		}
	}
	if t.Pod != nil {
		t.addPod(&result)
	}
	return result
}

func (t *tracer) add(step trace.Step, changes []Change) {
	if len(changes) > 0 && step.Outcome == trace.Passed {
		step.Outcome, step.Routine = trace.Changed, false
	}
	for i := range changes {
		c := &changes[i]
		c.Old, c.New = t.secrets.maskValue(c.Path, c.Old), t.secrets.maskValue(c.Path, c.New)
		if t.Document != nil && c.Removed {
			if position, exact := t.Document.Locate(c.Path); exact {
				c.Position = position
			}
		}
	}
	step.Detail, step.Before, step.After = t.secrets.mask(step.Detail), nil, nil
	t.steps = append(t.steps, Step{Step: step, Position: t.Position(step.Origin), Changes: changes})
}

func (t *tracer) refused() bool { return t.record.Code >= http.StatusMultipleChoices }

// claimDenial gives the server's answer to a stage, if no step has owned up to it,
// and marks the stages that were then not reached.
func (t *tracer) claimDenial() {
	if !t.refused() {
		return
	}
	denied := slices.IndexFunc(t.steps, func(s Step) bool { return s.Outcome == trace.Denied })
	if !slices.ContainsFunc(t.steps, func(s Step) bool { return len(s.Denials) > 0 }) {
		if denied < 0 {
			stage := t.record.Reached
			if stage == trace.CEL || stage == trace.Prepare && t.Status().Code == http.StatusConflict {
				stage = trace.Save
			}
			denied = len(t.steps)
			t.add(trace.Step{Stage: stage, Outcome: trace.Denied}, nil)
		}
		t.steps[denied].Denials = t.serverDenials()
	}
	for _, stage := range []trace.Stage{trace.Mutate, trace.OpenAPI, trace.CEL, trace.Validate, trace.Save} {
		ran := slices.ContainsFunc(t.steps, func(s Step) bool { return s.Stage == stage })
		if rank(stage) > rank(t.steps[denied].Stage) && !ran && (stage != trace.CEL || t.record.Custom && t.record.Prepared == nil) {
			t.add(trace.Step{Stage: stage, Outcome: trace.NotReached, Routine: stage == trace.Save}, nil)
		}
	}
}

// addPod appends the trace of a workload's Pod, in terms of the workload.
func (t *tracer) addPod(result *trace) {
	for _, step := range t.Pod.Steps() {
		if step.Stage != trace.Default && step.Stage != trace.Prepare && step.Stage != trace.Save {
			step.Pod = true
			result.steps = append(result.steps, step)
		}
	}
	for _, v := range t.Pod.Violations() {
		at := t.Template
		if v.Field != "" {
			v.Field = fmt.Sprintf("%s.%s", t.Template, v.Field)
			at, _ = fieldref.Resolve(v.Field, t.prepared)
		} else {
			v.Field = t.Template.String()
		}
		if t.Document != nil {
			v.Value, v.Exact = t.Document.Locate(at)
		}
		result.violations = append(result.violations, v)
	}
}
