package expect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

const nameKeyword = "Keyword"

// Keyword wants the violation to be that of a keyword in a CRD's schema, however the server words it.
func Keyword(name string) Matcher {
	m := Matcher{
		name: nameKeyword, argument: name, places: inDenied, reason: true, once: true, want: "keyword " + name,
		violation: func(_ *subject, v explain.Violation) bool { return v.Keyword == name },
	}
	if !slices.Contains(shape.KeywordNames, name) {
		m.mistake = fmt.Errorf("%q is none of the keywords (%s)%s", name, strings.Join(shape.KeywordNames, ", "), DidYouMean(name, shape.KeywordNames))
	}
	return m
}

// KeywordWith is Keyword, and also wants the schema to give the keyword this value.
func KeywordWith(terms map[string]any) Matcher {
	names := slices.Sorted(maps.Keys(terms))
	keywords := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(shape.KeywordNames, name) })
	if len(keywords) == 0 {
		return Keyword(strings.Join(names, ", "))
	}
	m, want := Keyword(keywords[0]), spellTerms(terms)
	if len(keywords) > 1 || m.argument == "required" || m.argument == "rule" {
		m.mistake = fmt.Errorf("a value goes with one keyword, and not with required or rule; this has %s", strings.Join(keywords, " and "))
	}
	m.want = "keyword " + want
	m.violation = func(_ *subject, v explain.Violation) bool { return spellTerms(v.Terms) == want }
	return m
}

// spellTerms is the same for terms that differ only in the order of a list, which means nothing in any of them.
func spellTerms(terms map[string]any) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(terms)) {
		text := whole(terms[name])
		if list, ok := terms[name].([]any); ok {
			var items []string
			for _, item := range list {
				items = append(items, whole(item))
			}
			text = "[" + strings.Join(slices.Compact(slices.Sorted(slices.Values(items))), ", ") + "]"
		}
		parts = append(parts, name+": "+text)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// whole is JSON that is not cut short.
func whole(value any) string {
	data, _ := json.Marshal(value) // what was decoded can be encoded
	return string(data)
}

// keywordOf describes a violation's keyword.
func keywordOf(v explain.Violation) string {
	switch {
	case v.Terms != nil:
		return "keyword " + spellTerms(v.Terms)
	case v.Keyword != "":
		return "keyword " + v.Keyword
	}
	return "no keyword"
}
