package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

var (
	githubCommands = map[check.Level]string{check.Error: "error", check.Warning: "warning", check.Note: "notice"}
	githubData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes the workflow commands that annotate a pull request. Users' text
// appears only inside them, escaped, so it can never start one.
type github struct{ out *stream }

func (g github) entry(e Entry) error {
	for _, f := range e.standalone() {
		g.annotate(f, "admitsim: "+e.Verdict.Word)
	}
	return nil
}

func (g github) remark(f check.Finding) { g.annotate(f, "admitsim") }

func (g github) annotate(f check.Finding, title string) {
	properties := ""
	if f.Position.File != "" {
		properties = "file=" + githubProperty.Replace(textsafe.Block(filepath.ToSlash(filepath.Clean(f.Position.File)))) + ","
	}
	if f.Position.Line > 0 {
		properties += fmt.Sprintf("line=%d,col=%d,", f.Position.Line, max(f.Position.Column, 1))
	}
	message := textsafe.Block(f.Message)
	if f.Rule.Line > 0 {
		message += " (rule at " + lineOf(f.Rule) + ")"
	}
	g.out.print(fmt.Sprintf("::%s %stitle=%s::%s\n", githubCommands[f.Level], properties, githubProperty.Replace(title), githubData.Replace(message)))
}

func (g github) close(s summary) error {
	g.out.print(s.String() + "\n")
	return nil
}
