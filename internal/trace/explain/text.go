package explain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace"
)

// The text is for a person, so its lists are capped. Trace and Violations are not.
const (
	maxListed   = 20
	maxExcerpts = 10
	maxValue    = 120
)

// String is the verdict, its reasons and its explanation.
func (r *Report) String() string {
	verdict := "allowed"
	if !r.Allowed() {
		verdict = fmt.Sprintf("denied (%d)", r.Status().Code)
	}
	var reasons []string
	for _, v := range r.Violations() {
		reasons = append(reasons, r.Describe(v))
	}
	for _, text := range r.Warnings() {
		reasons = append(reasons, "warning: "+textsafe.Line(r.Mask(text)))
	}
	head := textsafe.Line(r.Subject()) + ": " + verdict
	if len(reasons) > 0 {
		head += "\n" + Indent(strings.Join(Capped(reasons, maxListed), "\n"))
	}
	return Paragraphs(head, Indent(r.Excerpts()), Indent(r.Stages()))
}

// Describe returns a violation on one line that is safe to print.
func (r *Report) Describe(v Violation) string {
	text := v.String()
	if v.SetBy != "" {
		text += " (last set by " + v.SetBy + ")"
	}
	return textsafe.Line(text)
}

// Paragraphs joins the texts that are not empty, with a blank line between.
func Paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

// Indent moves text four columns to the right.
func Indent(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = "    " + line
		}
	}
	return strings.Join(lines, "\n")
}

// Capped cuts a list of lines short, and says so.
func Capped(lines []string, limit int) []string {
	if len(lines) <= limit {
		return lines
	}
	return append(lines[:limit:limit], fmt.Sprintf("... and %d more", len(lines)-limit))
}

// Stages shows what each stage did, leaving out what is routine.
func (r *Report) Stages() string { return r.StagesWith(func(Step) bool { return false }) }

// StagesWith is Stages, but also shows the routine steps that the reader is looking for.
func (r *Report) StagesWith(sought func(Step) bool) string {
	var lines []string
	steps := r.Steps()
	for len(steps) > 0 {
		end := 1
		for end < len(steps) && label(steps[end]) == label(steps[0]) {
			end++
		}
		for _, text := range Capped(r.summarize(steps[:end], sought), maxListed) {
			lines = append(lines, fmt.Sprintf("%-9s %s", label(steps[0]), strings.ReplaceAll(text, "\n", "\n          ")))
		}
		steps = steps[end:]
	}
	return strings.Join(lines, "\n")
}

func label(step Step) string {
	name := string(step.Stage)
	if step.Outcome == trace.Assumed {
		name = "assumed"
	}
	if step.Pod {
		return "pod " + name
	}
	return name
}

// summarize returns the lines for steps of one stage.
func (r *Report) summarize(steps []Step, sought func(Step) bool) []string {
	var lines []string
	rulesPassed := 0
	for _, step := range steps {
		switch {
		case step.Stage == trace.CEL && step.Outcome == trace.Passed && sought(step):
			step.Detail += ": passed"
			lines = append(lines, r.describeStep(step)...)
		case step.Stage == trace.CEL && step.Outcome == trace.Passed:
			rulesPassed++
		case step.Stage == trace.CEL && step.Outcome == trace.Skipped && r.prunedFor(step.Field):
			lines = append(lines, textsafe.Line(step.Field+": "+step.Detail+"; a field like it was pruned")+where(step.Position))
		case !step.Routine || sought(step):
			lines = append(lines, r.describeStep(step)...)
		}
	}
	if rulesPassed == 1 {
		lines = append(lines, "1 rule passed")
	} else if rulesPassed > 1 {
		lines = append(lines, fmt.Sprintf("%d rules passed", rulesPassed))
	}
	return lines
}

// prunedFor reports whether a misspelling of a field, or of one above it, was pruned.
func (r *Report) prunedFor(field string) bool {
	names := strings.Split(strings.ReplaceAll(field, "[*]", ""), ".")
	return slices.ContainsFunc(r.Pruned(), func(c Change) bool { return c.Suggestion != "" && slices.Contains(names, c.Suggestion) })
}

func (r *Report) describeStep(step Step) []string {
	prefix := ""
	switch {
	case step.Stage == trace.OpenAPI || step.Stage == trace.CEL:
		if step.Field != "" {
			prefix = step.Field + ": "
		}
	case step.Source != "" && step.Stage != trace.Authorize:
		prefix = step.Source + ": "
	}
	prefix = textsafe.Line(prefix)
	detail := textsafe.Block(strings.TrimSpace(step.Detail))

	var lines []string
	switch step.Outcome {
	case trace.Denied:
		text := prefix + "DENIED"
		if detail != "" {
			text += ": " + detail
		}
		var rules []manifest.Position
		for _, denial := range step.Denials[:min(len(step.Denials), maxExcerpts)] {
			rules = append(rules, r.Position(denial.Origin))
		}
		return []string{text + where(rules...)}
	case trace.Changed:
		for _, c := range step.Changes {
			if step.Stage != trace.Prepare || c.Path[0].Key != "metadata" {
				lines = append(lines, prefix+textsafe.Line(c.String()))
			}
		}
		if len(lines) > 0 && (strings.Contains(detail, "reinvoked") || strings.Contains(detail, ";")) {
			lines[len(lines)-1] += " (" + detail + ")"
		}
		return lines
	case trace.Passed:
		if step.Stage == trace.Mutate {
			return []string{prefix + "changed nothing"}
		}
		if step.Stage == trace.Validate || detail == "" {
			return []string{prefix + "passed"}
		}
	case trace.NotReached:
		return []string{prefix + "not reached"}
	}
	return []string{prefix + detail + where(step.Position)}
}

// where returns the distinct lines among positions, in brackets.
func where(positions ...manifest.Position) string {
	var places []string
	for _, p := range positions {
		if p.Column = 0; p.Line > 0 && !slices.Contains(places, p.String()) {
			places = append(places, p.String())
		}
	}
	if len(places) == 0 {
		return ""
	}
	return " (" + textsafe.Line(strings.Join(places, ", ")) + ")"
}

// String returns the change as the trace shows it.
func (c Change) String() string {
	switch {
	case !c.Removed:
		return c.Path.String() + " = " + Value(c.New)
	case c.Old == nil && !c.Unknown:
		return "removed " + c.Path.String() + ", which was null"
	case c.Suggestion != "" && c.Position.Line == 0: // no excerpt will say it
		return fmt.Sprintf("removed %s; did you mean %q?", c.Path, c.Suggestion)
	}
	return "removed " + c.Path.String()
}

// Value returns decoded JSON as JSON, cut to fit a line.
func Value(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	runes := []rune(strings.TrimSpace(text.String()))
	if len(runes) > maxValue {
		return string(runes[:maxValue]) + "..."
	}
	return string(runes)
}
