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

// itemKeys are in each item of a List. Those of a typed list may have only the second.
var itemKeys = []string{"apiVersion", "metadata"}

// checkSize measures the section's object, or each of those that it holds. No parser can tell
// where those lie without building them all, so we measure from one of their keys to the next.
func (s *section) checkSize() (err error) {
	if len(s.text) <= alwaysRead {
		return nil
	}
	for _, key := range slices.Backward(slices.Concat(itemKeys, s.file.partKeys)) {
		if err = s.checkSizeBetween(key); err == nil {
			break
		}
	}
	return err
}

func (s *section) checkSizeBetween(key string) error {
	start := 0
	for text := range strings.SplitSeq(s.text, key) {
		if len(text) > alwaysRead && (escapedSize(text) > maxObjectBytes || countValues(text) > maxObjectValues) {
			at := s.content
			if line := s.start.after(s.text[:start]).Line; line > at.Line {
				at.Line, at.Column = line, 0
			}
			return &Error{at, fmt.Errorf("%w: it takes %.1f MiB, and the API server's limit for a request is %d MiB",
				errObjectTooLarge, float64(len(text))/(1<<20), alwaysRead>>20)}
		}
		start += len(text) + len(key)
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
