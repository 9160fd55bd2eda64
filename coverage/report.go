package coverage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/pipeline"
)

// A Report is what a [Recorder] had counted at one moment.
type Report struct {
	// Requests is the number of writes that got a verdict.
	Requests int
	// Rules are in the order of their files and lines.
	Rules []Rule

	listings map[string]listing
}

// A Kind is a sort of [Rule].
type Kind string

const (
	// CEL is an entry of a schema's x-kubernetes-validations.
	CEL Kind = "cel"
	// Schema is a constraint of a schema, such as an enum, a bound or one required name.
	Schema Kind = "schema"
	// Policy is a validation of a ValidatingAdmissionPolicy.
	Policy Kind = "policy"
)

// A State is how far the requests have tested a [Rule].
type State string

const (
	// Unreached means that the rule never ran.
	Unreached State = "unreached"
	// Passed means that the rule ran, and refused nothing.
	Passed State = "passed"
	// Refused means that the rule refused a request.
	Refused State = "refused"
)

// A Rule is one thing that can refuse a request, and what it did.
type Rule struct {
	Kind Kind `json:"kind"`
	// Source is the name of the CRD or the policy.
	Source string `json:"source"`
	// Versions has one version of the CRD, or several if YAML aliases share the rule.
	Versions []string `json:"versions,omitempty"`
	// Field is the values that the rule is about, such as spec.ports[*].name. It is
	// empty for the object as a whole.
	Field string `json:"field,omitempty"`
	// Keyword is rule, expression, or the schema's keyword.
	Keyword string `json:"keyword"`
	// Text is the expression, the required name or the keyword's value.
	Text string `json:"text"`
	// Dead is set for a CEL rule that the server never runs, so that no test can reach it.
	// Package lint says why.
	Dead bool `json:"dead,omitempty"`

	// File is the name that the manifest was loaded by. A Go object has its own name in
	// angle brackets. Different texts of one name get #1, #2 and so on after it.
	File string `json:"file"`
	// Line, Column and LastLine are where the rule is written. They are 0 for a Go object.
	Line     int `json:"line,omitempty"`
	Column   int `json:"column,omitempty"`
	LastLine int `json:"lastLine,omitempty"`
	// Path is where the manifest holds the rule, such as spec.validations[0].
	Path string `json:"path"`

	// Passed counts the requests in which the rule held each time that it ran.
	Passed int `json:"passed"`
	// Forgiven counts those in which it failed and did not refuse: the failure ratcheted,
	// the binding only warns or audits, or the failurePolicy is Ignore.
	Forgiven int `json:"forgiven"`
	// Refused counts those that it refused, alone or with other rules.
	Refused int `json:"refused"`
}

// State returns how far the rule was tested.
func (r Rule) State() State {
	switch {
	case r.Refused > 0:
		return Refused
	case r.Passed > 0 || r.Forgiven > 0:
		return Passed
	}
	return Unreached
}

func (r Rule) position() string { return pipeline.Position{File: r.File, Line: r.Line}.String() }

// owner names the policy, or the CRD and its version.
func (r Rule) owner() string {
	return strings.TrimSpace(r.Source + " " + strings.Join(r.Versions, ", "))
}

// Filter returns a report of the rules that keep accepts, such as those of one kind.
func (r *Report) Filter(keep func(Rule) bool) *Report {
	filtered := *r
	filtered.Rules = slices.DeleteFunc(slices.Clone(r.Rules), func(rule Rule) bool { return !keep(rule) })
	return &filtered
}

// Percent returns the share of the rules that refused something, from 0 to 100. It is 0
// if there are no rules.
func (r *Report) Percent() float64 { return tallyOf(r.Rules).percent() }

// Require returns an error unless at least percent of the rules refused something. A
// report with no rule or no request meets no minimum, not even 0.
func (r *Report) Require(percent float64) error {
	switch t := tallyOf(r.Rules); {
	case !(percent >= 0 && percent <= 100):
		return fmt.Errorf("the minimum coverage is %v, and must be from 0 to 100", percent)
	case t.Rules == 0:
		return errors.New("no coverage was recorded: there is no rule to cover; a pipeline needs the recorder's option, and a loaded CRD or policy with rules")
	case r.Requests == 0:
		return errors.New("no coverage was recorded: no request was judged")
	case t.percent() < percent:
		return fmt.Errorf("coverage is %s, below the minimum of %v%%: of %d rules, %d never ran and %d refused nothing",
			t.Percent(), percent, t.Rules, t.Unreached, t.Passed)
	}
	return nil
}

// A tally counts rules by their states.
type tally struct {
	Rules     int `json:"rules"`
	Refused   int `json:"refused"`
	Passed    int `json:"passed"`
	Unreached int `json:"unreached"`
}

func tallyOf(rules []Rule) tally {
	counts := map[State]int{}
	for _, rule := range rules {
		counts[rule.State()]++
	}
	return tally{Rules: len(rules), Refused: counts[Refused], Passed: counts[Passed], Unreached: counts[Unreached]}
}

func (t tally) percent() float64 { return float64(100*t.Refused) / float64(max(t.Rules, 1)) }

// Percent rounds down, so that 100% means every rule.
func (t tally) Percent() string {
	permille := 1000 * t.Refused / max(t.Rules, 1)
	return fmt.Sprintf("%d.%d%%", permille/10, permille%10)
}

// groupBy keeps the order in which the keys first occur.
func groupBy[K comparable](rules []Rule, key func(Rule) K) [][]Rule {
	var groups [][]Rule
	index := map[K]int{}
	for _, rule := range rules {
		k := key(rule)
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], rule)
	}
	return groups
}

func byFile(r Rule) string { return r.File }

func byOwner(r Rule) [2]string { return [2]string{r.File, r.owner()} }
