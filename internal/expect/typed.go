package expect

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/gotype"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// This file explains the failures of cases whose object is a Go value. Such an object has no
// lines to show, and what is sent is not always what its author wrote.

const (
	maxSentLines = 40
	maxSentWidth = 160
	// maxOmissions is how many dropped fields a failure names.
	maxOmissions = 4
)

// sent shows the request's object, if it is a Go value.
func (s *subject) sent() string {
	if s.report.GoType == nil {
		return ""
	}
	obj := s.report.Document.Object()
	if explain.IsBlank(obj["status"]) {
		delete(obj, "status")
	}
	text, err := yaml.Marshal(s.report.Secret().Value(nil, obj))
	if err != nil {
		return ""
	}
	lines := explain.Capped(strings.Split(strings.TrimSpace(s.report.Mask(string(text))), "\n"), maxSentLines)
	for i, line := range lines {
		if runes := []rune(line); len(runes) > maxSentWidth {
			line = string(runes[:maxSentWidth]) + "..."
		}
		lines[i] = textsafe.Line(line)
	}
	return "sent: " + strings.Join(lines, "\n      ")
}

// omissions names the zero values that were not sent, if they may be what the case is about.
func (e Expectation) omissions(s *subject) (notes []string) {
	if s.report.GoType == nil {
		return nil
	}
	omitted := slices.DeleteFunc(gotype.Omitted(s.report.GoType, s.report.Document.Object()), func(o gotype.Place) bool {
		return shape.IsEnvelope(o.Path[0].Key) || o.Path[0].Key == "status" && s.Target().Subresource != "status"
	})
	for _, o := range e.topic(s).nearest(omitted) {
		notes = append(notes, fmt.Sprintf("%s dropped %s, since %s is %s. To send that, make the field a pointer or write the case in YAML",
			o.Field.Omit, o.Path, o.Field, zeroOf(o.Type)))
	}
	return explain.Capped(notes, maxOmissions)
}

func zeroOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice, reflect.Map, reflect.Struct, reflect.Array:
		return "empty"
	case reflect.String:
		return `""`
	case reflect.Bool:
		return "false"
	}
	return "0"
}

// A topic is what a case is about: the fields that it or the answer names, and the words of both.
type topic struct {
	fields []fieldref.Path
	words  []string
}

var (
	word = regexp.MustCompile(`\w+`)
	// fieldInText finds the paths in a wanted text, such as "spec.port: Invalid value".
	fieldInText = regexp.MustCompile(`\b(?:spec|status)\b(?:\.\w+|\[\d+\])*`)
)

func (e Expectation) topic(s *subject) (t topic) {
	var fields, texts []string
	for _, m := range e.matchers() {
		if texts = append(texts, m.texts...); m.isPath {
			fields = append(fields, m.argument)
		}
	}
	fields = append(fields, fieldInText.FindAllString(strings.Join(texts, " "), -1)...)
	for _, v := range s.report.Violations() {
		if texts = append(texts, v.Message); v.Field != "" {
			fields = append(fields, v.Field)
		}
	}
	for _, step := range s.report.Steps() {
		if step.Stage == trace.CEL && slices.Contains(fields, step.Field) {
			texts = append(texts, step.Detail)
		}
	}
	for _, field := range fields {
		if path, err := selected(s.report.Sent(), field); err == nil {
			t.fields = append(t.fields, path)
		}
	}
	t.words = word.FindAllString(strings.ToLower(strings.Join(texts, " ")), -1)
	return t
}

// nearest returns the omissions that meet the first of some ever looser tests which any meets.
func (t topic) nearest(omitted []gotype.Place) []gotype.Place {
	anyField := func(test func(field fieldref.Path) bool) bool { return slices.ContainsFunc(t.fields, test) }
	isAt := func(path fieldref.Path) bool {
		return anyField(func(field fieldref.Path) bool { return field.HasPrefix(path) })
	}
	isNear := func(path fieldref.Path) bool {
		return len(t.fields) == 0 || anyField(func(field fieldref.Path) bool {
			return path.HasPrefix(field) || len(path) == len(field) && field.HasPrefix(path[:len(path)-1])
		})
	}
	isNamed := func(path fieldref.Path) bool {
		return isNear(path) && slices.Contains(t.words, strings.ToLower(path[len(path)-1].Key))
	}
	isInside := func(path fieldref.Path) bool {
		return len(t.fields) == 0 || anyField(func(field fieldref.Path) bool { return slices.Equal(field, path[:len(path)-1]) })
	}
	those := func(test func(fieldref.Path) bool) []gotype.Place {
		return slices.DeleteFunc(slices.Clone(omitted), func(o gotype.Place) bool { return !test(o.Path) })
	}
	for _, test := range []func(fieldref.Path) bool{isAt, isNamed} {
		if found := those(test); len(found) > 0 {
			return found
		}
	}
	if found := those(isInside); len(found) <= maxOmissions { // more would be a list of all that is not set
		return found
	}
	return nil
}

// otherCase points out the wanted texts that the answer has, but for upper and lower case.
func (e Expectation) otherCase(s *subject) (notes []string) {
	answer := strings.Join(slices.Concat(s.violations(), s.Warnings()), "\n")
	if err := s.Err(); err != nil {
		answer += "\n" + err.Error()
	}
	for _, m := range e.matchers() {
		for _, text := range m.texts {
			anyCase, err := regexp.Compile("(?i)" + regexp.QuoteMeta(text))
			if err == nil && !strings.Contains(answer, text) && anyCase.MatchString(answer) {
				notes = append(notes, fmt.Sprintf("%s differs only in letter case from the server's %s", quoted(text), quoted(anyCase.FindString(answer))))
			}
		}
	}
	return notes
}

func (e Expectation) matchers() []Matcher {
	return slices.Concat(slices.Concat(e.denials...), e.others)
}
