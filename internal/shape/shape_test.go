package shape

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

func sample(t *testing.T) *Node {
	t.Helper()
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(t, yaml.UnmarshalStrict([]byte(`
type: object
properties:
  ports: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {name: {type: string, format: colour}}}}
  labels: {type: object, additionalProperties: {type: string}}
`), &props))
	root, err := New(&props)
	require.NoError(t, err)
	return root
}

func TestNodesKnowTheirPlaces(t *testing.T) {
	var places []string
	for n := range sample(t).All() {
		places = append(places, n.Field()+" at "+n.Written().String())
	}
	assert.Equal(t, []string{
		" at ", "labels at properties.labels", "labels[*] at properties.labels.additionalProperties",
		"ports at properties.ports", "ports[*] at properties.ports.items", "ports[*].name at properties.ports.items.properties.name",
	}, places)
}

func TestAt(t *testing.T) {
	root, item := sample(t), fieldref.Path{}.Child("ports").At(3)
	name := root.At(item.Child("name"))
	assert.Equal(t, []string{"colour", ""}, []string{name.Format, name.OpenAPI.Format})
	assert.True(t, root.At(item).KeepsUnknown())
	assert.False(t, name.KeepsUnknown())
	assert.Same(t, Any, root.At(item.Child("other").At(0)))
}

func TestWalkPassesOverWhatHasNoSchema(t *testing.T) {
	obj := map[string]any{"other": "a", "labels": map[string]any{"k": "v"}, "ports": []any{map[string]any{"name": "a", "other": "b"}}}
	var paths []string
	assert.True(t, sample(t).Walk(obj, func(_ *Node, _ any, path fieldref.Path) bool {
		paths = append(paths, path.String())
		return true
	}))
	assert.ElementsMatch(t, []string{"", "labels", "labels.k", "ports", "ports[0]", "ports[0].name"}, paths)
	assert.False(t, sample(t).Walk(obj, func(n *Node, _ any, _ fieldref.Path) bool { return n.Name != "name" }))
}
