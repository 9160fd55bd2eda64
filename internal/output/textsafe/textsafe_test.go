package textsafe

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`café 안녕 \d "x" �`:      `café 안녕 \d "x" �`,
		"a\r\n\tb":              `a\r\n\tb`,
		"\x1b[2J\x00\x7f":       `\x1b[2J\x00\x7f`,
		"\u009b\u0085":          `\u009b\u0085`,
		"\u202e\u2066\u2028":    `\u202e\u2066\u2028`,
		"caf\xe9 \x9b\xe2\x80.": `caf\xe9 \x9b\xe2\x80.`,
	} {
		assert.Equal(t, want, Line(text))
	}
}

func TestBlock(t *testing.T) {
	assert.Equal(t, "a\\r\n\tb\\x1b", Block("a\r\n\tb\x1b"))
}
