package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/spelling"
)

// mostAlike is how many objects or errors the text shows for one reason. It counts the others.
const mostAlike = 3

// brief keeps the text for a whole repository short. The other formats have everything.
type brief struct {
	// tallies are in the order in which their reasons came up.
	tallies  []*tally
	byReason map[string]*tally
	skipped  tally
	said     map[string]bool
	repeats  int
}

// A tally is the objects that have no verdict for one reason, or the errors with one message.
type tally struct {
	reason  string
	shown   int
	leftOut map[string]int // by kind, or by file
	isError bool
}

func (t *tally) add(name string) {
	if t.leftOut == nil {
		t.leftOut = map[string]int{}
	}
	t.leftOut[name]++
}

// list returns the total, and the most frequent names with their counts.
func (t *tally) list() (total int, _ string) {
	names := slices.SortedFunc(maps.Keys(t.leftOut), func(a, b string) int { return cmp.Or(t.leftOut[b]-t.leftOut[a], cmp.Compare(a, b)) })
	for i, name := range names {
		if total += t.leftOut[name]; !t.isError {
			names[i] = fmt.Sprint(t.leftOut[name], " ", name)
		}
	}
	return total, spelling.Few(names)
}

func (b *brief) countsFor(reason, name string, isError bool) bool {
	t := b.byReason[reason]
	if t == nil {
		if t = (&tally{reason: reason, isError: isError}); b.byReason == nil {
			b.byReason = map[string]*tally{}
		}
		b.byReason[reason], b.tallies = t, append(b.tallies, t)
	}
	if t.shown < mostAlike {
		t.shown++
		return false
	}
	t.add(name)
	return true
}

// counts reports whether an object is counted, and so left out.
func (b *brief) counts(e Entry, quiet bool) bool {
	switch {
	case e.Verdict.Outcome == Skipped && quiet:
		b.skipped.add(e.Kind)
		return true
	case e.Verdict.Outcome == Unjudged && len(e.Findings) > 0:
		return b.countsFor(cmp.Or(e.Advice, e.Findings[0].Message), e.Kind, false)
	}
	return false
}

func (b *brief) countsRemark(f check.Finding) bool {
	return f.Level == check.Error && f.Position.File != "" && b.countsFor(f.Message, f.Position.File, true)
}

// withoutRepeats leaves out the warnings and the notes that an earlier entry has had.
func (b *brief) withoutRepeats(e Entry) []check.Finding {
	if e.Verdict.Outcome == Skipped {
		return e.Findings
	}
	if b.said == nil {
		b.said = map[string]bool{}
	}
	return slices.DeleteFunc(slices.Clone(e.Findings), func(f check.Finding) bool {
		repeated := f.Level != check.Error && b.said[f.Message]
		if b.said[f.Message] = true; repeated {
			b.repeats++
		}
		return repeated
	})
}

// closing says what was left out.
func (b *brief) closing() (remarks []check.Finding) {
	say := func(level check.Level, format string, args ...any) {
		remarks = append(remarks, check.Finding{Level: level, Message: fmt.Sprintf(format, args...)})
	}
	for _, t := range b.tallies {
		if total, names := t.list(); total > 0 && t.isError {
			say(check.Error, "%s, in %s: %s", spelling.Count(total, "more time"), names, t.reason)
		} else if total > 0 {
			say(check.Error, "no verdict for %s (%s): %s", spelling.Count(total, "more object"), names, t.reason)
		}
	}
	if total, names := b.skipped.list(); total > 0 {
		say(check.Note, "skipped %s; run without -q to see why", names)
	}
	if b.repeats > 0 {
		say(check.Note, "left out %s of the warnings and notes above; run without -q to see them", spelling.Count(b.repeats, "repeat"))
	}
	return remarks
}
