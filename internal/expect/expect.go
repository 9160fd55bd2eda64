// Package expect compares a Result with what a test wants, and words the difference.
// Packages pipelinetest and suite are its two faces, and document it for users.
package expect

import (
	"errors"
	"fmt"
	"slices"

	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// An Expectation is a verdict and what must hold beside it. It is immutable.
type Expectation struct {
	allowed bool
	// denials hold the matchers of each wanted violation.
	denials []denial
	// others are the matchers that are about the result as a whole.
	others   []Matcher
	mistakes []error
}

// Allowed wants the request to be admitted.
func Allowed(matchers ...Matcher) Expectation {
	return Expectation{allowed: true, others: slices.Clone(matchers), mistakes: misplaced(matchers, inAllowed)}
}

// Denied wants the request to be refused, with the one violation that the matchers describe.
func Denied(matchers ...Matcher) Expectation {
	e := Expectation{mistakes: misplaced(matchers, inDenied)}
	var wanted denial
	for i, m := range matchers {
		if m.once && slices.ContainsFunc(matchers[:i], func(earlier Matcher) bool { return earlier.name == m.name }) {
			e.mistakes = append(e.mistakes, fmt.Errorf("one Denied describes one violation, so it takes one %s; list several with All", m.name))
		}
		if m.violation != nil {
			wanted = append(wanted, m)
		} else {
			e.others = append(e.others, m)
		}
	}
	if len(e.mistakes) == 0 && !slices.ContainsFunc(matchers, func(m Matcher) bool { return m.reason }) {
		e.mistakes = append(e.mistakes, errors.New("a Denied needs a reason, or any error would pass: give it At, Containing, By, InStage, Code, Message or MessageContaining"))
	}
	e.denials = []denial{wanted}
	return e
}

// All wants everything that its parts want.
func All(parts ...Expectation) Expectation {
	var all Expectation
	for _, part := range parts {
		all.allowed = all.allowed || part.allowed
		all.denials = append(all.denials, part.denials...)
		all.others = append(all.others, part.others...)
		all.mistakes = append(all.mistakes, part.Mistake())
	}
	switch {
	case len(parts) == 0:
		all.mistakes = append(all.mistakes, errors.New("an All needs at least one Allowed or Denied"))
	case all.allowed && len(all.denials) > 0:
		all.mistakes = append(all.mistakes, errors.New("a request cannot be both Allowed and Denied"))
	}
	return all
}

// Mistake says why no result could meet the expectation, or why every one would.
func (e Expectation) Mistake() error {
	if err := errors.Join(e.mistakes...); err != nil || e.allowed || len(e.denials) > 0 {
		return err
	}
	return errors.New("nothing is wanted: say Allowed or Denied")
}

// Settings say what a check may do to golden files.
type Settings struct {
	// UpdateGolden writes golden files where they are missing or differ.
	UpdateGolden bool
	// Run, if set, has the other cases, and Case is what their messages call this one.
	Run  *Run
	Case string
}

// subject is the result that is being checked.
type subject struct {
	*pipeline.Result
	Settings
	report *explain.Report
}

// Check returns nil if the result is as wanted, and a *Failure if it is not. Any other
// error means that the two could not be compared.
func (e Expectation) Check(result *pipeline.Result, settings Settings) error {
	if err := e.Mistake(); err != nil {
		return err
	}
	if result == nil || explain.Of(result) == nil {
		return errors.New("there is no result to check; did Admit return an error?")
	}
	s := &subject{Result: result, Settings: settings, report: explain.Of(result)}
	switch {
	case e.allowed && !s.Allowed():
		return e.failure(s, "denied, but it should have been allowed", difference{want: []string{"allowed"}, got: s.violations()})
	case !e.allowed && s.Allowed():
		return e.failure(s, "allowed, but it should have been denied", difference{want: e.wantedDenial(), got: s.allowance()})
	}

	headline, differences := e.compareViolations(s)
	if e.allowed {
		headline, differences = "allowed, but not all of it was saved", append(e.comparePruned(s), e.compareStatus(s)...)
	}
	for _, m := range e.others {
		if m.result == nil {
			continue
		}
		got, err := m.result(s)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		if got == nil {
			continue
		}
		differences = append(differences, difference{want: []string{m.wanted(s)}, got: got})
		switch {
		case e.allowed:
			headline = "allowed, but not as wanted"
		case headline == "" && m.reason:
			headline = wrongReason
		case headline == "":
			headline = "denied for the reason wanted, but the rest is not as wanted"
		}
	}
	if len(differences) == 0 {
		return nil
	}
	return e.failure(s, headline, differences...)
}

// comparePruned fails an admitted request that lost a field which nobody listed.
func (e Expectation) comparePruned(s *subject) []difference {
	var lost []string
	for _, field := range s.Pruned() {
		if !slices.ContainsFunc(e.others, func(m Matcher) bool { return m.name == namePruned && s.isPruned(m.argument, field) }) {
			lost = append(lost, field+" was pruned")
		}
	}
	if len(lost) == 0 {
		return nil
	}
	return []difference{{want: []string{"no field pruned, unless it is listed as pruned"}, got: lost}}
}

func (e Expectation) has(name string) bool {
	return slices.ContainsFunc(e.others, func(m Matcher) bool { return m.name == name })
}
