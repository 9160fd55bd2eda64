package generate

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// A Result is a suite, and what it leaves untested.
type Result struct {
	// YAML is the suite. It is nil if nothing needed a case, or if rules did and none got one.
	YAML []byte
	// Broken are the rules that a case breaks.
	Broken []coverage.Rule
	// Gaps are the rules that needed a case, and have none.
	Gaps []Gap

	// alreadyCovered counts the rules that needed no case, because of [Options.Covered].
	cases, alreadyCovered int
	// standard counts the rules of metav1.Condition.
	standard int
	// undecided describes the conditions of rules among Broken that have an edit which no case would notice.
	undecided []string
	// noLastValue describes the bounds among Broken for which no valid object with the last value was found.
	noLastValue []string
}

// A Gap is a rule with no case.
type Gap struct {
	Rule   coverage.Rule
	Reason Reason
	// Detail is for a person to read, and may be empty. Its wording may change.
	Detail string
	// With are the rules that it was seen to fail with, for FailsWithOthers. A check of the
	// server's own is no rule, and is in Detail.
	With []coverage.Rule
}

// A Reason is why a rule has no case.
type Reason string

const (
	// NeverFails means that the rule is proved to refuse nothing that the rest of its schema admits.
	NeverFails Reason = "never-fails"
	// FailsWithOthers means that each object which was found to break the rule breaks another too.
	FailsWithOthers Reason = "fails-with-others"
	// NotFound means that the search gave up.
	NotFound Reason = "not-found"
)

func (r *Result) count(v *version, t *task) {
	if t.isStandard {
		r.standard++
		return
	}
	if !t.breaking.isKept() {
		t.gap.Rule = t.rule
		for _, written := range t.alongside {
			if rule, ok := v.rules[written]; ok {
				t.gap.With = append(t.gap.With, rule)
			}
		}
		r.Gaps = append(r.Gaps, t.gap)
		return
	}
	if r.Broken = append(r.Broken, t.rule); t.isBound && !t.meeting.isKept() {
		r.noLastValue = append(r.noLastValue, t.rule.String())
	}
	if len(t.undecided) > 0 {
		r.undecided = append(r.undecided, t.rule.String())
	}
	for _, condition := range t.undecided {
		r.undecided = append(r.undecided, "    "+textsafe.Line(spelling.Brief(condition, longestMessage)))
	}
}

// WriteText writes the rules with no case, and then the totals. It is for a person to read, and
// safe for a terminal. Its layout may change.
func (r *Result) WriteText(w io.Writer) error {
	var text strings.Builder
	section := func(heading string, lines []string) {
		if len(lines) > 0 {
			text.WriteString(heading + ":\n  " + strings.Join(lines, "\n  ") + "\n\n")
		}
	}
	gaps := map[Reason][]string{}
	for _, g := range r.Gaps {
		gaps[g.Reason] = append(gaps[g.Reason], g.Rule.String())
		if g.Detail != "" {
			gaps[g.Reason] = append(gaps[g.Reason], "    "+textsafe.Line(g.Detail))
		}
		for _, other := range g.With {
			gaps[g.Reason] = append(gaps[g.Reason], "    with "+other.String())
		}
	}
	section("Conditions that may be redundant, since no case was found for some edit of them", r.undecided)
	section("Bounds that have a case, but none for the last value that they allow", r.noLastValue)
	section("Not found", gaps[NotFound])
	section("Fails only together with another, as far as the search went", gaps[FailsWithOthers])
	section("Can never fail", gaps[NeverFails])

	cel := func(rules []coverage.Rule) int {
		return len(slices.DeleteFunc(slices.Clone(rules), func(rule coverage.Rule) bool { return rule.Kind != coverage.CEL }))
	}
	wanted := slices.Clone(r.Broken)
	for _, g := range r.Gaps {
		wanted = append(wanted, g.Rule)
	}
	fmt.Fprintf(&text, "%s, for %d of %s and %d of %s", spelling.Count(r.cases, "case"),
		len(r.Broken)-cel(r.Broken), spelling.Count(len(wanted)-cel(wanted), "schema rule"), cel(r.Broken), spelling.Count(cel(wanted), "CEL rule"))
	if r.alreadyCovered > 0 {
		fmt.Fprintf(&text, "; %d more had a test already", r.alreadyCovered)
	}
	if r.standard > 0 {
		fmt.Fprintf(&text, "; %d more are those of the standard Condition", r.standard)
	}
	_, err := io.WriteString(w, text.String()+"\n")
	return err
}
