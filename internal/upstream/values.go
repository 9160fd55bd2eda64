package upstream

import (
	"cmp"
	"regexp"
)

var quotedValue = regexp.MustCompile(`^(?:Invalid|Unsupported) value: (?:(?:"(?:[^"\\]|\\.)*"|[-+.\w]+): )?(?:\S* in body )?`)

// WithoutValue drops the start of a cause's message, where it quotes a scalar and repeats the field.
func WithoutValue(message string) string {
	return cmp.Or(quotedValue.ReplaceAllString(message, ""), message)
}
