package expect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// Stages are the names that InStage takes.
var Stages = func() (names []string) {
	for _, stage := range pipeline.Stages() {
		names = append(names, string(stage))
	}
	return names
}()

const wrongReason = "denied, but not for the reason wanted"

// At wants the violation to be about exactly this field. The path "." is no field.
func At(path string) Matcher {
	return Matcher{
		name: nameAt, argument: path, isPath: true, places: inDenied, reason: true, once: true, want: "at " + path, mistake: checkPath(path),
		violation: func(s *subject, v explain.Violation) bool { return s.isAt(path, v.Field) },
	}
}

// Containing wants text in the violation's field and message.
func Containing(text string) Matcher {
	return Matcher{
		name: "Containing", argument: text, texts: []string{text}, places: inDenied, reason: true, want: "containing " + quoted(text), mistake: needed("text", text),
		violation: func(_ *subject, v explain.Violation) bool {
			return strings.Contains(v.String(), text) || strings.Contains(explain.Violation{Field: v.Field, Message: v.Unmasked}.String(), text)
		},
	}
}

// By wants the violation to come from the named CRD, webhook, policy, plugin or function.
func By(name string) Matcher {
	return Matcher{
		name: nameBy, argument: name, places: inDenied, reason: true, once: true, want: "by " + name, mistake: needed("name", name),
		violation: func(_ *subject, v explain.Violation) bool { return v.Source == name },
	}
}

// InStage wants the violation to come from a stage.
func InStage(stage string) Matcher {
	m := Matcher{
		name: "InStage", argument: stage, places: inDenied, reason: true, once: true, want: "in stage " + stage,
		violation: func(_ *subject, v explain.Violation) bool { return string(v.Stage) == stage },
	}
	if !slices.Contains(Stages, stage) {
		m.mistake = fmt.Errorf("%q is none of the stages (%s)%s", stage, strings.Join(Stages, ", "), DidYouMean(stage, Stages))
	}
	return m
}

// Message wants the server's whole message, which then accounts for every violation.
func Message(text string) Matcher {
	return Matcher{
		name: nameMessage, argument: text, texts: []string{text}, places: inDenied, reason: true, once: true, want: "the message " + text, mistake: needed("message", text),
		result: func(s *subject) ([]string, error) {
			return unless(s.Err().Error() == text, "the message "+s.Err().Error()), nil
		},
	}
}

// MessageContaining wants each text in the server's whole message, which then accounts for every violation.
func MessageContaining(texts ...string) Matcher {
	m := Matcher{name: nameInMessage, argument: strings.Join(texts, ", "), texts: slices.Clone(texts), places: inDenied, reason: true}
	var wants []string
	for _, text := range texts {
		wants, m.mistake = append(wants, quoted(text)), cmp.Or(m.mistake, needed("text", text))
	}
	if len(texts) == 0 {
		m.mistake = errors.New("there is no text, so any error would pass")
	}
	m.want = "a message containing " + strings.Join(wants, " and ")
	m.result = func(s *subject) (got []string, _ error) {
		message := s.Err().Error()
		for _, text := range m.texts {
			if !strings.Contains(message, text) {
				got = append(got, "which lacks "+quoted(text))
			}
		}
		return unless(len(got) == 0, slices.Insert(got, 0, "the message "+message)...), nil
	}
	return m
}

func (e Expectation) judgesWholeMessage() bool { return e.has(nameMessage) || e.has(nameInMessage) }

// AllowOthers tolerates the violations that no Denied describes.
func AllowOthers() Matcher { return Matcher{name: nameAllowOthers, places: inDenied} }

// A denial describes one violation. An empty one, as that of Denied(Code(409)), fits any.
type denial []Matcher

func (d denial) fits(s *subject, v explain.Violation) bool {
	return !slices.ContainsFunc(d, func(m Matcher) bool { return !m.violation(s, v) })
}

func (d denial) String() string {
	if len(d) == 0 {
		return "a violation"
	}
	wants := make([]string, len(d))
	for i, m := range d {
		wants[i] = m.want
	}
	return strings.Join(wants, ", ")
}

func (e Expectation) wantedDenial() []string {
	var wants []string
	for _, d := range e.denials {
		if len(d) > 0 {
			wants = append(wants, d.String())
		}
	}
	for _, m := range e.others {
		if m.reason {
			wants = append(wants, m.want)
		}
	}
	return wants
}

// compareViolations wants each denial to have a violation of its own, and none to be left over.
func (e Expectation) compareViolations(s *subject) (headline string, differences []difference) {
	if e.allowed {
		return "", nil
	}
	violations := s.report.Violations()
	claimed, missing := e.pair(s, violations)
	if len(missing) == 0 && !slices.Contains(claimed, nil) {
		return "", nil
	}
	var unexpected, expected []string
	for i, v := range violations {
		if claimed[i] == nil {
			unexpected = append(unexpected, e.describe(s, v))
		} else {
			expected = append(expected, e.describe(s, v))
		}
	}
	switch {
	case len(missing) > 0 && len(unexpected) > 0:
		return wrongReason, []difference{{want: missing, got: unexpected}}
	case len(missing) > 0:
		return "denied, but not for every reason wanted", []difference{{want: missing, got: append([]string{"no violation but those wanted already:"}, expected...)}}
	case len(unexpected) > 0 && !e.has(nameAllowOthers) && !e.judgesWholeMessage():
		return "denied, but for more reasons than wanted", []difference{{want: e.wantedDenial(), got: expected, also: unexpected}}
	}
	return "", nil
}

// pair gives as many denials as it can a violation each. A loose denial moves on to
// another violation when a stricter one needs its place, so their order does not matter.
func (e Expectation) pair(s *subject, violations []explain.Violation) (claimed []*denial, missing []string) {
	claimed = make([]*denial, len(violations))
	var claim func(d *denial, first int, tried map[int]bool) bool
	claim = func(d *denial, first int, tried map[int]bool) bool {
		for step := range violations {
			i := (first + step) % len(violations) // a long list is mostly in the server's order
			if tried[i] || !d.fits(s, violations[i]) {
				continue
			}
			if tried[i] = true; claimed[i] == nil || claim(claimed[i], 0, tried) {
				claimed[i] = d
				return true
			}
		}
		return false
	}
	for i, d := range e.denials {
		if len(d) == 0 && e.judgesWholeMessage() {
			continue
		}
		if !claim(&e.denials[i], i, map[int]bool{}) {
			missing = append(missing, d.String())
		}
	}
	return claimed, missing
}

// describe adds to a violation its source, stage and keyword, if the test asks about them.
func (e Expectation) describe(s *subject, v explain.Violation) string {
	var asked []string
	if len(e.arguments(nameBy)) > 0 && v.Source != "" {
		asked = append(asked, "by "+v.Source)
	}
	if len(e.arguments("InStage")) > 0 {
		asked = append(asked, "in stage "+string(v.Stage))
	}
	if len(e.arguments(nameKeyword)) > 0 {
		asked = append(asked, keywordOf(v))
	}
	if len(asked) == 0 {
		return s.report.Describe(v)
	}
	return strings.Join(asked, ", ") + ": " + s.report.Describe(v)
}

// arguments returns what the matchers of one name were given, in all the denials.
func (e Expectation) arguments(name string) []string {
	var arguments []string
	for _, m := range slices.Concat(e.denials...) {
		if m.name == name {
			arguments = append(arguments, m.argument)
		}
	}
	return arguments
}
