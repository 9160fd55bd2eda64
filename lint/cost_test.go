package lint_test

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

func load(text string) error {
	_, err := pipeline.New(pipeline.Load(pipeline.YAML(text)))
	return err
}

// bounded puts each bound where a schema has its field in angle brackets, and drops the other marks.
func bounded(text string, bounds ...lint.Bound) string {
	for _, b := range bounds {
		text = strings.Replace(text, "<"+b.Field+">", fmt.Sprintf("%s: %d,", b.Keyword, b.Suggested), 1)
	}
	for strings.Contains(text, "<spec") {
		start := strings.Index(text, "<spec")
		text = text[:start] + text[start+strings.Index(text[start:], ">")+1:]
	}
	return text
}

func TestMissingBounds(t *testing.T) {
	const pattern = "matches('^[a-z]+(-[a-z]+)*$')"
	for _, tc := range []struct {
		name, spec string
		want       []string
	}{
		{"list and its strings", "properties: {a: {<spec.a> type: array, items: {<spec.a[*]> type: string}, " + rules("self.all(x, x."+pattern+")") + "}}",
			[]string{"spec.a maxItems", "spec.a[*] maxLength"}},
		{"not what the rule hardly reads", "required: [a, b, c], properties: {a: {<spec.a> type: array, items: {type: integer}}, b: {type: array, items: {type: string}}, " +
			"c: {type: string}, d: {type: string}}, " + rules("size(self.b) > 0 && self.c != '' && self.a.all(x, self.a.exists_one(y, x == y))"),
			[]string{"spec.a maxItems"}},
		{"list above the rule", "properties: {a: {<spec.a> type: array, items: {type: string, maxLength: 2000, " + rules("self."+pattern) + "}}}",
			[]string{"spec.a maxItems"}},
		{"map and list above the rule", "properties: {a: {<spec.a> type: object, additionalProperties: {<spec.a[*]> type: array, items: {type: string, maxLength: 200, " + rules("self."+pattern) + "}}}}",
			[]string{"spec.a maxProperties", "spec.a[*] maxItems"}},
		{"messageExpression", "properties: {a: {<spec.a> type: array, items: {type: integer}, x-kubernetes-validations: [{rule: 'true', messageExpression: \"self.all(x, x in self) ? 'a' : 'b'\"}]}}",
			[]string{"spec.a maxItems"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := crdText(spec(tc.spec))
			require.ErrorContains(t, load(bounded(text)), "exceeds budget")
			report := run(t, bounded(text))
			require.Len(t, report.Findings, 1, report)
			assert.Equal(t, lint.RuleCost, report.Findings[0].Check)

			costliest := report.Schemas[0].Expressions[0]
			var got []string
			for _, b := range costliest.Bounds {
				got = append(got, b.Field+" "+b.Keyword)
				assert.Contains(t, report.Findings[0].Message, fmt.Sprintf("%s: %d on %s", b.Keyword, b.Suggested, b.Field))
			}
			assert.Equal(t, tc.want, got)

			require.NoError(t, load(bounded(text, costliest.Bounds...)))
			assert.Equal(t, costliest.BoundedCost, run(t, bounded(text, costliest.Bounds...)).Schemas[0].Expressions[0].Cost)
			for i := range costliest.Bounds {
				others := slices.Delete(slices.Clone(costliest.Bounds), i, i+1)
				assert.Greater(t, run(t, bounded(text, others...)).Schemas[0].Cost, 2*costliest.BoundedCost, "%s drives the cost", got[i])
			}
		})
	}
}

func TestCostWithoutMissingBounds(t *testing.T) {
	report := run(t, crdText(spec("properties: {a: {type: array, maxItems: 9000, items: {type: integer}, "+rules("self.all(x, self.exists_one(y, x == y))")+"}}")))
	require.Len(t, report.Findings, 1, report)
	assert.Contains(t, report.Findings[0].Message, "The limits are too high: with maxItems: 64 on spec.a (now 9000) it would be")

	report = run(t, crdText(spec(`required: [a], properties: {a: {type: integer}}, x-kubernetes-validations: [{rule: 'true', messageExpression: "'a is ' + string(self.a)"}]`)))
	require.Len(t, report.Findings, 1, report)
	assert.Contains(t, report.Findings[0].Message, "Simplify the expression")
}

// The first list that lint finds too long is the first that the server does.
func TestBudgetsAreTheServers(t *testing.T) {
	for check, copies := range map[lint.Check]int{lint.RuleCost: 1, lint.SchemaCost: 13} {
		t.Run(string(check), func(t *testing.T) {
			text := func(maxItems int) string {
				return crdText(spec(fmt.Sprintf("properties: {a: {type: array, maxItems: %d, items: {type: string, maxLength: 1000, %s}}}",
					maxItems, rules(slices.Repeat([]string{"self.contains('abc')"}, copies)...))))
			}
			first := sort.Search(1<<15, func(maxItems int) bool { return load(text(maxItems)) != nil })
			require.ErrorContains(t, load(text(first)), "exceeds budget")
			assert.Empty(t, run(t, text(first-1)).Findings)

			report := run(t, text(first))
			require.Len(t, report.Findings, 1, report)
			assert.Equal(t, check, report.Findings[0].Check)
			assert.Contains(t, report.Findings[0].Message, " on spec.a")
		})
	}
}

func TestSchemaBudgetNamesMissingBounds(t *testing.T) {
	text := crdText(spec("properties: {a: {<spec.a> type: array, items: {type: integer}, " + rules(slices.Repeat([]string{"self.all(x, x > 0)"}, 14)...) + "}}"))
	require.ErrorContains(t, load(bounded(text)), "total for entire OpenAPIv3 schema exceeds budget by factor of 1.10")
	report := run(t, bounded(text))
	require.Len(t, report.Findings, 1, report)
	assert.Equal(t, "the estimated cost of all the rules is 110,100,438, and the budget is 100,000,000. To bring that within the budget, set maxItems: 64 on spec.a.",
		report.Findings[0].Message)
	assert.NoError(t, load(bounded(text, report.Schemas[0].Expressions[0].Bounds...)))
}
