package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

type junitSuites struct {
	XMLName  xml.Name   `xml:"testsuites"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Suite    junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Remarks  string      `xml:"system-err,omitempty"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Skipped *junitReason `xml:"skipped"`
	Error   *junitReason `xml:"error"`
	Failure *junitReason `xml:"failure"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitReason struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// junit holds the cases until the end, because their counts come first.
type junit struct {
	out     *stream
	cases   []junitCase
	remarks []byte
	// named counts the cases that wanted each name.
	named map[string]int
}

// add numbers a case whose name is taken, since readers keep only the first of a name.
func (j *junit) add(c junitCase) {
	if j.named == nil {
		j.named = map[string]int{}
	}
	for j.named[c.Name]++; j.named[c.Name] > 1; j.named[c.Name]++ {
		c.Name = fmt.Sprintf("%s (%d)", c.Name, j.named[c.Name])
	}
	j.cases = append(j.cases, c)
}

func (j *junit) entry(e Entry) error {
	c := junitCase{Name: textsafe.Line(e.Subject), Class: cmp.Or(textsafe.Line(e.At.File), "admitsim")}
	reason := &junitReason{Message: e.Verdict.Word, Type: e.Verdict.Word, Text: body(e, plain)}
	if i := slices.IndexFunc(e.Findings, func(f check.Finding) bool { return f.Level != check.Warning }); i >= 0 {
		reason.Message = textsafe.Line(e.Findings[i].Message)
	}
	switch e.Verdict.Outcome {
	case Passed:
		c.Output = reason.Text
	case Failed:
		c.Failure = reason
	case Unjudged:
		c.Error = reason
	case Skipped:
		c.Skipped = &junitReason{Message: reason.Message}
	}
	j.add(c)
	return nil
}

// remark makes a case of an error, or a reader of the file would see a clean run.
func (j *junit) remark(f check.Finding) {
	if f.Level != check.Error {
		j.remarks = append(j.remarks, string(f.Level)+": "+describe(f, plain)...)
		return
	}
	j.add(junitCase{
		Name: cmp.Or(lineOf(f.Position), "admitsim"), Class: cmp.Or(textsafe.Line(f.Position.File), "admitsim"),
		Error: &junitReason{Message: textsafe.Line(f.Message), Type: string(check.Error), Text: describe(f, plain)},
	})
}

func (j *junit) close(s summary) error {
	suite := junitSuite{
		Name: "admitsim " + s.Command, Cases: j.cases, Remarks: string(j.remarks),
		Tests: len(j.cases), Failures: s.count(Failed), Errors: s.count(Unjudged) + s.errors, Skipped: s.count(Skipped),
	}
	data, err := xml.MarshalIndent(junitSuites{Tests: suite.Tests, Failures: suite.Failures, Errors: suite.Errors, Suite: suite}, "", "  ")
	j.out.print(xml.Header + string(data) + "\n")
	return err
}
