package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

func TestDeadRules(t *testing.T) {
	const (
		never    = `{type: string, x-kubernetes-validations: [{rule: "false"}]}`
		untyped  = "x-kubernetes-preserve-unknown-fields: true, properties: {a: " + never + "}"
		embedded = "type: object, x-kubernetes-embedded-resource: true, properties: {"
		envelope = "apiVersion: {type: string}, kind: {type: string}, metadata: {type: object, properties: {name: {type: string}, generateName: {type: string}, "
		resource = "{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: b}}"
	)
	for name, tc := range map[string]struct{ schema, value, says string }{
		"typed":             {"type: object, properties: {a: " + never + "}", "{a: b}", ""},
		"untyped":           {untyped, "{a: b}", "spec.x has no type"},
		"untyped items":     {"type: array, maxItems: 2, items: {" + untyped + "}", "[{a: b}]", "spec.x[*] has no type"},
		"untyped values":    {"type: object, maxProperties: 2, additionalProperties: {" + untyped + "}", "{k: {a: b}}", "spec.x[*] has no type"},
		"embedded name":     {embedded + "metadata: {type: object, properties: {name: " + never + "}}}", resource, ""},
		"embedded other":    {embedded + "metadata: {type: object, properties: {namespace: " + never + "}}}", resource, "has only name and generateName"},
		"envelope declared": {embedded + envelope + "namespace: " + never + "}}}", resource, ""},
	} {
		t.Run(name, func(t *testing.T) {
			root, isDead := spec("properties: {x: {"+tc.schema+"}}"), tc.says != ""
			var recorder coverage.Recorder
			p, err := pipeline.New(pipeline.Load(pipeline.YAML(crdText(root))), recorder.Option())
			require.NoError(t, err)
			result, err := p.Admit(t.Context(), pipeline.Create(widget("metadata: {name: w}, spec: {x: "+tc.value+"}")))
			require.NoError(t, err)
			assert.Equal(t, isDead, result.Allowed(), result)
			assert.Equal(t, !isDead, strings.Contains(fmt.Sprint(result.Err()), "failed rule: false"), result)
			assert.Equal(t, isDead, slices.ContainsFunc(result.Trace(), func(s pipeline.Step) bool { return s.Reason == pipeline.ReasonDeadRule }))

			var text strings.Builder
			require.NoError(t, recorder.Report().WriteText(&text))
			assert.Equal(t, isDead, strings.Contains(text.String(), "the server never runs it"))

			if found := findings(t, root, lint.DeadRule); !isDead {
				assert.Empty(t, found)
			} else if assert.Len(t, found, 1) {
				assert.Contains(t, found[0].Message, tc.says)
			}
		})
	}

	found := findings(t, spec("properties: {x: {"+embedded+"metadata: {type: object, properties: {namespace: {type: string}}, "+rules("has(self.__namespace__)")+"}}}}"), lint.DeadRule)
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Message, "no field namespace")
}
