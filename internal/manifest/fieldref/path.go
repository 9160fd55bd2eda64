// Package fieldref handles field paths as the API server and users write them,
// and applies them to decoded JSON.
package fieldref

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Path leads from the root of a JSON value to one of its parts. The empty Path is the root.
type Path []Step

// A Step is a key of an object or, if IsIndex is set, an index into a list.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// Child returns a new path to the field key of the object at p.
func (p Path) Child(key string) Path {
	return append(slices.Clip(p), Step{Key: key})
}

// At returns a new path to an item of the list at p.
func (p Path) At(index int) Path {
	return append(slices.Clip(p), Step{Index: index, IsIndex: true})
}

// HasPrefix reports whether p is q or lies below it.
func (p Path) HasPrefix(q Path) bool {
	return len(p) >= len(q) && slices.Equal(p[:len(q)], q)
}

// Get returns the value at p in decoded JSON. A null that is present counts as found.
func (p Path) Get(root any) (value any, found bool) {
	value = root
	for _, step := range p {
		if value, found = step.get(value); !found {
			return nil, false
		}
	}
	return value, true
}

func (s Step) get(parent any) (value any, found bool) {
	if !s.IsIndex {
		object, _ := parent.(map[string]any)
		value, found = object[s.Key]
		return value, found
	}
	list, _ := parent.([]any)
	if s.Index < 0 || s.Index >= len(list) {
		return nil, false
	}
	return list[s.Index], true
}

// String writes p in the form that Parse reads, such as spec.ports[0].name or
// metadata.labels[app.kubernetes.io/name]. The root is the empty string.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.IsIndex:
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case isWord(step.Key):
			if i > 0 {
				text.WriteByte('.')
			}
			text.WriteString(step.Key)
		case needsQuotes(step.Key):
			text.WriteString("[" + strconv.Quote(step.Key) + "]")
		default:
			text.WriteString("[" + step.Key + "]")
		}
	}
	return text.String()
}

func isWord(key string) bool {
	return key != "" && !isDigits(key) && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' && r != '$'
	})
}

func needsQuotes(key string) bool {
	return key == "" || isDigits(key) || !utf8.ValidString(key) || strings.ContainsFunc(key, func(r rune) bool {
		return !strconv.IsPrint(r) || strings.ContainsRune(`[]"' `, r)
	})
}

func isDigits(text string) bool {
	return text != "" && strings.TrimLeft(text, "0123456789") == ""
}
