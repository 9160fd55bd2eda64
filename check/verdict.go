package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/admitsim/admitsim/pipeline"
)

// judge sends an object to a cluster of its own.
func (c *Check) judge(ctx context.Context, o *object) Result {
	r, old := o.result(), c.deployed.find(o)
	if old != nil {
		r.Operation = Update
	}
	if err := c.config.conflicts[o]; err != nil {
		r.withhold(Unjudged, pipeline.Problems(err))
		return r
	}
	answer, err := c.admit(ctx, o)
	unknown := errors.Is(err, pipeline.ErrUnknownKind)
	switch crd := c.config.deniedKinds[o.kind.GroupKind()]; {
	case unknown && crd != nil:
		r.Verdict, r.Findings = Skipped, []Finding{{Level: Note, Message: fmt.Sprintf("its CRD, at %s, is denied", crd.Position), Position: o.Position}}
	case unknown && c.skipUnknownKinds:
		r.withhold(Skipped, pipeline.Problems(err))
	case unknown:
		r.withhold(Unjudged, pipeline.Problems(err))
		r.Advice = fmt.Sprintf("give its CRD to %s, or use %s", c.named("check.Load"), c.named("check.SkipUnknownKinds"))
	case err != nil:
		r.withhold(Unjudged, pipeline.Problems(err))
	case answer.Allowed() && c.config.absent[o]:
		r.Findings = []Finding{{Level: Error, Topic: "unjudged", Message: "the server would store it, but it cannot take effect", Position: o.Position}}
		r.withhold(Unjudged, c.config.refused[o])
	default:
		c.explain(&r, o, answer)
		if old == nil && o.Namespace == "" && len(c.deployed.namesakes(o)) > 0 { // as charts render it
			r.warn(o.Position, fmt.Sprintf("judged as new, because %s has a %s of this name only in other namespaces than %s; see %s",
				c.named("check.Old"), o.Kind, o.namespace, c.named("check.Namespace")))
		}
		if _, replaced := c.config.saved[o]; replaced && c.strict() {
			// These are mistakes that the server overlooks, such as a misspelt keyword under items.
			for _, problem := range c.config.refused[o] {
				r.warn(cmp.Or(problem.Position, o.Position), answer.Mask(problem.Detail()))
			}
		}
	}
	return r
}

// withhold says why an object gets no verdict.
func (r *Result) withhold(verdict Verdict, problems []pipeline.Problem) {
	r.Verdict = verdict
	for _, problem := range problems {
		f := Finding{Level: Error, Topic: "unjudged", Message: problem.Message, Position: cmp.Or(problem.Position, r.Position)}
		if problem.Object.Kind == r.Kind && problem.Object.Name == r.Name {
			f.Message = problem.Detail()
		}
		if verdict == Skipped {
			f.Level, f.Topic = Note, ""
		}
		r.Findings = append(r.Findings, f)
	}
}

// explain fills in the server's answer.
func (c *Check) explain(r *Result, o *object, answer *pipeline.Result) {
	r.Verdict, r.Code, r.Namespace = Admitted, answer.Code(), answer.Target().Namespace
	if !answer.Allowed() {
		r.Verdict = Denied
		r.addViolations(o, answer)
	}
	for _, warning := range answer.WarningDetails() {
		r.warn(o.Locate(warning.Field), warning.Text)
	}
	r.addCaveats(answer.Caveats())
	if c.trace {
		r.Trace, r.TraceText = answer.Trace(), answer.TraceText()
	}
	if c.saved {
		r.Saved = answer.MaskedObject()
	}
}

func (r *Result) addViolations(o *object, answer *pipeline.Result) {
	r.Violations = answer.Violations()
	for i := range r.Violations {
		v := &r.Violations[i]
		if v.Value.File != o.Position.File { // it is in a patch that was made of the object
			v.Value = o.Locate(v.Field)
		}
		message := v.String()
		if v.Suggestion != "" {
			message += fmt.Sprintf("; did you mean %q?", v.Suggestion)
		}
		if (v.Stage == pipeline.StageMutate || v.Stage == pipeline.StageValidate) && !strings.Contains(message, v.Source) {
			message = v.Source + ": " + message
		}
		if v.SetBy != "" {
			message += " (last set by " + v.SetBy + ")"
		}
		r.Findings = append(r.Findings, Finding{Level: Error, Topic: string(v.Stage), Message: message, Position: v.Value, Rule: v.Rule})
	}
}
