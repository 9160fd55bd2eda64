package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const composite = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xwidgets.example.com}
spec:
  group: example.com
  names: {kind: XWidget, plural: xwidgets}
  claimNames: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          # top
          spec:
            # spec
            properties:
              # field
              size: {type: integer}
`

func TestXRDs(t *testing.T) {
	modern := strings.NewReplacer("io/v1", "io/v2", "  claimNames", "  # claimNames").Replace(composite)
	for _, tc := range []struct{ place, written, want string }{
		{"# top", "", ""},
		{"# top", "extra: {type: string}", "dropped-by-crossplane extra  15"},
		{"# top", "status: {properties: {phase: {type: string, default: New}}}", ""},
		{"# spec", "anyOf: [{required: [size]}]", "dropped-by-crossplane spec anyOf 17"},
		{"# spec", "default: {}", "dropped-by-crossplane spec default 17"},
		{"# spec", "x-kubernetes-preserve-unknown-fields: true", "preserved-typos spec x-kubernetes-preserve-unknown-fields 17"},
		{"# spec", rules("self.size < 9"), "unguarded-field spec self.size < 9 17"},
		{"# field", "tier: {type: string, maxLenght: 3}", "dropped-by-crossplane spec.tier maxLenght 19"},
		{"# field", "tier: {type: string, " + rules("self == oldSelf") + "}", "dodgeable-rule spec.tier self == oldSelf 19"},
	} {
		for _, text := range []string{composite, modern} {
			report := run(t, strings.Replace(text, tc.place, tc.written, 1))
			var got []string
			for _, f := range report.Findings {
				got = append(got, fmt.Sprintf("%s %s %s %d", f.Check, f.Field, f.Subject, f.Line))
				assert.NotContains(t, f.Message, "claimRef")
			}
			assert.Equal(t, tc.want, strings.Join(got, "; "), "%s", report)
		}
	}
}

func TestAnXRDWhoseCRDIsRefused(t *testing.T) {
	report := run(t, strings.Replace(composite, "# spec", rules("self.syze < 9"), 1))
	if assert.Len(t, report.Findings, 1, "once, and not again for the claim") {
		assert.Contains(t, report.Findings[0].String(), "crd.yaml:17: error: xwidgets.example.com v1: spec [invalid]")
	}
	assert.Contains(t, run(t, strings.Replace(composite, "kind: Widget", "kind: XWidget", 1)).String(), "crd.yaml:7: error")
}
