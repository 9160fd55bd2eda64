package pattern

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAlternativesTakeEachChoiceOnce(t *testing.T) {
	for expr, want := range map[string][]string{
		`^[0-9]+(ms|s|m|h|d)$`: {"1ms", "11ms", "1s", "1m", "1h", "1d"},
		`^(a|b|c)$`:            {"a", "b", "c"},
		`^-?v[0-9a-z]{2}$`:     {"vaa", "-vaa", "v9a"},
		`^(?i)on$`:             {"on", "ON"},
		`^a$b`:                 nil,
	} {
		assert.ElementsMatch(t, want, Compile(expr).Alternatives(), expr)
	}
}
