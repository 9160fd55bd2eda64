package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Parsing takes hundreds of bytes for each key and value, so an object that no server
// would take is measured, and refused, as text. One that is only somewhat too large is
// still read, and gets the server's own answer.
const (
	// alwaysRead is the API server's limit on a request.
	alwaysRead = 3 << 20
	// Longer text is refused beyond either of these.
	maxObjectBytes = 8 << 20
	maxLongValues  = 400_000
	// maxValues is the limit on an object's keys and values. The largest CRDs have about a third of it.
	maxValues = 250_000
	// maxPlainMarks is where we refuse without counting exactly, as only a parser can. No ConfigMap has room for so many commas.
	maxPlainMarks = 1_100_000
	// maxLayoutMarks is the same for a document that needs its layout too, which takes twice the memory.
	maxLayoutMarks = maxPlainMarks / 2
)

var (
	errObjectTooLarge = errors.New("the object is too large to read")
	errTooManyValues  = fmt.Errorf("%w: it has more than the limit of %d keys and values", errObjectTooLarge, maxValues)
)

// itemKeys are in each item of a List. Those of a typed list may have only the second.
var itemKeys = []string{"apiVersion", "metadata"}

// checkSize measures the section's object, or each of those that it holds. No parser can tell
// where those lie without building them all, so we measure from one of their keys to the next.
func (s *section) checkSize(maxMarks int) (err error) {
	if len(s.text) <= maxMarks/2 {
		return nil
	}
	for _, key := range slices.Backward(slices.Concat(itemKeys, s.file.partKeys)) {
		if err = s.checkSizeBetween(key, maxMarks); err == nil {
			break
		}
	}
	return err
}

func (s *section) checkSizeBetween(key string, maxMarks int) error {
	start := 0
	for text := range strings.SplitSeq(s.text, key) {
		var err error
		switch marks := countMarks(text); {
		case len(text) > alwaysRead && (escapedSize(text) > maxObjectBytes || marks > maxLongValues):
			err = fmt.Errorf("%w: it takes %.1f MiB, and the API server's limit for a request is %d MiB", errObjectTooLarge, float64(len(text))/(1<<20), alwaysRead>>20)
		case marks > maxMarks:
			err = errTooManyValues
		}
		if err != nil {
			at := s.content
			if line := s.start.after(s.text[:start]).Line; line > at.Line {
				at.Line, at.Column = line, 0
			}
			return &Error{at, err}
		}
		start += len(text) + len(key)
	}
	return nil
}

// escapedSize allows for the characters that clients write as six in JSON.
func escapedSize(text string) int {
	return len(text) + 5*(strings.Count(text, "<")+strings.Count(text, ">")+strings.Count(text, "&"))
}

// countMarks estimates the keys and values in text by the marks that introduce them.
func countMarks(text string) int {
	count := 0
	for _, mark := range []string{":", ":", ",", "[", "{", "? ", "- ", "-\n"} { // a colon has a key and a value
		count += strings.Count(text, mark)
	}
	return count
}

// checkValues is for the object at path. Each stage of a request copies it, at about a kilobyte for a value in all.
func (s *section) checkValues(value any, path fieldref.Path) error {
	if len(s.text) < maxValues && s.file.expansion.Load() == 0 && s.stream == nil || countValues(value) <= maxValues {
		return nil
	}
	return s.errorAt(path, errTooManyValues)
}

func countValues(value any) int {
	count := 1
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			count += 1 + countValues(field)
		}
	case []any:
		for _, item := range value {
			count += countValues(item)
		}
	}
	return count
}
