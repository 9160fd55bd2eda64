package pattern

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEdits(t *testing.T) {
	for expr, want := range map[string][]string{
		`^a$`:             {`a$`, `^a`},
		`a|b|c`:           {`b|c`, `a|c`, `a|b`},
		`(?:a|(b|c))`:     {`(?:a|(c))`, `(?:a|(b))`, `(?:(b|c))`, `(?:a)`},
		`[^|$\]]\|\$(?i)`: nil,
	} {
		assert.Equal(t, want, Edits(expr), expr)
	}
}

func TestRefused(t *testing.T) {
	assert.Equal(t, []string{"aa/"}, Compile(`^[^/]+$`).Refused(3))
	assert.Empty(t, Compile(`.*`).Refused(0))
}
