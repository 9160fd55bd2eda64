package upstream

import (
	"regexp"
	"strings"
)

// This file holds the phrases of the decoders and of the field manager.

const (
	// StrictDecodingError starts the list of what fieldValidation=Strict refuses.
	StrictDecodingError = "strict decoding error"
	// DuplicateField is in the strict decoder's complaint about a key that JSON repeats.
	DuplicateField = "duplicate field"
	// UndeclaredField is in the error for an apply with a field that the schema lacks.
	UndeclaredField = "field not declared in schema"
	// ApplyConflict is in each cause of an apply that another manager's field refuses.
	ApplyConflict = "conflict"

	unknownField = `unknown field "`
)

// UnknownFieldText returns the strict decoder's complaint about an unknown field.
func UnknownFieldText(field string) string { return unknownField + field + `"` }

// UnknownField returns the field that a complaint or a warning calls unknown.
func UnknownField(text string) (field string, ok bool) {
	quoted, ok := strings.CutPrefix(text, unknownField)
	return strings.TrimSuffix(quoted, `"`), ok
}

// WarnedField returns the field of a warning that is worded as the server's own are, or "".
func WarnedField(warning string) string {
	if field, ok := UnknownField(warning); ok {
		return field
	}
	if field, _, ok := strings.Cut(warning, ": "); ok && !strings.Contains(field, " ") {
		return field
	}
	return ""
}

var unfit = regexp.MustCompile(`^failed to create typed patch object \(.*?\): (?:errors:\s+)?\.(.+?): `)

// UnfitField returns the first field that the error for an apply which does not fit its schema names, or "".
func UnfitField(message string) string {
	if match := unfit.FindStringSubmatch(message); match != nil {
		return match[1]
	}
	return ""
}
