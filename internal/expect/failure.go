package expect

import (
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

const (
	maxLines = 20
	// maxBystanders is how many webhooks and policies for other requests a failure lists unasked.
	maxBystanders = 5
)

// A Failure is a result that is not as wanted. Its texts are safe to print.
type Failure struct {
	// Headline is one line, and Body the paragraphs that explain it.
	Headline, Body string
}

func (f *Failure) Error() string { return f.Headline + "\n" + explain.Indent(f.Body) }

// A difference is what was wanted, what came instead, and what came beside it.
type difference struct{ want, got, also []string }

func (e Expectation) failure(s *subject, headline string, differences ...difference) *Failure {
	var lines []string
	add := func(label string, texts []string) {
		for _, text := range explain.Capped(texts, maxLines) {
			lines = append(lines, label+textsafe.Line(s.report.Mask(text)))
			label = "      "
		}
	}
	for _, d := range differences {
		add("want: ", d.want)
		add("got:  ", d.got)
		add("also: ", d.also)
	}
	for _, note := range slices.Concat(e.otherCase(s), e.omissions(s)) {
		add("note: ", []string{note})
	}
	add("note: ", e.unknownSources(s))
	if missed := s.report.MissedMutations(); len(missed) > 0 {
		add("note: ", append([]string{"no mutator saw the old object. With pipeline.Created(old), or created in a suite, it would have had:"}, missed...))
	}
	for _, caveat := range s.report.Caveats() {
		add("note: ", []string{caveat.Text})
	}
	return &Failure{
		Headline: textsafe.Line(s.report.Subject()) + ": " + headline,
		Body:     explain.Paragraphs(strings.Join(lines, "\n"), s.sent(), s.report.Excerpts(), s.report.Summary(e.suspects(s))),
	}
}

// unknownSources points out a name in By that no violation could have had.
func (e Expectation) unknownSources(s *subject) []string {
	var notes []string
	for _, name := range e.arguments(nameBy) {
		if _, _, err := s.runsOf(name); err != nil {
			notes = append(notes, err.Error())
		}
	}
	return notes
}

// suspects picks, among the routine steps, those that may have been meant to refuse
// the request: the rules at the wanted fields, and admission that did not match it.
func (e Expectation) suspects(s *subject) func(explain.Step) bool {
	fields, names := e.arguments(nameAt), e.arguments(nameBy)
	letIn := !e.allowed && s.Allowed()
	bystanders := 0
	for _, step := range s.report.Steps() {
		if step.Routine && step.Outcome == trace.Skipped && step.Stage != trace.CEL {
			bystanders++
		}
	}
	return func(step explain.Step) bool {
		switch {
		case step.Stage == trace.CEL:
			return letIn && slices.ContainsFunc(fields, func(field string) bool { return s.isAt(field, step.Field) })
		case len(names) > 0:
			return slices.Contains(names, step.Source)
		}
		return letIn && step.Outcome == trace.Skipped && bystanders <= maxBystanders
	}
}

func (s *subject) violations() []string {
	var lines []string
	for _, v := range s.report.Violations() {
		lines = append(lines, s.report.Describe(v))
	}
	return lines
}

func (s *subject) warnings() []string {
	var lines []string
	for _, text := range s.Warnings() {
		lines = append(lines, "warning: "+text)
	}
	return lines
}

func (s *subject) allowance() []string { return append([]string{"allowed"}, s.warnings()...) }

// quoted leaves the text as it is, so that a Secret's value in it can still be masked.
func quoted(text string) string { return `"` + text + `"` }
