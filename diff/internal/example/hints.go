package example

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/admitsim/admitsim/diff/internal/shape"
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

var (
	celString = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"`)
	celWord   = regexp.MustCompile(`[A-Za-z_]\w*`)
	celNumber = regexp.MustCompile(`\b\d+(\.\d+)?\b`)
)

// prose are the keys whose text names no field and no value.
var prose = []string{"message", "messageExpression", "reason", "description", "type"}

// HintsIn collects the hints in parts of a schema.
func HintsIn(parts ...shape.Node) Hints {
	h := Hints{words: map[string]bool{}}
	for _, part := range parts {
		h.collect("", map[string]any(part))
	}
	return h
}

// Mentions reports whether the field's name is among the hints.
func (h Hints) Mentions(name string) bool {
	escaped, _ := shape.CELName(name)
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
			h.collectRule(value)
		case "pattern":
			h.patterns = append(h.patterns, value)
		default:
			h.words[value], h.texts = true, append(h.texts, value)
		}
	default:
		if number, ok := shape.Number(value); ok {
			h.numbers = append(h.numbers, number)
			h.countsFields = h.countsFields || key == "maxProperties"
		}
	}
}

func (h *Hints) collectRule(rule string) {
	for _, match := range celString.FindAllStringSubmatch(rule, -1) {
		h.texts = append(h.texts, match[1]+match[2])
	}
	code := celString.ReplaceAllString(rule, " ")
	for _, word := range celWord.FindAllString(code, -1) {
		h.words[word] = true
	}
	for _, text := range celNumber.FindAllString(code, -1) {
		if number, err := strconv.ParseFloat(text, 64); err == nil {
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
