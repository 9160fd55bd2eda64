package property_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/propertytest"
	"github.com/admitsim/admitsim/property"
)

func TestAZeroThatEveryObjectHasIsKeptWhateverItsGoType(t *testing.T) {
	t.Parallel()
	const writeOnce = `x-kubernetes-validations: [{rule: "!has(oldSelf.value) || !oldSelf.value || has(self.value) && self.value"}], `
	for schema, want := range map[string][]string{
		"required: [value], properties: {value: {type: boolean}}": {"spec.value"},
		"properties: {value: {type: boolean, default: false}}":    {"spec.value"},
		"properties: {value: {type: boolean}}":                    nil,
	} {
		p := load(t, propertytest.API{Schema: writeOnce + schema})
		found := fieldsFound(t, p, property.Immutable("spec.value"), property.Decodes(&propertytest.Widget[propertytest.Value[bool]]{}))
		assert.ElementsMatch(t, want, found, schema)
	}
}

func TestTheFixForAnItemIsARuleThatTheServerRuns(t *testing.T) {
	t.Parallel()
	const items = `items: {type: object, required: [name, size], properties: {name: {type: string}, size: {type: integer`
	for schema, want := range map[string]string{
		items + "}}}": "no rule below spec.value has an oldSelf",
		"x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], " + items + `, x-kubernetes-validations: [{rule: self == oldSelf}]}}}`: "finds each element of oldSelf in self",
	} {
		p := load(t, propertytest.API{Schema: "required: [value], properties: {value: {type: array, minItems: 1, maxItems: 1, " + schema + "}}"})
		report, err := property.Search(t.Context(), p, widget, property.Immutable("spec.value[*].size"), property.Tries(0))
		require.NoError(t, err)
		require.Len(t, report.Findings, 1)
		assert.Contains(t, report.Findings[0].Fix, want)
	}
}
