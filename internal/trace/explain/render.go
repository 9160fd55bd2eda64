package explain

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace"
)

// This file is the one place where steps become lines.

// ForPod introduces the steps that judged a workload's Pod.
const ForPod = "for the workload's Pod"

// Summary shows what each stage did. Of the routine steps it shows only those that the
// reader is looking for.
func (r *Report) Summary(sought func(Step) bool) string {
	return strings.Join(renderer{Report: r, sought: sought}.lines(r.Steps()), "\n")
}

// Everything shows every step, with those of a workload's Pod under a heading.
func (r *Report) Everything() string {
	all, steps := renderer{Report: r, complete: true, sought: func(Step) bool { return true }}, r.Steps()
	pod := slices.IndexFunc(steps, func(s Step) bool { return s.Pod })
	if pod < 0 {
		return strings.Join(all.lines(steps), "\n") + "\n"
	}
	return strings.Join(all.lines(steps[:pod]), "\n") + "\n" + ForPod + ":\n  " + strings.Join(all.lines(steps[pod:]), "\n  ") + "\n"
}

type renderer struct {
	*Report
	sought func(Step) bool
	// complete is set if nothing is to be left out or cut short.
	complete bool
}

func (r renderer) lines(steps []Step) []string {
	var lines []string
	for len(steps) > 0 {
		label, end := r.label(steps[0]), 1
		for end < len(steps) && r.label(steps[end]) == label {
			end++
		}
		texts := r.stage(steps[:end])
		if !r.complete {
			texts = Capped(texts, maxListed)
		}
		for _, text := range texts {
			lines = append(lines, fmt.Sprintf("%-9s %s", label, strings.ReplaceAll(text, "\n", "\n          ")))
		}
		steps = steps[end:]
	}
	return lines
}

func (r renderer) label(step Step) string {
	name := string(step.Stage)
	if step.Outcome == trace.Assumed {
		name = "assumed"
	}
	if step.Pod && !r.complete {
		return "pod " + name
	}
	return name
}

// stage returns the lines for steps of one stage.
func (r renderer) stage(steps []Step) []string {
	var lines []string
	rulesPassed := 0
	for i := 0; i < len(steps); i++ {
		step := steps[i]
		// The many plugins that let an object through share a line.
		for ; r.complete && isIdlePlugin(step) && i+1 < len(steps) && isIdlePlugin(steps[i+1]); i++ {
			step.Source += ", " + steps[i+1].Source
		}
		switch {
		case step.Stage == trace.CEL && step.Outcome == trace.Passed && r.sought(step):
			step.Detail += ": passed"
			lines = append(lines, r.step(step)...)
		case step.Stage == trace.CEL && step.Outcome == trace.Passed:
			rulesPassed++
		case step.Stage == trace.CEL && step.Outcome == trace.Skipped && r.prunedFor(step.Field):
			lines = append(lines, textsafe.Line(step.Field+": "+step.Detail+"; a field like it was pruned")+where(step.Position))
		case !step.Routine || r.sought(step):
			lines = append(lines, r.step(step)...)
		}
	}
	if rulesPassed == 1 {
		lines = append(lines, "1 rule passed")
	} else if rulesPassed > 1 {
		lines = append(lines, fmt.Sprintf("%d rules passed", rulesPassed))
	}
	return lines
}

func isIdlePlugin(s Step) bool {
	return s.Routine && s.Outcome == trace.Passed && (s.Stage == trace.Mutate || s.Stage == trace.Validate)
}

// prunedFor reports whether a misspelling of a field, or of one above it, was pruned.
func (r *Report) prunedFor(field string) bool {
	names := strings.Split(strings.ReplaceAll(field, "[*]", ""), ".")
	return slices.ContainsFunc(r.Pruned(), func(c Change) bool { return c.Suggestion != "" && slices.Contains(names, c.Suggestion) })
}

func (r renderer) step(step Step) []string {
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
	if r.complete { // a later line must not pass for one of the report around the trace
		detail = textsafe.Line(strings.Join(strings.Fields(step.Detail), " "))
	}

	var lines []string
	switch step.Outcome {
	case trace.Denied:
		var rules []manifest.Position
		for _, denial := range step.Denials[:min(len(step.Denials), maxExcerpts)] {
			rules = append(rules, r.Position(denial.Origin))
		}
		return []string{prefix + labelled("DENIED", detail) + where(rules...)}
	case trace.Changed:
		for _, c := range step.Changes {
			if r.complete || !r.isRoutine(step, c) {
				lines = append(lines, prefix+textsafe.Line(c.String()))
			}
		}
		if len(lines) > 0 && detail != "" && (r.complete || step.Reason == trace.Reinvoked || step.Reason == trace.Unordered) {
			lines[len(lines)-1] += " (" + detail + ")"
		}
		if len(lines) > 0 && r.complete {
			lines[len(lines)-1] += where(step.Position)
		}
		return lines
	case trace.Passed:
		outcome := "passed"
		if step.Stage == trace.Mutate {
			outcome = "changed nothing"
		}
		if step.Stage == trace.Mutate || step.Stage == trace.Validate || detail == "" {
			if r.complete {
				outcome = labelled(outcome, detail) + where(step.Position)
			}
			return []string{prefix + outcome}
		}
	case trace.NotReached:
		return []string{prefix + "not reached"}
	}
	return []string{prefix + detail + where(step.Position)}
}

// isRoutine reports whether a change happens to most requests: the server fills in the metadata,
// and drops the nulls and the blank status that a Go type writes.
func (r *Report) isRoutine(step Step, c Change) bool {
	if step.Stage == trace.Prepare {
		return c.Path[0].Key == "metadata" || c.Removed && IsBlank(c.Old)
	}
	isRefused := func(v Violation) bool { return v.Field == c.Path.String() }
	return step.Stage == trace.Prune && r.GoType != nil && c.Old == nil && !c.Unknown && !slices.ContainsFunc(r.Violations(), isRefused)
}

// IsBlank reports whether decoded JSON holds nothing but zero values.
func IsBlank(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(field any) bool { return !IsBlank(field) })
	case []any:
		return len(value) == 0
	}
	return value == nil || reflect.ValueOf(value).IsZero()
}

func labelled(outcome, detail string) string {
	if detail == "" {
		return outcome
	}
	return outcome + ": " + detail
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
