package cel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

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
