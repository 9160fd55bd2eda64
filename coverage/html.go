package coverage

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/admitsim/admitsim/internal/output/textsafe"
)

//go:embed page.html
var pageText string

var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageText)) })

// WriteHTML writes one page that shows the source of each CRD and policy, with the state
// of each rule in colour, as a sign and in words. It has no script and loads nothing.
// Other objects in the same files, which may be Secrets, are left out.
func (r *Report) WriteHTML(w io.Writer) error {
	p := page{Summary: r.summary()}
	owners, ids := groupBy(r.Rules, byOwner), map[string]string{}
	for i, rules := range groupBy(r.Rules, byFile) {
		ids[rules[0].File] = fmt.Sprintf("f%d", i+1)
		p.Files = append(p.Files, newPageFile(ids[rules[0].File], rules, r.listings[rules[0].File]))
	}
	for _, rules := range owners {
		p.Owners = append(p.Owners, pageOwner{tallyOf(rules), textsafe.Line(title(rules, owners)), anchor(ids[rules[0].File], rules[0].Line)})
	}
	return pageTemplate().Execute(w, p)
}

type page struct {
	Summary string
	Owners  []pageOwner
	Files   []pageFile
}

type pageOwner struct {
	Tally        tally
	Name, Anchor string
}

type pageFile struct {
	ID, Name string
	Tally    tally
	// Untested leads to the rules that refused nothing.
	Untested []pageNote
	// Unlisted are the rules that are on no line of Runs.
	Unlisted []pageNote
	Runs     []pageRun
}

// A pageRun is lines that follow each other. Those far from any rule are folded.
type pageRun struct {
	Folded bool
	Lines  []pageLine
}

type pageLine struct {
	Number, Indent int
	Anchor, Text   string
	State          State
	Notes          []pageNote
}

type pageNote struct {
	State                        State
	Line                         int
	Anchor, Subject, Description string
	Counts                       string
}

func anchor(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s-%d", file, line)
}

func newPageFile(id string, rules []Rule, source listing) pageFile {
	f := pageFile{ID: id, Name: textsafe.Line(rules[0].File), Tally: tallyOf(rules)}
	lines, byNumber := source.lines(), map[int]*pageLine{}
	for i := range lines {
		byNumber[lines[i].Number] = &lines[i]
	}
	for _, rule := range rules {
		note := pageNote{
			State: rule.State(), Line: rule.Line, Anchor: anchor(id, rule.Line), Counts: rule.counts(),
			Subject: textsafe.Line(rule.subject() + ": " + rule.Keyword), Description: textsafe.Line(rule.describe()),
		}
		first := byNumber[rule.Line]
		if first == nil {
			f.Unlisted = append(f.Unlisted, note)
			continue
		}
		if first.Anchor, first.Notes = note.Anchor, append(first.Notes, note); note.State != Refused {
			f.Untested = append(f.Untested, note)
		}
		for n := rule.Line; n <= rule.LastLine && byNumber[n] != nil; n++ {
			byNumber[n].State = worse(byNumber[n].State, note.State)
		}
	}
	f.Runs = fold(lines)
	return f
}

func (l listing) lines() []pageLine {
	var lines []pageLine
	for i, text := range strings.Split(l.text, "\n") {
		if slices.ContainsFunc(l.shown, func(s span) bool { return s.first <= i+1 && i+1 <= s.last }) {
			lines = append(lines, pageLine{Number: i + 1, Indent: len(text) - len(strings.TrimLeft(text, " ")), Text: textsafe.Block(text)})
		}
	}
	return lines
}

func worse(a, b State) State {
	order := []State{Refused, Passed, Unreached}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// fold hides the middle of each long stretch without a rule: mostly descriptions.
func fold(lines []pageLine) []pageRun {
	const context, shortestFold = 3, 8
	var runs []pageRun
	open, plain := 0, 0 // where the open run and the stretch without a rule start
	for i := 0; i <= len(lines); i++ {
		if i < len(lines) && lines[i].State == "" {
			continue
		}
		if from, to := plain+context, i-context; to-from >= shortestFold {
			runs, open = append(runs, pageRun{Lines: lines[open:from]}, pageRun{Folded: true, Lines: lines[from:to]}), to
		}
		plain = i + 1
	}
	return append(runs, pageRun{Lines: lines[open:]})
}

func (r Rule) counts() string {
	if r.Dead {
		return neverRun
	}
	var parts []string
	for _, count := range []struct {
		verb string
		n    int
	}{{"refused", r.Refused}, {"passed", r.Passed}, {"forgiven", r.Forgiven}} {
		if count.n > 0 {
			parts = append(parts, fmt.Sprintf("%s %d", count.verb, count.n))
		}
	}
	switch r.State() {
	case Unreached:
		return "never reached"
	case Passed:
		return "never refused: " + strings.Join(parts, ", ")
	}
	return strings.Join(parts, ", ")
}
