package lint_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

func TestWhatOlderReleasesLack(t *testing.T) {
	listOf := func(count, item string) string {
		return crdText(spec("properties: {a: {type: array, maxItems: " + count + ", items: {" + item + "}}}"))
	}
	rule := func(fields string) string {
		return crdText(spec("required: [a], properties: {a: {type: boolean}}, x-kubernetes-validations: [{" + fields + "}]"))
	}
	for _, tc := range []struct {
		last, first string
		severity    lint.Severity
		says, crd   string
	}{
		{"1.26", "1.27", lint.Error, "does not have messageExpression", rule(`rule: self.a, messageExpression: "'no'"`)},
		{"1.27", "1.28", lint.Error, "does not have reason", rule("rule: self.a, reason: FieldValueForbidden")},
		{"1.27", "1.28", lint.Error, "does not have fieldPath", rule("rule: self.a, fieldPath: .a")},
		{"1.29", "1.30", lint.Error, "does not have optionalOldSelf", rule("rule: self.a || oldSelf.hasValue(), optionalOldSelf: true")},
		{"1.30", "1.31", lint.Error, "does not have selectableFields", strings.Replace(rule("rule: self.a"), "served:", "selectableFields: [{jsonPath: .spec.a}], served:", 1)},
		{"1.34", "1.35", lint.Warning, "does not know the format k8s-short-name", listOf("1", "type: string, format: k8s-short-name")},
		{"1.35", "1.36", lint.Note, "does not hold a number", listOf("1", "type: integer, format: int32")},
		{"1.28", "1.29", lint.Error, "cost of the rule", listOf("100", "type: string, enum: [ab], "+rules("self.contains('a')"))},
		{"1.33", "1.34", lint.Error, "cost of the rule", listOf("100", "x-kubernetes-int-or-string: true, maxLength: 9, "+rules("type(self) == int || isQuantity(self)"))},
		{"1.36", "1.37", lint.Error, "cost of the rule", crdText("required: [hosts], properties: {hosts: {type: array, maxItems: 1000, items: {type: string, maxLength: 60}}}, " +
			rules("self.hosts.all(h, self.metadata.name.contains(h))"))},
	} {
		t.Run(tc.says+" on "+tc.last, func(t *testing.T) {
			on := func(release string) (found []lint.Finding) {
				report, err := lint.Run(lint.Options{MinKubernetes: release}, pipeline.YAML(tc.crd))
				require.NoError(t, err)
				for _, f := range report.Findings {
					if require.NotEqual(t, lint.Invalid, f.Check, f.Message); f.Check == lint.MinKubernetes {
						found = append(found, f)
					}
				}
				return found
			}
			assert.Empty(t, on(tc.first))
			found := on(tc.last)
			require.Len(t, found, 1)
			assert.Equal(t, tc.severity, found[0].Severity)
			assert.Regexp(t, tc.says+".* raise the minimum to "+tc.first, found[0].Message)
		})
	}
}
