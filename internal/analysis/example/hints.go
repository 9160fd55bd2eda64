package example

import (
	"maps"
	"slices"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/internal/analysis/rule"
)

// Hints are the fields and constants that a keyword mentions. A value that the keyword
// treats specially is most often one of them, or next to one.
type Hints struct {
	words    map[string]bool
	texts    []string
	numbers  []float64
	patterns []string
	// countsFields is set if a number is that of an object's fields.
	countsFields bool
	everything   bool
	// shallow asks for an edit of every field, but of nothing below it.
	shallow bool
}

// prose are the keys whose text names no field and no value.
var prose = []string{"message", "messageExpression", "reason", "description", "type"}

// HintsIn collects the hints in parts of a schema, as JSON.
func HintsIn(parts ...map[string]any) Hints {
	h := Hints{words: map[string]bool{}}
	for _, part := range parts {
		h.collect("", part)
	}
	return h
}

// hintsOf collects the hints in a part of a rule, which may be nil.
func hintsOf(e *rule.Expr) Hints {
	h := HintsIn()
	if e != nil {
		h.collectRule(e)
	}
	return h
}

// Mentions reports whether the field's name is among the hints.
func (h Hints) Mentions(name string) bool {
	escaped, _ := apiservercel.Escape(name)
	return h.everything || h.words[name] || h.words[escaped]
}

func (h *Hints) collect(key string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if key == "properties" {
				h.words[name] = true
				h.collect("", value[name])
			} else if !slices.Contains(prose, name) {
				h.collect(name, value[name])
			}
		}
	case []any:
		for _, item := range value {
			h.collect(key, item)
		}
	case string:
		switch key {
		case "rule":
			h.collectRule(rule.Parse(value))
		case "pattern":
			h.patterns = append(h.patterns, value)
		default:
			h.words[value], h.texts = true, append(h.texts, value)
		}
	default:
		if number, ok := Number(value); ok {
			h.numbers = append(h.numbers, number)
			h.countsFields = h.countsFields || key == "maxProperties"
		}
	}
}

func (h *Hints) collectRule(e *rule.Expr) {
	names, constants := e.Mentions()
	for _, name := range names {
		h.words[name] = true
	}
	for _, constant := range constants {
		if text, ok := constant.(string); ok && !isUnwritten(text) {
			h.texts = append(h.texts, text)
		} else if number, ok := Number(constant); ok {
			h.numbers = append(h.numbers, number)
		}
	}
}

// sizes returns the lengths around the hinted numbers, up to limit.
func (h Hints) sizes(limit float64) (sizes []int) {
	for _, number := range h.numbers {
		for _, size := range []float64{number + 1, number - 1, number} {
			if size >= 0 && size <= limit && !slices.Contains(sizes, int(size)) {
				sizes = append(sizes, int(size))
			}
		}
	}
	return sizes
}

// Everything returns h, taken to mention every field. A rule such as self == oldSelf is
// about fields that it does not name.
func (h Hints) Everything() Hints {
	h.everything = true
	return h
}
