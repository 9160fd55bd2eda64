package check

import (
	"cmp"
	"strings"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// resultOf words an outcome.
func resultOf(out object.Outcome) Result {
	o := out.Object
	r := Result{
		Verdict: Admitted, Operation: Operation(strings.ToLower(string(out.Operation))),
		APIVersion: o.APIVersion, Kind: o.Kind, Namespace: out.Namespace, Name: o.Name, Position: o.Position,
		Code: out.Code, Unchanged: out.Unchanged, Stops: out.Stops, Violations: out.Violations, Caveats: out.Caveats,
		Advice: out.Advice, Trace: out.Trace, TraceText: out.TraceText, Saved: out.Saved,
	}
	if o.Name == "" {
		r.GenerateName = o.Object().GetGenerateName()
	}
	if out.Denied() {
		r.Verdict = Denied
	}
	for _, v := range out.Violations {
		r.Findings = append(r.Findings, Finding{Level: Error, Topic: string(v.Stage), Message: object.Describe(v), Position: v.Value, Rule: v.Rule})
	}
	for _, problem := range out.Withheld {
		f := Finding{Level: Error, Topic: "unjudged", Message: problem.Message, Position: cmp.Or(problem.Position, o.Position)}
		if r.Verdict = Unjudged; out.Skipped {
			r.Verdict, f.Level, f.Topic = Skipped, Note, ""
		}
		r.Findings = append(r.Findings, f)
	}
	r.Findings = appendRemarks(r.Findings, out.Remarks)
	if r.Verdict == Admitted && r.Operation != Delete {
		r.Caveats = append(r.Caveats, caveatsOnContents(o)...)
	}
	return r
}

func appendRemarks(findings []Finding, remarks []object.Remark) []Finding {
	for _, remark := range remarks {
		f := Finding{Level: Warning, Topic: remark.Topic, Message: remark.Message, Position: remark.Position, Loaded: remark.Loaded}
		if f.Topic == "" {
			f.Level = Note
		}
		findings = append(findings, f)
	}
	return findings
}
