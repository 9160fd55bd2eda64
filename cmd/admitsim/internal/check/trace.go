package check

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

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

func traceData(steps []pipeline.Step) []step {
	data := make([]step, len(steps))
	for i, s := range steps {
		data[i] = step{Stage: s.Stage, Source: s.Source, Outcome: s.Outcome, Field: s.Field, Detail: s.Detail, Position: report.Position(s.Position)}
		for _, c := range s.Changes {
			data[i].Changes = append(data[i].Changes, change{c.Field, c.Old, c.New, c.Removed})
		}
	}
	return data
}

// podDetail starts the detail of each step that judged a workload's Pod.
const podDetail = "for the workload's Pod"

// traceText puts the steps for a workload's Pod under a heading of their own.
func traceText(steps []pipeline.Step) string {
	var own, pod []pipeline.Step
	for _, s := range steps {
		if detail, ok := strings.CutPrefix(s.Detail, podDetail); ok {
			s.Detail = strings.TrimPrefix(detail, ": ")
			pod = append(pod, s)
		} else {
			own = append(own, s)
		}
	}
	if len(pod) == 0 {
		return stages(own, "")
	}
	return stages(own, "") + podDetail + ":\n" + stages(pod, "  ")
}

// stages gives each step a line, but for a run of steps that let the object through, which share one.
func stages(steps []pipeline.Step, indent string) string {
	var lines strings.Builder
	for len(steps) > 0 {
		first, end := steps[0], 1
		for uneventful(first) && end < len(steps) && uneventful(steps[end]) && steps[end].Stage == first.Stage && steps[end].Detail == first.Detail {
			end++
		}
		for _, line := range describe(steps[:end]) {
			fmt.Fprintf(&lines, "%s%-9s %s\n", indent, first.Stage, textsafe.Line(line))
		}
		steps = steps[end:]
	}
	return lines.String()
}

func uneventful(s pipeline.Step) bool { return s.Outcome == pipeline.Passed && s.Position.Line == 0 }

// describe returns the lines of steps that differ in their source alone.
func describe(steps []pipeline.Step) []string {
	s := steps[0]
	var names []string
	for _, each := range steps {
		if each.Field != "" {
			names = append(names, each.Field)
		} else if each.Source != "" {
			names = append(names, each.Source)
		}
	}
	prefix := ""
	if len(names) > 0 {
		prefix = strings.Join(names, ", ") + ": "
	}
	var lines []string
	if len(s.Changes) == 0 || s.Detail != "" || s.Outcome != pipeline.Changed {
		line := prefix + string(s.Outcome)
		switch detail := strings.Join(strings.Fields(s.Detail), " "); {
		case s.Outcome == pipeline.Skipped && strings.Contains(detail, "not run"):
			line = prefix + detail
		case detail != "":
			line += ": " + detail
		}
		if s.Position.Line > 0 {
			line += fmt.Sprintf(" (%s:%d)", s.Position.File, s.Position.Line)
		}
		lines = append(lines, line)
	}
	for _, c := range s.Changes {
		if c.Removed {
			lines = append(lines, prefix+"removed "+c.Field)
		} else {
			lines = append(lines, prefix+c.Field+" = "+abridge(c.New))
		}
	}
	return lines
}

const longestValue = 120

func abridge(value any) string {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON
	runes := []rune(strings.TrimSpace(encoded.String()))
	if len(runes) > longestValue {
		return string(runes[:longestValue]) + "..."
	}
	return string(runes)
}
