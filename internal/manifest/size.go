package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Parsing takes hundreds of bytes for each key and value, so an object that no server
// would take is measured, and refused, as text. One that is only somewhat too large is
// still read, and gets the server's own answer.
const (
	// alwaysRead is the API server's limit on a request.
	alwaysRead = 3 << 20
	// Longer text is refused beyond either of these.
	maxObjectBytes  = 8 << 20
	maxObjectValues = 400_000
)

var errObjectTooLarge = errors.New("the object is too large to read")

// holders are the fields at the top of a List or a suite whose items are objects of their own.
var holders = []string{"items", "cases", "load"}

// checkSize measures the section's object, or each of those that it holds.
func (s *section) checkSize() error {
	if len(s.text) <= alwaysRead {
		return nil
	}
	start := 0
	for _, end := range append(cuts(s.text), len(s.text)) {
		if text := s.text[start:end]; len(text) > alwaysRead && (escapedSize(text) > maxObjectBytes || countValues(text) > maxObjectValues) {
			at := s.content
			if start > 0 {
				at = s.start.after(s.text[:start])
			}
			return &Error{at, fmt.Errorf("%w: it takes %.1f MiB, and the API server's limit for a request is %d MiB",
				errObjectTooLarge, float64(len(text))/(1<<20), alwaysRead>>20)}
		}
		start = end
	}
	return nil
}

// escapedSize allows for the characters that clients write as six in JSON.
func escapedSize(text string) int {
	return len(text) + 5*(strings.Count(text, "<")+strings.Count(text, ">")+strings.Count(text, "&"))
}

// countValues estimates the keys and values in text by the marks that introduce them.
func countValues(text string) int {
	count := 0
	for _, mark := range []string{":", ":", ",", "[", "{", "? ", "- ", "-\n"} { // a colon has a key and a value
		count += strings.Count(text, mark)
	}
	return count
}

// cuts returns the offsets at which the items of a holder start, and the last one ends.
func cuts(text string) []int {
	switch {
	case !slices.ContainsFunc(holders, func(key string) bool { return strings.Contains(text, key) }):
		return nil
	case strings.HasPrefix(skipBlanks(strings.TrimPrefix(text, "---")), "{"):
		return flowCuts(text, 0)
	}
	return blockCuts(text)
}

func blockCuts(text string) (cuts []int) {
	const outside, first = -1, -2
	offset, itemIndent := 0, outside
	for line := range strings.Lines(text) {
		indent := skipSpaces(line, 0)
		switch isItem := isMarker(line[indent:], "-"); {
		case isBlank(line):
		case isItem && (itemIndent == first || itemIndent == indent):
			cuts, itemIndent = append(cuts, offset+indent), indent
		case indent == 0:
			if itemIndent >= 0 {
				cuts = append(cuts, offset)
			}
			itemIndent = outside
			if key, value, _ := strings.Cut(line, ":"); slices.Contains(holders, key) {
				if itemIndent = first; strings.HasPrefix(strings.TrimSpace(value), "[") {
					return append(cuts, flowCuts(text, offset)...)
				}
			}
		case itemIndent == first:
			itemIndent = outside
		}
		offset += len(line)
	}
	return cuts
}

// flowCuts is for JSON, and for YAML in its style, from an offset on.
func flowCuts(text string, from int) (cuts []int) {
	const outside = -1
	depth, itemDepth, quoted := 0, outside, false
	for i := from; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' && depth <= 1 && itemDepth == outside && endsInHolder(text[:i]):
			depth++
			itemDepth = depth
		case c == '[' || c == '{':
			if c == '{' && depth == itemDepth {
				cuts = append(cuts, i)
			}
			depth++
		case c == ']' || c == '}':
			if depth == itemDepth {
				cuts, itemDepth = append(cuts, i), outside
			}
			depth--
		}
	}
	return cuts
}

func endsInHolder(text string) bool {
	text = strings.TrimRight(text, "\": \t\n")
	return slices.ContainsFunc(holders, func(key string) bool { return strings.HasSuffix(text, key) })
}
