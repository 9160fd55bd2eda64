package expect

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/admitsim/admitsim/internal/trace"
)

// This file has the matchers that go with either verdict.

// Code wants an HTTP status.
func Code(code int) Matcher {
	m := Matcher{
		name: "Code", argument: strconv.Itoa(code), places: inDenied, reason: true, once: true, want: fmt.Sprint("status ", code),
		result: func(s *subject) ([]string, error) {
			return unless(s.Code() == code, fmt.Sprint("status ", s.Code())), nil
		},
	}
	switch {
	case code < http.StatusOK || code > 599:
		m.mistake = fmt.Errorf("%d is not the status of an answer", code)
	case code < http.StatusMultipleChoices:
		m.places = inAllowed
	}
	return m
}

// Warning wants a warning with text in it.
func Warning(text string) Matcher {
	return Matcher{
		name: "Warning", texts: []string{text}, places: inEither, want: "a warning containing " + quoted(text), mistake: needed("text", text),
		result: func(s *subject) ([]string, error) {
			found := slices.ContainsFunc(s.Warnings(), func(warning string) bool { return strings.Contains(warning, text) })
			return unless(found, orElse(s.warnings(), "no warnings")...), nil
		},
	}
}

// NoWarnings wants no warning.
func NoWarnings() Matcher {
	return Matcher{
		name: "NoWarnings", places: inEither, want: "no warnings",
		result: func(s *subject) ([]string, error) { return s.warnings(), nil },
	}
}

// Pruned wants an unknown field to have been dropped.
func Pruned(path string) Matcher {
	return Matcher{
		name: namePruned, argument: path, places: inEither, want: path + " pruned", mistake: checkPath(path),
		result: func(s *subject) ([]string, error) {
			var got []string
			for _, field := range s.Pruned() {
				if s.isPruned(path, field) {
					return nil, nil
				}
				got = append(got, field+" pruned")
			}
			return orElse(got, "nothing pruned"), nil
		},
	}
}

// Ran wants a webhook, policy, plugin or function to have run.
func Ran(name string) Matcher {
	return Matcher{
		name: "Ran", argument: name, places: inEither, want: name + " to run", mistake: needed("name", name),
		result: func(s *subject) ([]string, error) {
			ran, whyNot, err := s.runsOf(name)
			return unless(len(ran) > 0, orElse(whyNot, "not reached")...), err
		},
	}
}

// DidNotRun is the opposite of Ran. For both, a name that nothing has is a mistake.
func DidNotRun(name string) Matcher {
	return Matcher{
		name: "DidNotRun", argument: name, places: inEither, want: name + " not to run", mistake: needed("name", name),
		result: func(s *subject) ([]string, error) {
			ran, _, err := s.runsOf(name)
			return ran, err
		},
	}
}

// runsOf describes the steps of one source: those that ran, and those that were skipped.
func (s *subject) runsOf(name string) (ran, whyNot []string, err error) {
	var known []string
	for _, step := range s.report.Steps() {
		known = append(known, step.Source)
		switch {
		case step.Source != name, step.Outcome == trace.NotReached, step.Outcome == trace.Assumed:
		case step.Outcome == trace.Skipped:
			whyNot = append(whyNot, step.Detail)
		default:
			ran = append(ran, fmt.Sprintf("it ran in stage %s: %s", step.Stage, step.Outcome))
		}
	}
	if !slices.Contains(known, name) {
		// A stage that was not reached leaves no names in the trace.
		if known = append(known, s.loadedAdmission()...); !slices.Contains(known, name) {
			return nil, nil, fmt.Errorf("nothing named %q is in the trace, or loaded as a webhook or policy%s", name, DidYouMean(name, known))
		}
	}
	return slices.Compact(ran), slices.Compact(whyNot), nil
}

// loadedAdmission returns the names of the loaded webhooks and policies.
func (s *subject) loadedAdmission() []string {
	names := slices.Clone(s.report.Functions)
	docs := slices.Collect(maps.Values(s.report.Sources))
	if s.report.Snapshot != nil {
		docs = append(docs, s.report.Snapshot.SnapshotAdmission()...)
	}
	for _, doc := range docs {
		switch {
		case !strings.HasPrefix(doc.APIVersion, admissionregistrationv1.GroupName+"/"):
		case strings.HasSuffix(doc.Kind, "Policy"):
			names = append(names, doc.Name)
		default:
			webhooks, _ := doc.Object()["webhooks"].([]any)
			for _, webhook := range webhooks {
				fields, _ := webhook.(map[string]any)
				name, _ := fields["name"].(string)
				names = append(names, name)
			}
		}
	}
	return names
}

func unless(holds bool, got ...string) []string {
	if holds {
		return nil
	}
	return got
}

func orElse(lines []string, otherwise string) []string {
	if len(lines) == 0 {
		return []string{otherwise}
	}
	return lines
}
