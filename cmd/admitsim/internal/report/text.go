package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A style is the parameter of a terminal's escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

var (
	outcomeStyles = map[Outcome]style{Passed: green, Failed: red, Unjudged: red, Skipped: yellow}
	levelStyles   = map[check.Level]style{check.Error: red, check.Warning: yellow, check.Note: faint}
)

type painter func(style, string) string

func plain(_ style, text string) string { return text }

func (s *stream) paint(with style, text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[0m"
}

// workflowCommand is what a CI runner obeys in a job's log, though it is plain text.
var workflowCommand = regexp.MustCompile(`(?m)^[\s\pZ]*::|##(vso)?\[`)

func (s *stream) printText(lines string) {
	if strings.Contains(lines, "::") || strings.Contains(lines, "##") {
		lines = workflowCommand.ReplaceAllStringFunc(lines, func(command string) string {
			return command[:len(command)-1] + `\` + command[len(command)-1:]
		})
	}
	s.print(lines)
}

// text is the format for a person.
type text struct {
	entries, remarks *stream
	quiet            bool
	brief            *brief
}

func (t text) entry(e Entry) error {
	if t.quiet {
		e.Findings = t.brief.withoutRepeats(e)
	}
	switch {
	case e.Kind != "" && t.brief.counts(e, t.quiet):
	case e.Verdict.Outcome == Unjudged:
		t.write(t.remarks, e)
	case !t.quiet || e.Verdict.Outcome != Passed || len(e.Findings) > 0:
		t.write(t.entries, e)
	}
	return nil
}

func (text) write(to *stream, e Entry) {
	head := to.paint(outcomeStyles[e.Verdict.Outcome], fmt.Sprintf("%-8s", e.Verdict.Word)) + "  " + textsafe.Line(e.Subject)
	if e.At.File != "" {
		head += " " + to.paint(faint, "("+lineOf(e.At)+")")
	}
	to.printText(head + "\n" + explain.Indent(body(e, to.paint)))
}

func (t text) remark(f check.Finding) {
	if !t.brief.countsRemark(f) {
		t.writeRemark(f)
	}
}

func (t text) writeRemark(f check.Finding) {
	t.remarks.printText(t.remarks.paint(levelStyles[f.Level], string(f.Level)+":") + " " + describe(f, t.remarks.paint))
}

func (t text) close(s summary) error {
	for _, f := range t.brief.closing() {
		t.writeRemark(f)
	}
	t.entries.print(t.entries.paint(bold, s.String()) + "\n")
	return nil
}

// body returns the lines under an entry's verdict.
func body(e Entry, paint painter) string {
	var lines strings.Builder
	for _, f := range e.Findings {
		if f.Level == check.Warning {
			lines.WriteString(paint(yellow, "warning:") + " ")
		}
		if f.Position == e.At {
			f.Position = pipeline.Position{}
		}
		lines.WriteString(describe(f, paint))
	}
	if e.Detail != "" {
		lines.WriteString(textsafe.Block(strings.TrimRight(e.Detail, "\n")) + "\n")
	}
	return lines.String()
}

// barred keeps the later lines of a message from passing for lines of the report.
// Those of the CEL compiler have a bar already.
var barred = strings.NewReplacer("\n | ", "\n  | ", "\n", "\n  | ")

// describe returns a finding's lines.
func describe(f check.Finding, paint painter) string {
	line := barred.Replace(textsafe.Block(strings.TrimSpace(f.Message)))
	if f.Position.File != "" {
		line = paint(bold, textsafe.Line(f.Position.String())+":") + " " + line
	}
	if f.Rule.Line > 0 {
		line += " " + paint(faint, "(rule at "+lineOf(f.Rule)+")")
	}
	return line + "\n"
}

func lineOf(p pipeline.Position) string {
	p.Column = 0
	return textsafe.Line(p.String())
}

// yamlFormat is the manifests on stdout, and the text on stderr.
type yamlFormat struct {
	text
	out       *stream
	separator string
}

func (y *yamlFormat) entry(e Entry) error {
	if e.Manifest != nil {
		y.out.print(y.separator + string(e.Manifest))
		y.separator = "---\n"
	}
	return y.text.entry(e)
}

// echoing repeats errors on stderr, for a format that is usually sent to a file.
type echoing struct {
	format
	stderr text
}

func (e echoing) entry(entry Entry) error {
	if entry.Verdict.Outcome == Unjudged {
		e.stderr.write(e.stderr.remarks, entry)
	}
	return e.format.entry(entry)
}

func (e echoing) remark(f check.Finding) {
	if f.Level == check.Error {
		e.stderr.writeRemark(f)
	}
	e.format.remark(f)
}

// remarksOnly goes with a command's own document.
type remarksOnly struct{ text }

func (r remarksOnly) remark(f check.Finding) { r.writeRemark(f) }

func (remarksOnly) entry(Entry) error { return nil }

func (remarksOnly) close(summary) error { return nil }
