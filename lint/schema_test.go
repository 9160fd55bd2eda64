package lint_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

func TestUnappliedDefaults(t *testing.T) {
	scaling := func(keywords string) string {
		return "properties: {scaling: {type: object, properties: {min: {type: integer, default: 1}, max: {type: integer}}, " + keywords + "}}, "
	}
	for name, tc := range map[string]struct {
		spec string
		want lint.Severity
	}{
		"optional parent":         {scaling(""), lint.Note},
		"required and defaulted":  {scaling("required: [min]"), lint.Note},
		"rules of its own":        {scaling(rules("self.min > 0")), lint.Note},
		"defaulted parent":        {scaling("default: {}"), ""},
		"required parent":         {scaling("") + "required: [scaling]", ""},
		"needs a user's value":    {scaling("required: [max]"), ""},
		"a rule needs a value":    {scaling(rules("has(self.max)")), ""},
		"presence has a meaning":  {scaling("") + rules("!has(self.scaling)"), ""},
		"presence picks a branch": {scaling("") + "not: {required: [scaling]}", ""},
		"a feature with a mode":   {"properties: {f: {type: object, properties: {mode: {type: string, enum: [A, B], default: A}, b: {type: string}}, " + rules("self.mode == 'B' || !has(self.b)") + "}}", ""},
		"a feature spelt out":     {"properties: {f: {type: object, properties: {budget: {type: object, default: {percent: 20}, properties: {percent: {type: integer}}}}}}", ""},
		"a feature that is on":    {"properties: {f: {type: object, properties: {enabled: {type: boolean, default: true}}}}", ""},
		"a reference":             {`properties: {f: {type: object, properties: {name: {type: string, default: ""}}}}`, ""},
		"items":                   {"properties: {l: {type: array, items: {type: object, properties: {min: {type: integer, default: 1}}}}}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			found := findings(t, spec(tc.spec), lint.UnappliedDefault)
			if tc.want == "" {
				assert.Empty(t, found)
				return
			}
			require.Len(t, found, 1)
			assert.Equal(t, []any{tc.want, "spec.scaling"}, []any{found[0].Severity, found[0].Field})

			saved := func(keywords string) any {
				return admit(t, spec(keywords), pipeline.Create(widget("spec: {}"))).Object().Object["spec"]
			}
			fixed := strings.Replace(tc.spec, "scaling: {", "scaling: {"+regexp.MustCompile(`default: \{.*\}`).FindString(found[0].Message)+", ", 1)
			assert.Empty(t, saved(tc.spec))
			assert.Equal(t, map[string]any{"scaling": map[string]any{"min": int64(1)}}, saved(fixed))
			assert.Empty(t, findings(t, spec(fixed), lint.UnappliedDefault))
		})
	}
}

func TestUnappliedDefaultNamesEachParent(t *testing.T) {
	found := findings(t, "properties: {spec: {type: object, properties: {a: {type: object, properties: {b: {type: integer, default: 1}}}}}}", lint.UnappliedDefault)
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Message, "set default: {} on spec.a, and default: {} on spec.")
}

func TestUnappliedDefaultOfTheSpecIsAWarning(t *testing.T) {
	found := findings(t, "properties: {spec: {type: object, properties: {mode: {type: string, enum: [A, B], default: A}}}}", lint.UnappliedDefault)
	require.Len(t, found, 1)
	assert.Equal(t, lint.Warning, found[0].Severity)
}

func TestPreservedTypos(t *testing.T) {
	const preserve, size = "x-kubernetes-preserve-unknown-fields: true", "properties: {size: {type: integer}}"
	for name, tc := range map[string]struct {
		root, object string
		want         lint.Severity
	}{
		"beside properties": {spec(preserve + ", " + size), "spec: {szie: 1}", lint.Warning},
		"all of the spec":   {spec(preserve), "spec: {szie: 1}", lint.Warning},
		"root":              {preserve, "sepc: {}", lint.Warning},
		"through a list":    {spec("properties: {l: {type: array, " + preserve + ", items: {type: object, " + size + "}}}"), "spec: {l: [{szie: 1}]}", lint.Warning},
		"free-form":         {spec("properties: {raw: {" + preserve + "}}"), "spec: {raw: {szie: 1}}", lint.Note},
		"nowhere":           {spec(size), "spec: {szie: 1}", ""},
		"a map of objects":  {spec(preserve + ", additionalProperties: {type: object, " + size + "}"), "spec: {k: {szie: 1}}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			result := admit(t, tc.root, pipeline.Create(widget(tc.object), pipeline.FieldValidation(metav1.FieldValidationStrict)))
			assert.Equal(t, tc.want != "", result.Allowed(), "the server")
			found := findings(t, tc.root, lint.PreservedTypos)
			if tc.want == "" {
				assert.Empty(t, found)
			} else if assert.Len(t, found, 1) {
				assert.Equal(t, tc.want, found[0].Severity)
			}
		})
	}
}
