package coverage

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// WriteText writes the rules by file and line, those without a test first, and then the
// totals. It is for a person to read, and safe for a terminal. Its layout may change.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	owners := groupBy(r.Rules, byOwner)
	for _, state := range []State{Unreached, Passed, Refused} {
		var lines []string
		for _, rules := range owners {
			lines = append(lines, linesIn(state, rules)...)
		}
		if len(lines) > 0 {
			_, _ = fmt.Fprintf(out, "%s:\n  %s\n\n", headings[state], strings.Join(lines, "\n  "))
		}
	}
	if len(owners) > 1 {
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
		_, _ = fmt.Fprintln(table, "rules\tunreached\tpassed\trefused\tcoverage\t")
		for _, rules := range owners {
			t := tallyOf(rules)
			_, _ = fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%s\t  %s\n", t.Rules, t.Unreached, t.Passed, t.Refused, t.Percent(), textsafe.Line(title(rules, owners)))
		}
		_, _ = fmt.Fprintln(table)
		_ = table.Flush() // out keeps the error
	}
	_, _ = fmt.Fprintln(out, "coverage:", r.summary())
	return out.Flush()
}

const neverRun = "the server never runs it; admitsim lint says why"

var headings = map[State]string{Unreached: "Never reached", Passed: "Reached, but refused nothing", Refused: "Refused something"}

func (r *Report) summary() string {
	t := tallyOf(r.Rules)
	return fmt.Sprintf("%s (%d of %s refused something, in %s)", t.Percent(), t.Refused, spelling.Count(t.Rules, "rule"), spelling.Count(r.Requests, "request"))
}

// title names the owner of some rules, with its file if it has a namesake.
func title(rules []Rule, owners [][]Rule) string {
	for _, other := range owners {
		if other[0].owner() == rules[0].owner() && other[0].File != rules[0].File {
			return rules[0].owner() + " in " + rules[0].File
		}
	}
	return rules[0].owner()
}

// linesIn describes the rules of one owner that are in a state.
func linesIn(state State, rules []Rule) []string {
	if t := tallyOf(rules); state == Unreached && t.Unreached == t.Rules && t.Rules > 1 && !slices.ContainsFunc(rules, func(r Rule) bool { return r.Dead }) {
		return []string{textsafe.Line(fmt.Sprintf("%s: all %d rules of %s", rules[0].position(), t.Rules, rules[0].owner()))}
	}
	var lines []string
	for _, rule := range rules {
		if rule.State() != state {
			continue
		}
		line := rule.position() + ": " + rule.describe()
		if rule.Dead {
			line += " (" + neverRun + ")"
		}
		if rule.Forgiven > 0 && state == Passed {
			line += " (failed and was forgiven in " + spelling.Count(rule.Forgiven, "request") + ")"
		}
		lines = append(lines, textsafe.Line(line))
	}
	return lines
}

// describe says which rule this is, in one short line.
func (r Rule) describe() string {
	return r.subject() + ": " + r.Keyword + " " + spelling.Brief(r.Text, 100)
}

func (r Rule) subject() string {
	subject := r.Field
	switch {
	case r.Kind == Policy:
		return r.Source
	case subject == "":
		subject = "(root)"
	}
	if r.Line == 0 { // nothing else tells the versions apart
		return strings.Join(r.Versions, ", ") + " " + subject
	}
	return subject
}
