package check

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/trace/secret"
	"github.com/admitsim/admitsim/pipeline"
)

// An outcome is a result, with what a client goes by.
type outcome struct {
	Result
	object *object
	// item is nil if the object's kind is not served, and answer if the server was not asked.
	item   *item
	answer *pipeline.Result
	// refused says that the client has met an error.
	refused bool
	// rollout is what a workload's controller did next, if it was followed.
	rollout *rollout
}

func (it *item) outcome(verdict Verdict, op Operation) outcome {
	out := outcome{Result: it.result(), object: it.object, item: it, refused: verdict == Denied}
	out.Verdict, out.Operation, out.Namespace = verdict, op, it.sentTo
	return out
}

// answered is the outcome of a request.
func (r *rehearsal) answered(it *item, op Operation, answer *pipeline.Result, err error) outcome {
	if err != nil {
		out := r.failed(it.object, err)
		out.Operation, out.item = op, it
		return out
	}
	out := it.outcome(Admitted, op)
	out.answer, out.Code = answer, answer.Code()
	if !answer.Allowed() {
		out.Verdict, out.refused = Denied, true
		out.addViolations(it.object, answer.Violations())
	}
	for _, warning := range answer.WarningDetails() {
		out.warn(it.Locate(warning.Field), warning.Text)
	}
	out.addCaveats(answer.Caveats())
	if r.trace && !r.earlier {
		out.Trace, out.TraceText = answer.Trace(), answer.TraceText()
	}
	if r.saved && !r.earlier && op != Delete {
		out.Saved = answer.MaskedObject()
	}
	return out
}

// unchanged is the outcome for an object that the client has nothing to send for.
func (r *rehearsal) unchanged(it *item) outcome {
	out := it.outcome(Admitted, Update)
	if out.Unchanged = true; r.trace {
		out.TraceText = "no request is sent, because nothing would change\n"
	}
	if r.saved {
		shown, _ := it.masker().Value(nil, it.current.Object).(map[string]any)
		out.Saved = &unstructured.Unstructured{Object: shown}
	}
	return out
}

// refuse is the outcome for an object that the client itself turns down.
func (r *rehearsal) refuse(it *item, why string) outcome {
	return r.deny(it, pipeline.Violation{Stage: StageClient, Source: string(r.via), Message: why, Value: it.Position})
}

func (r *rehearsal) deny(it *item, violations ...pipeline.Violation) outcome {
	out := it.outcome(Denied, it.operation())
	out.addViolations(it.object, violations)
	return out
}

// skip is the outcome for an object that is left out.
func skip(o *object, why string) outcome {
	out := outcome{Result: o.result(), object: o}
	out.Verdict = Skipped
	out.note(why)
	return out
}

// failed is the outcome for an object that gets no verdict.
func (c *Check) failed(o *object, err error) outcome {
	out := outcome{Result: o.result(), object: o}
	missing, unknown := errors.AsType[*apiserver.UnknownKindError](err)
	switch crd := c.config.deniedKinds[o.kind.GroupKind()]; {
	case errors.Is(err, pipeline.ErrAggregated):
		out.withhold(Skipped, pipeline.Problems(err))
	case unknown && crd != nil:
		out = skip(o, fmt.Sprintf("its CRD, at %s, is denied", crd.Position))
	case unknown && !missing.Slip && c.skipUnknownKinds:
		out = skip(o, missing.WithoutHint())
	case unknown && !missing.Slip:
		out.withhold(Unjudged, pipeline.Problems(err))
		out.Advice = fmt.Sprintf("give its CRD to %s, or use %s", c.named("check.Load"), c.named("check.SkipUnknownKinds"))
	default:
		out.withhold(Unjudged, pipeline.Problems(err))
	}
	if c.deployed.find(o) != nil {
		out.Operation = Update
	}
	return out
}

// masker hides the values of the object, if it is a Secret.
func (it *item) masker() *secret.Masker {
	if it.kind.GroupKind() != secretKind {
		return nil
	}
	versions := []map[string]any{it.Object().Object}
	if it.current != nil {
		versions = append(versions, it.current.Object)
	}
	return secret.Of(versions...)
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

func (r *Result) addViolations(o *object, violations []pipeline.Violation) {
	for _, v := range violations {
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
		r.Violations = append(r.Violations, v)
		r.Findings = append(r.Findings, Finding{Level: Error, Topic: string(v.Stage), Message: message, Position: v.Value, Rule: v.Rule})
	}
}

func (r *Result) warn(at pipeline.Position, message string) {
	r.Findings = append(r.Findings, Finding{Level: Warning, Topic: "warning", Message: message, Position: at})
}

func (r *Result) note(message string) {
	r.Findings = append(r.Findings, Finding{Level: Note, Message: message, Position: r.Position})
}
