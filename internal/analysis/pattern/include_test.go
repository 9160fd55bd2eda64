package pattern

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIncludes(t *testing.T) {
	const label = `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`
	for _, tc := range []struct {
		wide, narrow string
		want         Inclusion
		witness      string
	}{
		{`^[a-z]+\.?$`, `^[a-z]+$`, Included, ""},
		{`^[a-z]+$`, `^[a-z]+\.?$`, NotIncluded, "a."},
		{`^[a-z]+$`, `[a-z]+$`, NotIncluded, "1a"},
		{`^(\*\.)?` + label + `(\.` + label + `)*$`, `^` + label + `$`, Included, ""},
		{`(?i)^k$`, `^[kK\x{212A}]$`, Included, ""},
		{`^[kK]$`, `(?i)^k$`, NotIncluded, "\u212a"},
		{`^.*$`, ``, NotIncluded, "\n"},
		{`^\p{L}+$`, `^[a-zé]+$`, Included, ""},
		{`a.{30}$`, `[ab]*a.{30}$`, Unknown, ""},
		{`(`, `a`, Unknown, ""},
	} {
		got, witness := Includes(tc.wide, tc.narrow)
		assert.Equal(t, []any{tc.want, tc.witness}, []any{got, witness}, "%s, %s", tc.wide, tc.narrow)
	}
}

func randomPattern(random *rand.Rand, depth int) string {
	atoms := []string{"a", "b", "A", "-", "[ab]", "[^a]", ".", `\w`, `\n`, "^", "$", `\b`, `\B`, "(?m:^)", "(?m:$)", "(?i:a)", ""}
	if depth == 0 {
		return atoms[random.IntN(len(atoms))]
	}
	a, b := randomPattern(random, depth-1), randomPattern(random, random.IntN(depth))
	return []string{a + b, a + b, "^" + a + "$", "(" + a + "|" + b + ")", "(" + a + ")*", "(" + a + ")?" + b, "(" + a + "){1,2}"}[random.IntN(7)]
}

// Package regexp is the judge: on every short text for an inclusion, and on the witness for the opposite.
func TestIncludesAgreesWithMatching(t *testing.T) {
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		for _, r := range "abA-\n" {
			texts = append(texts, texts[i]+string(r))
		}
	}
	random, outcomes := rand.New(rand.NewPCG(15, 7)), map[Inclusion]int{}
	for range 1500 {
		wide, narrow := regexp.MustCompile(randomPattern(random, 3)), regexp.MustCompile(randomPattern(random, 3))
		got, witness := Includes(wide.String(), narrow.String())
		if outcomes[got]++; got == NotIncluded {
			require.True(t, narrow.MatchString(witness) && !wide.MatchString(witness), "%s, %s: %q", wide, narrow, witness)
			continue
		}
		for _, text := range texts {
			if narrow.MatchString(text) && !wide.MatchString(text) {
				require.Fail(t, "a counter-example", "%s, %s: %q", wide, narrow, text)
			}
		}
	}
	assert.Greater(t, outcomes[Included], 300)
	assert.Greater(t, outcomes[NotIncluded], 300)
}

func TestIsUnanchored(t *testing.T) {
	for expr, want := range map[string]bool{
		`id-[0-9]+`: true, `^a|b$`: true, `^a$|b`: true, `^a$`: false, `^https?://`: false, `\.json$`: false, `^a$|^b$`: false, `(^a$)|^$`: false,
	} {
		assert.Equal(t, want, Compile(expr).IsUnanchored(), expr)
	}
}
