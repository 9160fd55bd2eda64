package explain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/output/textsafe"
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
	for _, caveat := range r.Caveats() {
		reasons = append(reasons, "note: "+textsafe.Line(caveat.Text))
	}
	head := textsafe.Line(r.Subject()) + ": " + verdict
	if len(reasons) > 0 {
		head += "\n" + Indent(strings.Join(Capped(reasons, maxListed), "\n"))
	}
	return Paragraphs(head, Indent(r.Excerpts()), Indent(r.Summary(func(Step) bool { return false })))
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
