package cel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/defaulting"
	"github.com/admitsim/admitsim/pruning"
	"github.com/admitsim/admitsim/schema"
)

func TestEveryStageTakesANilSchema(t *testing.T) {
	obj := map[string]any{"a": "b"}
	for _, s := range []*schema.Schema{nil, {}} {
		_, err := pruning.Prune(s, obj)
		require.ErrorContains(t, err, "there is no schema")
		_, err = defaulting.Apply(s, obj)
		require.ErrorContains(t, err, "there is no schema")
		assert.Empty(t, s.Validate(t.Context(), obj, obj))
		assert.Empty(t, s.ValidateStatus(t.Context(), obj, obj))
		for _, rules := range []*cel.Rules{cel.New(s), nil, {}} {
			assert.Zero(t, rules.Len())
			assert.Empty(t, rules.Validate(t.Context(), obj, obj))
			assert.Empty(t, rules.Explain(t.Context(), obj, obj))
		}
	}
}

func TestEveryStageTakesANilObject(t *testing.T) {
	s, err := schema.Compile(&apiextensionsv1.JSONSchemaProps{
		Type: "object", Required: []string{"a"}, XValidations: apiextensionsv1.ValidationRules{{Rule: "has(self.a)"}},
		Properties: map[string]apiextensionsv1.JSONSchemaProps{"a": {Type: "integer", Default: &apiextensionsv1.JSON{Raw: []byte("1")}}},
	})
	require.NoError(t, err)
	pruned, err := pruning.Prune(s, nil)
	require.NoError(t, err)
	assert.Empty(t, pruned.Object)
	defaulted, err := defaulting.Apply(s, nil)
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"a": int64(1)}, defaulted.Object)
	assert.Empty(t, s.ValidateStatus(t.Context(), nil, nil).Violations())
	assert.NotPanics(t, func() {
		s.Validate(t.Context(), nil, nil)
		cel.New(s).Validate(t.Context(), nil, nil)
	})
}

func TestEveryStageLooksIntoGoValues(t *testing.T) {
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(t, yaml.Unmarshal([]byte(`{type: object, properties: {status: {type: object, properties: {
		names: {type: array, x-kubernetes-list-type: set, items: {type: string, maxLength: 2, x-kubernetes-validations: [{rule: "self != 'x'"}]}},
		sizes: {type: object, additionalProperties: {type: integer, maximum: 1, x-kubernetes-validations: [{rule: self >= oldSelf}]}}}}}}`), &props))
	s, err := schema.Compile(&props)
	require.NoError(t, err)
	rules := cel.New(s)
	judge := func(obj, old map[string]any) []any {
		obj, old = map[string]any{"status": obj}, map[string]any{"status": old}
		return []any{s.Validate(t.Context(), obj, old), s.ValidateStatus(t.Context(), obj, old), rules.Validate(t.Context(), obj, old), rules.Explain(t.Context(), obj, old)}
	}
	want := judge(map[string]any{"names": []any{"long", "x", "x"}, "sizes": map[string]any{"a": int64(2)}}, map[string]any{"sizes": map[string]any{"a": int64(3)}})
	require.Len(t, want[0].(schema.Result).Violations(), 3)
	require.Len(t, want[2].(cel.Result).Violations, 3)
	assert.Equal(t, want, judge(map[string]any{"names": []string{"long", "x", "x"}, "sizes": map[string]int{"a": 2}}, map[string]any{"sizes": map[string]int32{"a": 3}}))

	notJSON := map[string]any{"status": func() {}}
	assert.ErrorContains(t, s.Validate(t.Context(), notJSON, nil).Violations().ToAggregate(), "not JSON")
	assert.ErrorContains(t, rules.Validate(t.Context(), notJSON, nil).Violations.ToAggregate(), "not JSON")
}
