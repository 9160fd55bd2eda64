package report

import (
	"fmt"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

type summary struct {
	Config
	counts map[Verdict]int
	// errors counts the remarks that are errors.
	errors   int
	uncalled map[string]bool
	// notEnforced and notRendered count the entries with a caveat of that cause.
	notEnforced, notRendered int
	// older says that the cluster is older than the release that judged it.
	older string
	// disagreements counts the entries on whose verdict the releases differ.
	disagreements int
}

func (s summary) count(outcome Outcome) (n int) {
	for verdict, count := range s.counts {
		if verdict.Outcome == outcome {
			n += count
		}
	}
	return n
}

func (s summary) incomplete() bool { return s.errors+s.count(Unjudged) > 0 }

func (s *summary) addCaveats(caveats []pipeline.Caveat) {
	for _, caveat := range caveats {
		switch caveat.Cause {
		case pipeline.CauseUncalled:
			s.uncalled[caveat.Name] = true
		case check.CauseOlder:
			s.older = caveat.Message
		case check.CauseNotEnforced:
			s.notEnforced++
		case check.CauseNotRendered:
			s.notRendered++
		}
	}
}

// leftOut counts what the verdicts do not cover.
func (s summary) leftOut() string {
	var parts []string
	if len(s.uncalled) > 0 {
		parts = append(parts, spelling.Count(len(s.uncalled), "webhook")+" not called")
	}
	if s.notEnforced > 0 {
		parts = append(parts, fmt.Sprintf("%d not enforced", s.notEnforced))
	}
	if s.notRendered > 0 {
		parts = append(parts, fmt.Sprintf("%d not rendered", s.notRendered))
	}
	if s.older != "" {
		parts = append(parts, s.older)
	}
	return strings.Join(parts, "; ")
}

func (s summary) String() string {
	var parts []string
	total := 0
	for _, verdict := range s.Verdicts {
		if n := s.counts[verdict]; n > 0 {
			parts, total = append(parts, fmt.Sprintf("%d %s", n, verdict.Word)), total+n
		}
	}
	line := spelling.Count(total, s.Noun)
	if len(s.Releases) > 0 {
		line += " on " + strings.Join(s.Releases, ", ")
	}
	if total > 0 {
		line += ": " + strings.Join(parts, ", ")
	}
	if s.disagreements > 0 {
		line += fmt.Sprintf("; the releases disagree on %d", s.disagreements)
	}
	if left := s.leftOut(); left != "" {
		line += "; " + left
	}
	if s.errors > 0 {
		line += "; " + spelling.Count(s.errors, "error")
	}
	return line
}
