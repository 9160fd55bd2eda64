package main

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

var objectVerdicts = []report.Verdict{
	{Word: string(check.Admitted), Outcome: report.Passed},
	{Word: string(check.Denied), Outcome: report.Failed},
	{Word: string(check.Skipped), Outcome: report.Skipped},
	{Word: string(check.Unjudged), Outcome: report.Unjudged},
}

// addObject writes a result of package check.
func addObject(out *report.Report, r check.Result, overlay string) (err error) {
	subject, data := r.Subject(), newObjectResult(r)
	if data.Overlay = overlay; overlay != "" {
		subject += " in " + overlay
	}
	entry := report.Entry{
		Verdict: objectVerdicts[slices.IndexFunc(objectVerdicts, func(v report.Verdict) bool { return v.Word == string(r.Verdict) })],
		Kind:    r.Kind, Advice: r.Advice,
		Subject: subject, At: r.Position, Findings: r.Findings, Detail: r.Advice + r.TraceText, Caveats: r.Caveats, Data: data,
	}
	for _, caveat := range r.Caveats { // these are no findings, so that a quiet run only counts them
		if caveat.Cause == check.CauseNotEnforced || caveat.Cause == check.CauseNotRendered {
			entry.Detail = caveat.Message + "\n" + entry.Detail
		}
	}
	if r.Saved != nil {
		if entry.Manifest, err = yaml.Marshal(r.Saved.Object); err != nil {
			out.Fail(fmt.Errorf("writing the saved %s as YAML: %w", r.Subject(), err))
		}
	}
	return out.Add(entry)
}

// objectResult is an object's entry in the JSON format.
type objectResult struct {
	Verdict    check.Verdict     `json:"verdict"`
	Operation  check.Operation   `json:"operation"`
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Namespace  string            `json:"namespace,omitempty"`
	Name       string            `json:"name"`
	Position   pipeline.Position `json:"position"`
	Overlay    string            `json:"overlay,omitempty"`
	Code       int               `json:"code,omitempty"`
	Unchanged  bool              `json:"unchanged,omitempty"`
	Stops      bool              `json:"stops,omitempty"`
	// Reason says why there is no verdict.
	Reason     string               `json:"reason,omitempty"`
	Violations []pipeline.Violation `json:"violations,omitempty"`
	Warnings   []string             `json:"warnings,omitempty"`
	Caveats    []pipeline.Caveat    `json:"caveats,omitempty"`
	Notes      []string             `json:"notes,omitempty"`
	Trace      []pipeline.Step      `json:"trace,omitempty"`
}

func newObjectResult(r check.Result) objectResult {
	data := objectResult{
		Verdict: r.Verdict, Operation: r.Operation, APIVersion: r.APIVersion, Kind: r.Kind, Namespace: r.Namespace, Name: r.Name,
		Position: r.Position, Code: r.Code, Unchanged: r.Unchanged, Stops: r.Stops,
		Violations: r.Violations, Caveats: r.Caveats, Trace: r.Trace,
	}
	var reasons []string
	for _, f := range r.Findings {
		switch {
		case f.Level == check.Warning:
			data.Warnings = append(data.Warnings, f.Message)
		case r.Verdict == check.Skipped || r.Verdict == check.Unjudged:
			reasons = append(reasons, f.Message)
		case f.Level == check.Note:
			data.Notes = append(data.Notes, f.Message)
		}
	}
	data.Reason = strings.Join(reasons, "; ")
	return data
}

// remark writes what belongs to no object. The cluster's policies are seldom the user's to
// mend, so in quiet text their type warnings are only counted.
func (c *judgeFlags) remark(out *report.Report, findings []check.Finding) {
	brief, counted := c.output.Quiet && (c.output.Format == report.Text || c.output.Format == report.YAML), 0
	for _, f := range findings {
		if brief && f.Loaded {
			counted++
		} else {
			out.Remark(f)
		}
	}
	if counted > 0 {
		out.Remark(check.Finding{Level: check.Warning, Message: "the policies of --load have " + spelling.Count(counted, "type warning") + "; run without -q to see them"})
	}
}
