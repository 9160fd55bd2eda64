package manifest

import (
	"errors"
	"fmt"
	"slices"
)

// A repeatedKey is an error here, though kubectl and Helm take the last value. So its
// document comes back beside it, read as they read it.
type repeatedKey struct {
	key       string
	firstLine int
}

func (e repeatedKey) Error() string {
	return fmt.Sprintf("duplicate key %q: it is already set on line %d", e.key, e.firstLine)
}

// duplicateKey is for a key in a mapping that has depth others around it.
func (s *section) duplicateKey(key string, depth int, first, second place) error {
	if depth > 1 && secretKind.MatchString(s.text) { // it may be part of a value
		key = Masked
	}
	return &Error{s.position(second), repeatedKey{key, first.line}}
}

// tolerate remembers problems that are all repeated keys, and reports whether they are.
func (s *section) tolerate(problems error) bool {
	if WithoutRepeatedKeys(problems) != nil {
		return false
	}
	for _, problem := range Errors(problems) {
		repeat, _ := errors.AsType[*Error](problem)
		s.repeats = append(s.repeats, repeat)
	}
	return true
}

// RepeatedKeys returns the keys that d has twice. Reading it gave these as errors.
func (d *Document) RepeatedKeys() []*Error {
	if len(d.path) == 0 || d.section.repeats == nil {
		return d.section.repeats
	}
	first, last := d.Extent(nil)
	return slices.DeleteFunc(slices.Clone(d.section.repeats), func(e *Error) bool { return e.Position.Line < first || e.Position.Line > last })
}

// WithoutRepeatedKeys returns the other problems in an error of this package, or nil.
func WithoutRepeatedKeys(err error) error {
	return errors.Join(slices.DeleteFunc(Errors(err), func(err error) bool { return errors.As(err, new(repeatedKey)) })...)
}
