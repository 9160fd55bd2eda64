package vacuous

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/diff/internal/shape"
)

func TestHolds(t *testing.T) {
	var before shape.Node
	require.NoError(t, yaml.Unmarshal([]byte(`
type: object
required: [mode, list]
properties:
  mode: {type: string, enum: [a, b]}
  optional: {type: string, enum: [a]}
  open: {type: object, x-kubernetes-preserve-unknown-fields: true}
  list: {type: array, items: {type: object, properties: {x: {type: string}}}}
`), &before))
	text := shape.Node{"type": "string"}
	after := before.With("properties", before.Node("properties").With("fresh", text).With("filled", text.With("default", "a")).
		With("open", before.Property("open").With("properties", shape.Node{}.With("fresh", text))))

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
	} {
		assert.Equal(t, want, Holds(rule, before, after), rule)
	}
}
