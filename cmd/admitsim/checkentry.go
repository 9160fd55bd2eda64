package main

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
		Subject: subject, At: r.Position, Detail: r.Advice + r.TraceText, Uncalled: uncalled(r.Caveats), Data: data,
	}
	for _, f := range r.Findings {
		entry.Findings = append(entry.Findings, finding(f))
	}
	if r.Saved != nil {
		if entry.Manifest, err = yaml.Marshal(r.Saved.Object); err != nil {
			out.Fail(fmt.Errorf("writing the saved %s as YAML: %w", r.Subject(), err))
		}
	}
	return out.Add(entry)
}

func finding(f check.Finding) report.Finding {
	return report.Finding{Level: report.Level(f.Level), Check: f.Topic, Message: f.Message, At: f.Position, Rule: f.Rule}
}

// objectResult is an object's entry in the JSON format.
type objectResult struct {
	Verdict    check.Verdict   `json:"verdict"`
	Operation  check.Operation `json:"operation"`
	APIVersion string          `json:"apiVersion"`
	Kind       string          `json:"kind"`
	Namespace  string          `json:"namespace,omitempty"`
	Name       string          `json:"name"`
	Position   report.Position `json:"position"`
	Overlay    string          `json:"overlay,omitempty"`
	Code       int             `json:"code,omitempty"`
	Unchanged  bool            `json:"unchanged,omitempty"`
	Stops      bool            `json:"stops,omitempty"`
	// Reason says why there is no verdict.
	Reason     string      `json:"reason,omitempty"`
	Violations []violation `json:"violations,omitempty"`
	Warnings   []string    `json:"warnings,omitempty"`
	Caveats    []caveat    `json:"caveats,omitempty"`
	Notes      []string    `json:"notes,omitempty"`
	Trace      []step      `json:"trace,omitempty"`
}

type violation struct {
	Stage    pipeline.Stage   `json:"stage"`
	Source   string           `json:"source,omitempty"`
	Field    string           `json:"field,omitempty"`
	Message  string           `json:"message"`
	Type     metav1.CauseType `json:"type,omitempty"`
	SetBy    string           `json:"setBy,omitempty"`
	Position report.Position  `json:"position"`
	Rule     report.Position  `json:"rule,omitzero"`
}

type step struct {
	Stage    pipeline.Stage   `json:"stage"`
	Source   string           `json:"source,omitempty"`
	Outcome  pipeline.Outcome `json:"outcome"`
	Field    string           `json:"field,omitempty"`
	Detail   string           `json:"detail,omitempty"`
	Changes  []change         `json:"changes,omitempty"`
	Position report.Position  `json:"position,omitzero"`
}

type change struct {
	Field   string `json:"field"`
	Old     any    `json:"old,omitempty"`
	New     any    `json:"new,omitempty"`
	Removed bool   `json:"removed,omitempty"`
}

func newObjectResult(r check.Result) objectResult {
	data := objectResult{
		Verdict: r.Verdict, Operation: r.Operation, APIVersion: r.APIVersion, Kind: r.Kind, Namespace: r.Namespace, Name: r.Name,
		Position: report.Position(r.Position), Code: r.Code, Unchanged: r.Unchanged, Stops: r.Stops, Caveats: caveatData(r.Caveats),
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
	for _, v := range r.Violations {
		data.Violations = append(data.Violations, violation{
			v.Stage, v.Source, v.Field, v.Message, v.Type, v.SetBy, report.Position(v.Value), report.Position(v.Rule),
		})
	}
	for _, s := range r.Trace {
		each := step{Stage: s.Stage, Source: s.Source, Outcome: s.Outcome, Field: s.Field, Detail: s.Detail, Position: report.Position(s.Position)}
		for _, c := range s.Changes {
			each.Changes = append(each.Changes, change{c.Field, c.Old, c.New, c.Removed})
		}
		data.Trace = append(data.Trace, each)
	}
	return data
}

// remark writes what belongs to no object. The cluster's policies are seldom the user's to
// mend, so in quiet text their type warnings are only counted.
func (c *checkCommand) remark(out *report.Report, findings []check.Finding) {
	brief, counted := c.output.Quiet && (c.output.Format == report.Text || c.output.Format == report.YAML), 0
	for _, f := range findings {
		if brief && f.Loaded {
			counted++
		} else {
			out.Remark(finding(f))
		}
	}
	if counted > 0 {
		out.Remark(report.Finding{Level: report.Warning, Message: "the policies of --load have " + spelling.Count(counted, "type warning") + "; run without -q to see them"})
	}
}
