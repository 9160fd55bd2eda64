package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// Excerpts shows the lines of the request that were pruned or refused, with a caret under each.
func (r *Report) Excerpts() string {
	type note struct {
		at   manifest.Position
		text string
	}
	var notes []note
	for _, step := range r.Steps() {
		for _, c := range step.Changes {
			if c.Unknown && c.Position.Line > 0 && !step.Pod {
				text := "unknown field"
				if step.Outcome != trace.Denied {
					text += ", pruned"
				}
				if c.Suggestion != "" {
					text += fmt.Sprintf("; did you mean %q?", c.Suggestion)
				}
				notes = append(notes, note{c.Position, text})
			}
		}
	}
	for _, v := range r.Violations() {
		if v.Exact && v.Stage != trace.Prune {
			notes = append(notes, note{v.Value, v.Message})
		}
	}
	slices.SortStableFunc(notes, func(a, b note) int {
		return cmp.Or(strings.Compare(a.at.File, b.at.File), a.at.Line-b.at.Line, a.at.Column-b.at.Column)
	})

	var excerpts []string
	for _, n := range notes[:min(len(notes), maxExcerpts)] {
		line := r.Document.LineAt(n.at)
		column := 0
		if r.IsSecret() || line == secret.Masked || r.Mask(line) != line {
			line = secret.Masked
		} else {
			line, column = window(line, n.at.Column)
		}
		number := fmt.Sprint(n.at.Line)
		excerpts = append(excerpts, fmt.Sprintf("%s\n  %s | %s\n  %s | %s^ %s", textsafe.Line(n.at.String()), number, line,
			strings.Repeat(" ", len(number)), strings.Repeat(" ", column), textsafe.Line(n.text)))
	}
	return Paragraphs(excerpts...)
}

// window returns the part of a line around a column, made safe, and where the column is in it.
func window(line string, column int) (string, int) {
	runes := []rune(line)
	at := min(max(column-1, 0), len(runes))
	start, end := max(at-maxValue/2, 0), min(at+maxValue, len(runes))
	before, after := textsafe.Line(string(runes[start:at])), textsafe.Line(string(runes[at:end]))
	if start > 0 {
		before = "..." + before
	}
	if end < len(runes) {
		after += "..."
	}
	return before + after, utf8.RuneCountInString(before)
}
