package rule

import (
	"fmt"
	"math/rand/v2"
	"testing"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImplies(t *testing.T) {
	for _, tc := range []struct {
		narrow, wide string
		alsoBack     bool
	}{
		{"self in ['A', 'B']", "self in ['B', 'C', 'A']", false},
		{"self == 'A' || 'B' == self", "self in ['A', 'B']", true},
		{"!(self in ['A', 'B'])", "self != 'A'", false},
		{"self.a && self.b && self.c", "self.c && self.a", false},
		{"self.a", "self.b || self.a", false},
		{"!has(self.a) || size(self.a) <= 8", "!has(self.a) || size(self.a) < 16", false},
		{"has(self.a) ? self.a > 1 : true", "has(self.a) ? 0 <= self.a : true", false},
		{"self.all(x, x.exists(y, y > 2.5))", "self.all(x, x.exists(y, y > 1.0))", false},
		{"!self.exists(x, x.matches('^[a-z]+$'))", "!self.exists(x, x.matches('^[a-c]+$'))", false},
		{"duration(self) >= duration('1m')", "duration(self) > duration('59s')", false},
		{"quantity(self).isLessThan(quantity('1G'))", "quantity(self).compareTo(quantity('1Gi')) <= 0", false},
		{"self.a < self.b", "self.a <= self.b", false},
		{"self > oldSelf", "oldSelf <= self", false},
		{"!(self < 3)", "self >= 3", true},
	} {
		narrow, wide := Parse(tc.narrow), Parse(tc.wide)
		assert.True(t, Implies([]*Expr{narrow}, wide), "%s, then %s", tc.narrow, tc.wide)
		assert.Equal(t, tc.alsoBack, Implies([]*Expr{wide}, narrow), "%s, then %s", tc.wide, tc.narrow)
	}
	for narrow, other := range map[string]string{
		"self.exists_one(x, x > 2)": "self.exists_one(x, x > 1)",
		"self.a == self.b":          "self.a <= self.b",
		"self != 3":                 "self < 3 || self > 3",
		"self.a":                    "self.a && (self.b || !self.b)",
		"self.all(x, y > 2)":        "self.all(y, y > 1)",
		"self in ['A']":             "self in ['A', self.b]",
	} {
		assert.False(t, Implies([]*Expr{Parse(narrow)}, Parse(other)), "%s, then %s", narrow, other)
	}
}

func randomCondition(shape, choices *rand.Rand, variable string, depth int) string {
	pick := func(all ...string) string { return all[choices.IntN(len(all))] }
	if depth == 0 {
		compare, number := pick("<", "<=", "==", "!=", ">=", ">"), pick("1", "2", "1.5")
		return []string{
			variable + compare + number, number + compare + variable, pick(variable+compare+"list[0]", "list[0]"+compare+variable),
			variable + " in " + pick("[1]", "[1, 2]", "['a', 1]"), variable + ".matches(" + pick("'^a$'", "'a'", "'.'") + ")",
		}[shape.IntN(5)]
	}
	a, b := randomCondition(shape, choices, variable, depth-1), randomCondition(shape, choices, variable, 0)
	return []string{
		"!(" + a + ")", "(" + a + pick(" && ", " || ") + b + ")", "(" + b + " ? " + a + " : " + pick("true", "false", b) + ")",
		"list." + pick("all", "exists") + "(i, " + randomCondition(shape, choices, "i", depth-1) + ")",
	}[shape.IntN(4)]
}

// CEL itself is the judge, on values of mixed types so that errors take part.
func TestImpliesAgreesWithCEL(t *testing.T) {
	env, err := celgo.NewEnv(celgo.CrossTypeNumericComparisons(true))
	require.NoError(t, err)
	passes := func(text string) func(map[string]any) bool {
		parsed, issues := env.Parse(text)
		require.NoError(t, issues.Err())
		program, err := env.Program(parsed)
		require.NoError(t, err)
		return func(variables map[string]any) bool {
			result, _, _ := program.Eval(variables)
			return result == types.True
		}
	}
	scalars := []any{0, 1, 1.25, 1.5, 2, 3, "a", "ab", "b", ""}
	lists := [][]any{{}}
	for i, a := range scalars {
		lists = append(lists, []any{a}, []any{a, scalars[(i+3)%len(scalars)]})
	}
	proofs := 0
	for seed := range uint64(2000) {
		write := func(stream uint64) string {
			return randomCondition(rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, stream)), "self", int(seed%3))
		}
		narrow, wide := write(1), write(2)
		if narrow == wide || !Implies([]*Expr{Parse(narrow)}, Parse(wide)) {
			continue
		}
		proofs++
		was, is := passes(narrow), passes(wide)
		for _, self := range scalars {
			for _, list := range lists {
				if variables := map[string]any{"self": self, "list": list}; was(variables) && !is(variables) {
					require.Fail(t, fmt.Sprintf("%s, and not %s: %v", narrow, wide, variables))
				}
			}
		}
	}
	assert.Greater(t, proofs, 150)
}
