package rule

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/shape"
)

func tree(t *testing.T, properties string) *shape.Node {
	t.Helper()
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(t, yaml.UnmarshalStrict([]byte("{type: object, required: [mode, list], properties: {"+properties+"}}"), &props))
	root, err := shape.New(&props)
	require.NoError(t, err)
	return root
}

func TestHolds(t *testing.T) {
	const kept = `mode: {type: string, enum: [a, b]}, optional: {type: string, enum: [a]}, either: {x-kubernetes-int-or-string: true, default: 1},
		list: {type: array, items: {type: object, properties: {x: {type: string}}}}, `
	before := tree(t, kept+"open: {type: object, x-kubernetes-preserve-unknown-fields: true}")
	after := tree(t, kept+`fresh: {type: string}, filled: {type: string, default: a},
		open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {fresh: {type: string}}}`)

	for rule, want := range map[string]bool{
		"!has(self.fresh) || size(self.fresh) > 3":              true,
		"self.mode == 'c' ? has(self.fresh) : !has(self.fresh)": true,
		"self.mode == 'a' ? !has(self.fresh) : true":            true,
		"!has(self.optional) || self.optional != 'c'":           true,
		"self.list.filter(i, has(self.fresh)).size() <= 1":      true,
		"self.list.all(i, has(i.x) || !has(i.x))":               true,
		"has(self.fresh)":                                           false,
		"!has(self.filled)":                                         false,
		"self.mode != 'b'":                                          false,
		"self.optional != 'c'":                                      false, // an error where it is absent
		"self.optional == 'a' ? true : true":                        false,
		"!has(self.open) || !has(self.open.fresh)":                  false,
		"self.list.all(i, self.list.all(j, has(i.x) == has(j.x)))":  false,
		"self.list.all(i, has(i.x)) || self.list.all(i, !has(i.x))": false,
		"self.list.exists(i, true)":                                 false,
		"self.mode == oldSelf.mode":                                 false,
		"self.list.filter(i, has(self.fresh)).size() >= 1":          false,
		"self.list.all(self, !has(self.x))":                         false,
		"self.either == true || self.either == false":               false,
		"!has(self.list[0].x) || has(self.list[0].x)":               false,
		"int(self.mode) > 0 || int(self.mode) <= 0":                 false,
		"!has(self.metadata.name)":                                  false,
		// It takes three items to fail these.
		"size(self.list) <= 2": false,
		"!['a', 'b', 'c'].all(v, self.list.exists(i, has(i.x) && i.x == v))":                           false,
		"[self.list.filter(i, has(i.x))].all(l, !l.exists(i, i.x == 'a') || !l.exists(i, i.x == 'b'))": false,
	} {
		assert.Equal(t, want, Holds(Parse(rule), after, before), rule)
	}
}

func TestHoldsWithinTheBoundsOfKeywords(t *testing.T) {
	root := tree(t, `mode: {type: integer, minimum: 0, maximum: 9, exclusiveMaximum: true}, list: {type: array, minItems: 1, maxItems: 4, items: {type: string, maxLength: 3}}`)
	for rule, want := range map[string]bool{
		"self.mode >= 0 && self.mode < 9":                                true,
		"self.mode >= 2 || self.mode <= 5":                               true,
		"self.mode > 2 || self.mode < 3":                                 true,
		"self.mode > 3 || self.mode < 3":                                 false,
		"self.mode >= 6 || self.mode <= 4":                               false,
		"self.list.all(x, x.matches('[a-z]*'))":                          true,
		"self.list.all(x, x.matches('^[a-z]*$'))":                        false,
		"self.mode > 0":                                                  false,
		"self.mode < 8":                                                  false,
		"self.mode + 1 > 1":                                              false,
		"size(self.list) > 0 && size(self.list) <= 4":                    true,
		"size(self.list) < 4":                                            false,
		"size(self.list) != 0":                                           true,
		"size(self.list) != 2":                                           false,
		"self.list.all(x, size(x) <= 3)":                                 true,
		"self.list.all(x, self.list.all(y, size(x) + 1 == size(y) + 1))": false,
	} {
		assert.Equal(t, want, Holds(Parse(rule), root, root), rule)
	}
}

func TestAFixedSizeEqualsItsNumber(t *testing.T) {
	root := tree(t, `mode: {type: integer}, list: {type: array, minItems: 3, maxItems: 3, items: {type: string}}`)
	assert.False(t, Holds(Parse("self.mode != 3 || self.mode != size(self.list)"), root, root))
	assert.True(t, Holds(Parse("self.mode != 3 || self.mode == size(self.list)"), root, root))
}
