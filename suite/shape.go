package suite

import (
	"maps"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/internal/output/spelling"
)

// A shape is what a value in a suite may be.
type shape struct {
	// kind is empty for anything, and for a choice.
	kind    valueKind
	choices []*shape
	// values, if there are any, are all that is allowed.
	values []any
	// filled forbids an empty text, list or mapping.
	filled bool
	item   *shape
	keys   []key
	// open allows other keys than keys.
	open bool
}

type key struct {
	name, doc string
	shape     *shape
	required  bool
}

// A valueKind is a type of JSON, as a message calls it.
type valueKind string

const (
	textKind    valueKind = "text"
	integerKind valueKind = "a whole number"
	booleanKind valueKind = "true or false"
	listKind    valueKind = "a list"
	mappingKind valueKind = "a mapping"
)

var (
	anything    = &shape{}
	text        = &shape{kind: textKind, filled: true}
	texts       = oneOrMore(text)
	integer     = &shape{kind: integerKind}
	boolean     = &shape{kind: booleanKind}
	yes         = &shape{kind: booleanKind, values: []any{true}}
	openMapping = &shape{kind: mappingKind, open: true}
)

func required(name string, s *shape, doc string) key { return key{name, doc, s, true} }
func optional(name string, s *shape, doc string) key { return key{name, doc, s, false} }

func mapping(keys ...key) *shape       { return &shape{kind: mappingKind, keys: keys} }
func filledMapping(keys ...key) *shape { return &shape{kind: mappingKind, keys: keys, filled: true} }
func listOf(item *shape) *shape        { return &shape{kind: listKind, item: item, filled: true} }
func either(choices ...*shape) *shape  { return &shape{choices: choices} }
func oneOrMore(item *shape) *shape     { return either(item, listOf(item)) }

func oneOf(words ...string) *shape {
	s := &shape{kind: textKind}
	for _, word := range words {
		s.values = append(s.values, word)
	}
	return s
}

func kindOf(value any) valueKind {
	switch value.(type) {
	case string:
		return textKind
	case int64:
		return integerKind
	case bool:
		return booleanKind
	case []any:
		return listKind
	case map[string]any:
		return mappingKind
	case nil:
		return "nothing"
	}
	return "a fraction"
}

// alternatives returns the shapes that s stands for, none of which is a choice.
func (s *shape) alternatives() []*shape {
	if s.choices == nil {
		return []*shape{s}
	}
	var all []*shape
	for _, choice := range s.choices {
		all = append(all, choice.alternatives()...)
	}
	return all
}

// meant returns the alternative that a value is written as, or nil. Among mappings it is
// one that the value has the required keys of, or else the one that it is closest to.
func (s *shape) meant(value any) *shape {
	fields, _ := value.(map[string]any)
	var best *shape
	bestScore := -1
	for _, candidate := range s.alternatives() {
		if candidate.kind != kindOf(value) && candidate.kind != "" {
			continue
		}
		score, complete := 0, true
		for _, k := range candidate.keys {
			if _, has := fields[k.name]; has {
				score++
			} else if k.required {
				complete = false
			}
		}
		if complete {
			return candidate
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// check reports each way in which n does not have the shape.
func (n node) check(s *shape) {
	meant := s.meant(n.value)
	if meant == nil {
		n.wrongKind(s)
		return
	}
	switch {
	case meant.kind == "":
	case meant == yes && n.value == false:
		n.failf("%s can only be true; say allowed or denied, and leave out what is not wanted", n.name())
	case meant.values != nil && !slices.Contains(meant.values, n.value):
		var words []string
		for _, value := range meant.values {
			words = append(words, value.(string))
		}
		n.failf("%s is %q, and must be %s%s", n.name(), n.value, list(words), expect.DidYouMean(n.text(), words))
	case meant.filled && n.isEmpty():
		n.failf("%s is empty", n.name())
	case meant.kind == listKind:
		for _, item := range n.items() {
			item.check(meant.item)
		}
	case meant.kind == mappingKind:
		n.checkKeys(meant)
	}
}

func (n node) wrongKind(s *shape) {
	var kinds []string
	for _, alternative := range s.alternatives() {
		kinds = append(kinds, string(alternative.kind))
	}
	switch got := kindOf(n.value); {
	case n.value == nil:
		n.failf("%s is empty", n.name())
	case slices.Contains(kinds, string(textKind)) && got != listKind && got != mappingKind:
		n.failf("%s must be text, but YAML reads it as %v: put it in quotes", n.name(), n.value)
	default:
		n.failf("%s must be %s, not %s", n.name(), list(slices.Compact(kinds)), got)
	}
}

func (n node) checkKeys(s *shape) {
	var known, misspelt []string
	for _, k := range s.keys {
		known = append(known, k.name)
	}
	for _, name := range slices.Sorted(maps.Keys(n.fields())) {
		if s.open || slices.Contains(known, name) {
			continue
		}
		if closest, ok := spelling.Closest(name, known); ok {
			misspelt = append(misspelt, closest)
			n.at(name).failf("unknown key %q; did you mean %q?", name, closest)
		} else {
			n.at(name).failf("unknown key %q; %s takes %s", name, n.name(), list(known))
		}
	}
	for _, k := range s.keys {
		if n.has(k.name) {
			n.at(k.name).check(k.shape)
		} else if k.required && !slices.Contains(misspelt, k.name) {
			n.failf("%s has no %s", n.name(), k.name)
		}
	}
}

// list returns "a, b or c".
func list(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
