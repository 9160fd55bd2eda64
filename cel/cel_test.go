package cel_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/schema"
)

func TestACancelledContextInterruptsARule(t *testing.T) {
	s, err := schema.Compile(&apiextensionsv1.JSONSchemaProps{
		Type: "object",
		Properties: map[string]apiextensionsv1.JSONSchemaProps{"sizes": {
			Type:         "array",
			Items:        &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &apiextensionsv1.JSONSchemaProps{Type: "integer"}},
			XValidations: apiextensionsv1.ValidationRules{{Rule: "self.all(size, size > 0)"}},
		}},
	})
	require.NoError(t, err)
	rules, obj := cel.New(s), map[string]any{"sizes": slices.Repeat([]any{int64(1)}, 1000)}
	require.Empty(t, rules.Validate(t.Context(), obj, nil).Violations)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorContains(t, rules.Validate(ctx, obj, nil).Violations.ToAggregate(), "interrupted")
}
