package diff_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/pipeline"
)

const composite = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xapps.example.com}
spec:
  group: example.com
  names: {kind: XApp, plural: xapps}
  claimNames: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              size: {type: integer, maximum: 9}
`

func listed(r *diff.Report) (findings []string) {
	for _, f := range r.Findings {
		findings = append(findings, fmt.Sprintf("%s %s %s %s %s", f.Class, strings.TrimSuffix(f.CRD, ".example.com"), f.Field, f.Keyword, f.New))
	}
	return findings
}

func TestXRDs(t *testing.T) {
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(composite) }
	assert.Empty(t, compare(t, composite, composite).Findings)

	report := compare(t, composite, edited("maximum: 9", "maximum: 5"), diff.Objects(pipeline.YAML(exported("v1", "size: 7"))))
	assert.Equal(t, []string{"apps.example.com", "xapps.example.com"}, report.CRDs)
	assert.Equal(t, []string{"breaking xapps spec.size maximum new.yaml:17:37"}, listed(report))
	assert.NotNil(t, report.Findings[0].Proof)
	require.Len(t, report.Objects, 1)
	assert.Equal(t, diff.Breaking, report.Objects[0].Class, "the claim")

	assert.Equal(t, []string{"data-loss apps  crd "}, listed(compare(t, composite, edited("  claimNames", "  # claimNames"))))
	assert.Equal(t, diff.Breaking, compare(t, composite, composite+"  defaultCompositionUpdatePolicy: Manual\n").Class())

	unclaimed := edited("  claimNames", "  # claimNames")
	moved := compare(t, unclaimed, strings.Replace(unclaimed, "io/v1", "io/v2", 1)+"  scope: Cluster\n")
	assert.Equal(t, diff.DataLoss, moved.Class())
	assert.NotContains(t, moved.String(), "compositionRef")
}

func TestACRDFromAnotherReleaseOfCrossplane(t *testing.T) {
	docs, err := manifest.Parse("xrd.yaml", []byte(composite))
	require.NoError(t, err)
	var deployed []string
	for _, crd := range xrd.Derive(docs[0].Object()) {
		text, err := json.Marshal(crd)
		require.NoError(t, err)
		require.Contains(t, string(text), `"observedGeneration"`)
		deployed = append(deployed, strings.ReplaceAll(string(text), `"observedGeneration"`, `"generation"`))
	}
	assert.Empty(t, listed(compare(t, strings.Join(deployed, "\n---\n"), composite)))
}
