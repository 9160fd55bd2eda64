package diff_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/internal/analysis/example"
)

// An author writes a random schema. Two with the same seeds but for stray write nearly the same.
type author struct{ shape, choices, stray *rand.Rand }

func (a author) pick(choices ...string) string {
	i := a.choices.IntN(len(choices))
	if a.stray != nil && a.stray.IntN(7) == 0 {
		i = a.stray.IntN(len(choices))
	}
	return choices[i]
}

func (a author) compare() string { return a.pick(" < ", " <= ", " == ", " != ", " >= ", " > ") }

func (a author) condition(depth int) string {
	if depth > 0 {
		x, y, z := a.condition(depth-1), a.condition(a.shape.IntN(depth)), a.condition(0)
		switch a.shape.IntN(4) {
		case 0:
			return "!(" + x + ")"
		case 1:
			return fmt.Sprintf("(%s ? %s : %s)", z, x, a.pick(y, "true"))
		}
		return a.pick("("+x+" && "+y+")", "("+x+" || "+y+")", x)
	}
	number := a.pick("1", "2", "3")
	switch a.shape.IntN(10) {
	case 0:
		return "has(self." + a.pick("count", "word", "list") + ")"
	case 1:
		return "self.count" + a.compare() + number
	case 2:
		return number + a.compare() + "size(self.word)"
	case 3:
		return "self.word in " + a.pick("['a']", "['a', 'ab']", "['ab', 'a', '2s']")
	case 4:
		return "self.word.matches(" + a.pick("'^a$'", "'^a'", "'a|s'") + ")"
	case 5:
		return "self.list." + a.pick("all", "exists", "exists_one") + "(i, i" + a.compare() + number + ")"
	case 6:
		return "self.either" + a.compare() + number
	case 8:
		return a.pick("self.count"+a.compare()+"size(self.word)", "self.word.size()"+a.compare()+"self.count")
	case 7:
		return "duration(self.word)" + a.compare() + "duration('" + number + "s')"
	}
	return "quantity(self.word)." + a.pick("isLessThan", "isGreaterThan") + "(quantity('" + number + "'))"
}

func (a author) schema() string {
	return fmt.Sprintf(`type: object, required: [%s], properties: {count: {type: integer%s}, word: {type: string, maxLength: 9%s},
		list: {type: array, maxItems: 3, items: {type: integer%s}}, either: {x-kubernetes-int-or-string: true, maxLength: 9}}, %s`,
		a.pick("", "count", "word, list"), a.pick("", ", minimum: 2", ", maximum: 2", ", default: 2"),
		a.pick("", ", enum: [a, ab]", ", pattern: '^a'", ", pattern: '^[a2]'"), a.pick("", ", maximum: 2"), rule(a.condition(a.shape.IntN(3))))
}

// smallValues are all the values that the author's constants tell apart, or nearly.
func smallValues() []map[string]any {
	values := []map[string]any{{}}
	for name, choices := range map[string][]any{
		"count": {int64(0), int64(1), int64(2), int64(3), int64(4)}, "word": {"", "a", "ab", "2s", "3s", "2", "aaaa"},
		"list": {[]any{}, []any{int64(1)}, []any{int64(2), int64(3)}}, "either": {"a", int64(2)},
	} {
		for _, value := range slices.Clone(values) {
			for _, choice := range choices {
				with := map[string]any{name: choice}
				for key := range value {
					with[key] = value[key]
				}
				values = append(values, with)
			}
		}
	}
	return values
}

func checkerOf(t *testing.T, keywords string) *example.Checker {
	t.Helper()
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(t, yaml.Unmarshal([]byte("{type: object, properties: {x: {"+keywords+"}}}"), &props))
	checker, err := example.NewChecker(&props)
	require.NoError(t, err)
	return checker
}

func TestNothingIsRefusedAfterASafeChange(t *testing.T) {
	seeds, values, proofs := uint64(250), smallValues(), 0
	if testing.Short() {
		seeds /= 10
	}
	for seed := range seeds {
		source := func(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }
		before, after := author{source(1), source(2), nil}.schema(), author{source(1), source(2), source(3)}.schema()
		report := compare(t, field(before), field(after))
		if len(report.Findings) == 0 || report.Class() != diff.Safe {
			continue
		}
		if slices.ContainsFunc(report.Findings, func(f diff.Finding) bool { return f.Keyword == "x-kubernetes-validations" }) {
			proofs++
		}
		was, is := checkerOf(t, before), checkerOf(t, after)
		for _, value := range values {
			if obj := map[string]any{"x": value}; len(was.Faults(t.Context(), obj, nil)) == 0 {
				require.Empty(t, is.Faults(t.Context(), obj, nil), "seed %d: %v\nbefore: %s\nafter: %s", seed, value, before, after)
			}
		}
	}
	assert.GreaterOrEqual(t, proofs, int(seeds/25), "rules that were proved safe")
}

// union writes an object whose keywords depend on which of its fields are there.
func (a author) union() (schema string, hasThird bool) {
	third := a.pick("", "c: {type: integer},", "c: {type: integer, default: 1},")
	branches := "[{required: [a]}, " + a.pick("{required: [b]}", "{required: [a, b]}")
	if third != "" {
		branches += a.pick(", {required: [c]}", "")
	}
	return fmt.Sprintf("type: object, properties: {%s a: {type: integer%s}, b: {type: integer, format: int32%s}}, %s: %s]%s", third,
		a.pick("", ", nullable: true"), a.pick("", ", maximum: 5", ", maximum: 4294967295", ", minimum: 0.5"),
		a.pick("oneOf", "oneOf", "anyOf"), branches, a.pick("", "", ", maxProperties: 1")), third != ""
}

func TestNoUnionIsRefusedAfterASafeChange(t *testing.T) {
	seeds, proofs := uint64(200), 0
	if testing.Short() {
		seeds /= 4
	}
	for seed := range seeds {
		source := func(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }
		before, hasThird := author{choices: source(2)}.union()
		after, _ := author{choices: source(2), stray: source(3)}.union()
		if before == after || compare(t, field(before), field(after)).Class() != diff.Safe {
			continue
		}
		proofs++
		was, is := checkerOf(t, before), checkerOf(t, after)
		for code := range 27 { // each field is absent, null or 1
			value := map[string]any{}
			for name, state := range map[string]int{"a": code % 3, "b": code / 3 % 3, "c": code / 9} {
				if state > 0 && (name != "c" || hasThird) {
					value[name] = []any{nil, int64(1)}[state-1]
				}
			}
			if obj := map[string]any{"x": value}; len(was.Faults(t.Context(), obj, nil)) == 0 {
				require.Empty(t, is.Faults(t.Context(), obj, nil), "seed %d: %v\nbefore: %s\nafter: %s", seed, value, before, after)
			}
		}
	}
	assert.GreaterOrEqual(t, proofs, int(seeds/25))
}
