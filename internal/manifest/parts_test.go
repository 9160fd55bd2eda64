package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

func TestPatchedObjectIsLocatedInItsPatchOrItsBase(t *testing.T) {
	outer, err := manifest.ParseFragment("base.yaml", []byte("object:\n  apiVersion: v1\n  kind: A\n  kept: 1\n  changed: 2\n  list: [a, b]\n"))
	require.NoError(t, err)
	bases, err := outer.ObjectsAt(fieldref.Path{}.Child("object"), outer.Object()["object"])
	require.NoError(t, err)
	patch, err := manifest.ParseFragment("patch.yaml", []byte("list: [c]\nchanged: 3\n"))
	require.NoError(t, err)
	doc, err := bases[0].Patched(patch, []byte(`{"apiVersion": "v1", "kind": "A", "kept": 1, "changed": 3, "list": ["c"]}`))
	require.NoError(t, err)

	for field, want := range map[string]struct {
		position, line string
		exact          bool
	}{
		"kept":    {"base.yaml:4:3", "  kept: 1", true},
		"changed": {"patch.yaml:2:1", "changed: 3", true},
		"list[1]": {"patch.yaml:1:1", "list: [c]", false},
	} {
		path, err := fieldref.Parse(field)
		require.NoError(t, err)
		position, exact := doc.Locate(path)
		assert.Equal(t, want.position, position.String(), field)
		assert.Equal(t, want.exact, exact, field)
		assert.Equal(t, want.line, doc.LineAt(position), field)
	}
}
