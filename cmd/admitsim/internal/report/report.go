// Package report writes what a command found, in each of the output formats.
//
// A command adds entries in order, and closes the report. Everything in an entry
// may be a user's text: each format keeps it from being taken for anything else.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// The formats, as --output names them.
const (
	Text   = "text"
	YAML   = "yaml"
	JSON   = "json"
	JUnit  = "junit"
	SARIF  = "sarif"
	GitHub = "github"
)

// An Outcome is what an entry means for the exit code.
type Outcome int

// The outcomes.
const (
	Passed Outcome = iota
	Failed
	Unjudged
	Skipped
)

// A Verdict is an outcome in a command's own words.
type Verdict struct {
	Word    string
	Outcome Outcome
}

// An Entry is one object, case or change that was judged.
type Entry struct {
	Verdict  Verdict
	Subject  string
	At       pipeline.Position
	Findings []check.Finding
	// Kind and Advice are set for an object, so that the text can count those that it leaves out.
	Kind, Advice string
	// Detail is more lines for a person to read.
	Detail string
	// Caveats are for the summary, which counts what was not called, enforced or rendered.
	Caveats []pipeline.Caveat
	// Data is marshalled as the entry of the JSON format.
	Data any
	// Manifest is the entry's document in the YAML format, if it has one.
	Manifest []byte
}

// standalone returns the findings for a format that shows each away from its entry.
func (e Entry) standalone() []check.Finding {
	findings := slices.Clone(e.Findings)
	for i := range findings {
		f := &findings[i]
		f.Message = e.Subject + ": " + f.Message
		if f.Position.File == "" {
			f.Position = e.At
		}
		if i == len(findings)-1 && e.Detail != "" {
			f.Message += "\n" + strings.TrimRight(e.Detail, "\n")
		}
	}
	return findings
}

// Config describes a report.
type Config struct {
	Format string
	// Command and Version are those of admitsim.
	Command, Version string
	// Noun is what an entry is, in the singular.
	Noun string
	// Verdicts are all that the command gives, in the order of the summary.
	Verdicts []Verdict
	// Quiet leaves out of the text the entries that have nothing to say.
	Quiet bool
	// OwnDocument says that the text and the JSON are given to Document, and not made of entries.
	OwnDocument bool
	// Releases are those of a report that Merge makes, from the oldest to the newest.
	Releases []string
	// Transcribe writes a Transcript in place of the format, for the process that merges.
	Transcribe     bool
	Stdout, Stderr io.Writer
}

// format writes to a console, which remembers a write that failed.
type format interface {
	entry(Entry) error
	remark(check.Finding)
	close(summary) error
}

// A Report is a command's output. It is not safe for concurrent use.
type Report struct {
	console *console
	format  format
	summary summary
}

// New starts a report, which must be closed.
func New(config Config) *Report {
	c := newConsole(config.Stdout, config.Stderr)
	r := &Report{console: c, summary: summary{Config: config, counts: map[Verdict]int{}, uncalled: map[string]bool{}}}
	onStderr := text{entries: c.stderr, remarks: c.stderr, quiet: config.Quiet, brief: &brief{}}
	if config.Transcribe {
		r.format = &transcriber{out: c.stdout}
		return r
	}
	if config.OwnDocument && (config.Format == Text || config.Format == JSON) {
		r.format = remarksOnly{onStderr}
		return r
	}
	switch config.Format {
	case YAML:
		r.format = &yamlFormat{text: onStderr, out: c.stdout}
	case JSON:
		r.format = echoing{newJSON(c.stdout, config), onStderr}
	case JUnit:
		r.format = echoing{&junit{out: c.stdout}, onStderr}
	case SARIF:
		r.format = echoing{&sarif{out: c.stdout}, onStderr}
	case GitHub:
		r.format = github{c.stdout}
	default:
		r.format = text{entries: c.stdout, remarks: c.stderr, quiet: config.Quiet, brief: &brief{}}
	}
	return r
}

// Expect shows progress towards total entries, on a terminal, if the run turns out long.
func (r *Report) Expect(total int) { r.console.showProgress(total, r.summary.Noun+"s") }

// Add writes an entry. After an error there is no use in going on.
func (r *Report) Add(e Entry) error {
	r.summary.counts[e.Verdict]++
	r.summary.addCaveats(e.Caveats)
	if err := r.format.entry(e); err != nil {
		return err
	}
	return r.console.advance()
}

// Remark writes a finding that belongs to no entry. An error makes the exit code 2.
func (r *Report) Remark(f check.Finding) {
	if f.Level == check.Error {
		r.summary.errors++
	}
	r.format.remark(f)
}

// Document writes the text or the data of a command that has OwnDocument, if the format is one of those.
func (r *Report) Document(text string, data any) error {
	switch r.summary.Format {
	case Text:
		r.console.stdout.printText(textsafe.Block(strings.TrimRight(text, "\n")) + "\n")
	case JSON:
		encoded, err := textsafe.JSON(data, "")
		if err != nil {
			return err
		}
		r.console.stdout.print(encoded + "\n")
	}
	return nil
}

// Aside writes text for a person: on stdout in the text format, and else on stderr.
func (r *Report) Aside(text string) {
	if t, ok := r.format.(*transcriber); ok {
		t.Asides = append(t.Asides, text)
		return
	}
	to := r.console.stderr
	if r.summary.Format == Text {
		to = r.console.stdout
	}
	to.printText("\n" + explain.Indent(textsafe.Block(strings.TrimRight(text, "\n"))) + "\n\n")
}

// Notef remarks on how the run went.
func (r *Report) Notef(format string, args ...any) {
	r.Remark(check.Finding{Level: check.Note, Message: fmt.Sprintf(format, args...)})
}

// Fail remarks on each problem in err, which may be nil.
func (r *Report) Fail(err error) {
	for _, problem := range pipeline.Problems(err) {
		r.Remark(check.Finding{Level: check.Error, Topic: "input", Message: problem.Message, Position: problem.Position})
	}
}

// Close writes the summary and returns the exit code: 2 if something could not be
// judged, or else 1 if something failed.
func (r *Report) Close() (int, error) {
	r.console.stopProgress()
	if s := r.summary; s.leftOut() != "" && !s.Transcribe && (s.Format == JUnit || s.Format == SARIF) { // which have no summary
		r.Notef("%s", s)
	}
	if err := r.format.close(r.summary); err != nil {
		return 2, err
	}
	switch err := r.console.flush(); {
	case err != nil || r.summary.incomplete():
		return 2, err
	case r.summary.count(Failed) > 0:
		return 1, nil
	}
	return 0, nil
}
