package report

import (
	"fmt"
	"strings"

	"github.com/admitsim/admitsim/internal/output/spelling"
)

type summary struct {
	Config
	counts map[Verdict]int
	// errors counts the remarks that are errors.
	errors   int
	uncalled map[string]bool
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
	if len(s.uncalled) > 0 {
		line += "; " + spelling.Count(len(s.uncalled), "webhook") + " not called"
	}
	if s.errors > 0 {
		line += "; " + spelling.Count(s.errors, "error")
	}
	return line
}
