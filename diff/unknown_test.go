package diff

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
)

// No CRD that loads today has such fields, so they are put in after loading, as a later
// Kubernetes would have them.
func TestFieldsOfTheFutureAreNotJudged(t *testing.T) {
	crd := pipeline.YAML(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object}}}
`)
	judge := func(t *testing.T, edit func(*definition)) (summary string) {
		olds, err := new(Report).load("old", crd)
		require.NoError(t, err)
		news, err := new(Report).load("new", crd)
		require.NoError(t, err)
		p := &pair{old: olds["apps.example.com"], new: news["apps.example.com"]}
		edit(p.new)
		require.NoError(t, p.judge(t.Context()))
		require.Len(t, p.findings(), 1)
		assert.Equal(t, NotJudged, p.findings()[0].Class)
		return p.findings()[0].Summary
	}
	t.Run("schema", func(t *testing.T) {
		assert.Equal(t, `id added: "future"`, judge(t, func(d *definition) {
			d.storage.root().ID, d.storage.fields.Mapping("schema").Mapping("openAPIV3Schema")["id"] = "future", "future"
		}))
	})
	for name, place := range map[string]func(*definition) map[string]any{
		"spec":         func(d *definition) map[string]any { return d.spec },
		"names":        func(d *definition) map[string]any { return d.spec.Mapping("names") },
		"version":      func(d *definition) map[string]any { return d.storage.fields },
		"subresources": func(d *definition) map[string]any { return d.storage.fields.Mapping("subresources") },
		"validation":   func(d *definition) map[string]any { return d.storage.fields.Mapping("schema") },
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "future added: true", judge(t, func(d *definition) { place(d)["future"] = true }))
		})
	}
}
