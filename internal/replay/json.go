package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A jsonFormat writes JSON byte for byte as Python's json module does. The
// recorded answers depend on it: a server quotes a request in some errors, and
// unordered lists are sorted by their text.
type jsonFormat struct {
	indented  bool
	asciiOnly bool
}

var (
	wireFormat = jsonFormat{asciiOnly: true}
	fileFormat = jsonFormat{indented: true}
)

// An orderedObject is written in its own order, where a map is sorted by key.
type orderedObject []member

type member struct {
	name  string
	value any
}

func (f jsonFormat) encode(value any) []byte { return f.appendValue(nil, value, 0) }

func (f jsonFormat) appendValue(out []byte, value any, depth int) []byte {
	switch value := value.(type) {
	case nil:
		return append(out, "null"...)
	case string:
		return f.appendString(out, value)
	case json.RawMessage:
		return append(out, value...)
	case []any:
		out = append(out, '[')
		for i, item := range value {
			out = f.appendValue(f.appendSeparator(out, i, depth+1), item, depth+1)
		}
		return f.appendClosing(out, ']', len(value), depth)
	case map[string]any:
		object := make(orderedObject, 0, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			object = append(object, member{name, value[name]})
		}
		return f.appendValue(out, object, depth)
	case orderedObject:
		out = append(out, '{')
		for i, m := range value {
			out = append(f.appendString(f.appendSeparator(out, i, depth+1), m.name), ": "...)
			out = f.appendValue(out, m.value, depth+1)
		}
		return f.appendClosing(out, '}', len(value), depth)
	default: // a boolean or a number
		return fmt.Append(out, value)
	}
}

func (f jsonFormat) appendSeparator(out []byte, index, depth int) []byte {
	if index > 0 {
		out = append(out, ',')
	}
	if f.indented {
		return append(append(out, '\n'), strings.Repeat(" ", depth)...)
	}
	if index > 0 {
		out = append(out, ' ')
	}
	return out
}

func (f jsonFormat) appendClosing(out []byte, bracket byte, length, depth int) []byte {
	if length > 0 {
		out = f.appendSeparator(out, 0, depth)
	}
	return append(out, bracket)
}

func (f jsonFormat) appendString(out []byte, s string) []byte {
	const special, escaped = "\"\\\b\f\n\r\t", `"\bfnrt`
	out = append(out, '"')
	for _, r := range s {
		if i := strings.IndexRune(special, r); i >= 0 {
			out = append(out, '\\', escaped[i])
		} else if r < ' ' || f.asciiOnly && r > '~' {
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		} else {
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}

// canonicalNumber gives each float one spelling, which is never that of an
// integer. Integers stay as they are, so they keep all their digits.
func canonicalNumber(n json.Number) json.Number {
	if n == "-0" {
		return "0"
	}
	f, err := n.Float64()
	if err != nil || !strings.ContainsAny(string(n), ".eE") {
		return n
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return json.Number(strconv.FormatFloat(f, 'e', -1, 64))
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return json.Number(text)
}

// decodeJSON decodes numbers as json.Number, and refuses text after the value.
func decodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if rest := bytes.TrimSpace(data[decoder.InputOffset():]); len(rest) > 0 {
		return fmt.Errorf("%.20q follows the JSON value", rest)
	}
	return nil
}

// lookup returns the value under the given keys of nested objects, or T's zero.
func lookup[T any](value any, keys ...string) T {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	found, _ := value.(T)
	return found
}
