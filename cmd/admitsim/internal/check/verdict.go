package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/pipeline"
)

// outcome is an object's entry in the JSON format.
type outcome struct {
	Verdict    string          `json:"verdict"`
	Operation  string          `json:"operation"`
	APIVersion string          `json:"apiVersion"`
	Kind       string          `json:"kind"`
	Namespace  string          `json:"namespace,omitempty"`
	Name       string          `json:"name"`
	Position   report.Position `json:"position"`
	Code       int             `json:"code,omitempty"`
	// Reason says why there is no verdict.
	Reason     string      `json:"reason,omitempty"`
	Violations []violation `json:"violations,omitempty"`
	Warnings   []string    `json:"warnings,omitempty"`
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

// A judgement is an entry in the making.
type judgement struct {
	object *object
	entry  report.Entry
	data   outcome
	// mask is applied to all that the pipeline leaves unmasked.
	mask func(string) string
}

func (c *checker) judge(ctx context.Context, o *object) report.Entry {
	j := &judgement{object: o, mask: func(text string) string { return text }, data: outcome{
		Operation: "create", APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, Position: report.Position(o.Position),
	}}
	if c.deployed.find(o) != nil {
		j.data.Operation = "update"
	}
	if err := c.config.conflicts[o]; err != nil {
		j.withhold(unjudged, pipeline.Problems(err))
		return j.finish()
	}
	result, err := c.admit(ctx, o)
	if o.kind.GroupKind() == secretKind {
		j.mask = c.maskFor(o, result)
	}
	unknown := errors.Is(err, pipeline.ErrUnknownKind)
	switch crd := c.config.deniedKinds[o.kind.GroupKind()]; {
	case unknown && crd != nil:
		j.withhold(skipped, []pipeline.Problem{{Message: fmt.Sprintf("its CRD, at %s, is denied", crd.Position)}})
	case unknown && c.SkipUnknownKinds:
		j.withhold(skipped, pipeline.Problems(err))
	case unknown:
		j.withhold(unjudged, pipeline.Problems(err))
		j.entry.Detail = "give its CRD to --load, or use --skip-unknown-kinds"
	case err != nil:
		j.withhold(unjudged, pipeline.Problems(err))
	case result.Allowed() && c.config.absent[o]:
		j.withhold(unjudged, append([]pipeline.Problem{{Message: "the server would store it, but it cannot take effect"}}, c.config.refused[o]...))
	default:
		c.explain(j, result)
	}
	return j.finish()
}

func (c *checker) maskFor(secret *object, result *pipeline.Result) func(string) string {
	versions := []map[string]any{secret.Object().Object}
	if old := c.deployed.find(secret); old != nil {
		versions = append(versions, old.Object().Object)
	}
	if result != nil && result.Allowed() {
		versions = append(versions, result.Object().Object)
	}
	return maskOf(versions...)
}

// withhold says why the object gets no verdict.
func (j *judgement) withhold(verdict report.Verdict, problems []pipeline.Problem) {
	j.entry.Verdict = verdict
	var reasons []string
	for _, problem := range problems {
		f := report.Finding{Level: report.Error, Check: "unjudged", Message: j.reason(problem), At: j.object.place(problem.Position, "")}
		if verdict == skipped {
			f.Level, f.Check = report.Note, ""
		}
		j.entry.Findings, reasons = append(j.entry.Findings, f), append(reasons, f.Message)
	}
	j.data.Reason = strings.Join(reasons, "; ")
}

// reason leaves out the object's name, which the entry has.
func (j *judgement) reason(problem pipeline.Problem) string {
	return j.mask(report.WithFlags(strings.TrimPrefix(problem.Message, j.object.Kind+" "+j.object.Name+": ")))
}

func (c *checker) explain(j *judgement, result *pipeline.Result) {
	o := j.object
	j.entry.Verdict, j.data.Code, j.data.Namespace = admitted, result.Code(), ""
	// Only the server knows whether the kind has namespaces.
	if o.namespace != "" && strings.Contains(result.Subject(), " "+o.namespace+"/") {
		j.data.Namespace = o.namespace
	}
	if !result.Allowed() {
		j.entry.Verdict = denied
		j.addViolations(result)
	}
	for _, warning := range result.Warnings() {
		j.warn(j.mask(warning), o.Locate(warnedField(warning)))
	}
	if miss := c.deployed.nearMiss(o); miss != "" {
		j.warn(miss, o.Position)
	}
	if _, replaced := c.config.saved[o]; replaced && c.FieldValidation == metav1.FieldValidationStrict {
		// These are mistakes that the server overlooks, such as a misspelt keyword under items.
		for _, problem := range c.config.refused[o] {
			j.warn(j.reason(problem), o.place(problem.Position, ""))
		}
	}
	if c.Trace {
		steps := result.Trace()
		j.data.Trace, j.entry.Detail = traceData(steps), traceText(steps)
	}
	if c.Manifests && result.Allowed() {
		j.addManifest(result.Object().Object)
	}
}

func (j *judgement) addViolations(result *pipeline.Result) {
	violations := result.Violations()
	var meant map[string]string
	if slices.ContainsFunc(violations, func(v pipeline.Violation) bool { return v.Stage == pipeline.StagePrune }) {
		meant = suggestions(result.Trace())
	}
	for _, v := range violations {
		v.Value, v.Message = j.object.place(v.Value, v.Field), j.mask(v.Message)
		message := v.String()
		if name := meant[v.Field]; name != "" {
			message += fmt.Sprintf("; did you mean %q?", name)
		}
		if (v.Stage == pipeline.StageMutate || v.Stage == pipeline.StageValidate) && !strings.Contains(message, v.Source) {
			message = v.Source + ": " + message
		}
		if v.SetBy != "" {
			message += " (last set by " + v.SetBy + ")"
		}
		j.entry.Findings = append(j.entry.Findings, report.Finding{Level: report.Error, Check: string(v.Stage), Message: message, At: v.Value, Rule: v.Rule})
		j.data.Violations = append(j.data.Violations, violation{
			v.Stage, v.Source, v.Field, v.Message, v.Type, v.SetBy, report.Position(v.Value), report.Position(v.Rule),
		})
	}
}

// suggestions maps unknown fields to the names that were probably meant.
func suggestions(steps []pipeline.Step) map[string]string {
	meant := map[string]string{}
	for _, step := range steps {
		for _, change := range step.Changes {
			if change.Suggestion != "" {
				meant[change.Field] = change.Suggestion
			}
		}
	}
	return meant
}

// warnedField returns the field of a warning that is worded as the server's own are.
func warnedField(warning string) string {
	if field, ok := strings.CutPrefix(warning, "unknown field "); ok {
		return strings.Trim(field, `"`)
	}
	if field, _, ok := strings.Cut(warning, ": "); ok && !strings.Contains(field, " ") {
		return field
	}
	return ""
}

func (j *judgement) warn(message string, at pipeline.Position) {
	j.entry.Findings = append(j.entry.Findings, report.Finding{Level: report.Warning, Check: "warning", Message: message, At: at})
	j.data.Warnings = append(j.data.Warnings, message)
}

func (j *judgement) addManifest(saved map[string]any) {
	if j.object.kind.GroupKind() == secretKind {
		maskSecret(saved, j.mask)
	}
	var err error
	if j.entry.Manifest, err = yaml.Marshal(saved); err != nil {
		j.withhold(unjudged, pipeline.Problems(fmt.Errorf("writing the saved object as YAML: %w", err)))
	}
}

func (j *judgement) finish() report.Entry {
	name := j.data.Name
	if name == "" {
		if name = j.object.Object().GetGenerateName(); name != "" {
			name += "*"
		}
	}
	if j.data.Namespace != "" && name != "" {
		name = j.data.Namespace + "/" + name
	}
	j.entry.Subject = strings.TrimSpace(j.data.Kind + " " + name)
	if j.data.Operation == "update" {
		j.entry.Subject = "update of " + j.entry.Subject
	}
	j.data.Verdict = j.entry.Verdict.Word
	j.entry.At, j.entry.Data = j.object.Position, j.data
	return j.entry
}
