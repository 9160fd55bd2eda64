package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/manifest"
)

func TestAnOutlineNamesWhatTheParserDoes(t *testing.T) {
	const head = "apiVersion: v1\nkind: Role\n"
	for name, text := range map[string]string{
		"as kubectl prints it": head + "metadata:\n  annotations:\n    name: other\n  name: system:a\n  namespace: b\nspec:\n  name: other\n",
		"a name above it":      "data:\n  name: other\n" + head + "metadata:\n  name: a\n",
		"quotes":               head + "metadata:\n  name: a\n  namespace: \"007\"\n",
		"a comment":            head + "metadata:\n  name: a # b\n",
		"wider indents":        head + "metadata:\n    name: a\n    namespace: b\n",
		"the kind last":        "apiVersion: v1\nmetadata:\n  name: a\nkind: Role\n",
		"JSON":                 `{"apiVersion": "v1", "kind": "Role", "metadata": {"name": "a"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			outlines, err := manifest.Outlines("file", []byte(text))
			require.NoError(t, err)
			require.Len(t, outlines, 1)
			o := outlines[0]
			doc, err := o.Document()
			require.NoError(t, err)
			assert.Equal(t, []string{doc.APIVersion, doc.Kind, doc.Namespace, doc.Name}, []string{o.APIVersion, o.Kind, o.Namespace, o.Name})
		})
	}
}

func TestAnOutlinedDocumentIsParsedOnlyOnDemand(t *testing.T) {
	const object = "apiVersion: v1\nkind: Role\nmetadata:\n  name: a\n"
	outlines, err := manifest.Outlines("file", []byte(object+"spec: [\n---\n"+object+"  \"namespace\": b\n"))
	require.NoError(t, err)
	require.Len(t, outlines, 2)
	assert.Equal(t, "a", outlines[0].Name)
	_, err = outlines[0].Document()
	assert.ErrorContains(t, err, "file:")
	_, err = outlines[1].Document()
	assert.ErrorContains(t, err, "file:7:1: this is laid out like")
}
