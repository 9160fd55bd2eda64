package pattern

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExactly(t *testing.T) {
	for expr, lengths := range map[string][]int{
		`^[a-z]([-a-z0-9]{0,4}[a-z0-9])?$`: {1, 2, 3, 4, 5, 6},
		`^(ab|é){2,3}$`:                    {2, 3, 4, 5, 6},
		`^(\d{3})+$`:                       {3, 6},
	} {
		var found []int
		for length := range 9 {
			if text, ok := Compile(expr).Exactly(length); ok {
				found = append(found, length)
				assert.Regexp(t, expr, text)
				assert.Len(t, []rune(text), length)
			}
		}
		assert.Equal(t, lengths, found, expr)
	}
}

func TestTakesAll(t *testing.T) {
	for expr, want := range map[string]bool{`[a-z]*`: true, `a|b?`: true, `(x*)+y{0,2}`: true, `[a-z]+`: false, `^[a-z]*$`: false, `^.*$`: false, `\b`: false} {
		assert.Equal(t, want, Compile(expr).TakesAll(), expr)
	}
}
