package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

func TestSetOfObjects(t *testing.T) {
	const object = "{type: object, x-kubernetes-map-type: atomic, required: [a], properties: {a: {type: string}}}"
	for _, tc := range []struct {
		list, item string
		want       bool
	}{
		{"x-kubernetes-list-type: set, items: " + object, "{a: b}", true},
		{"x-kubernetes-list-type: set, items: {type: array, items: {type: string}}", "[a]", true},
		{"x-kubernetes-list-type: set, items: {type: string}", "a", false},
		{"x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: " + object, "{a: b}", false},
		{"items: " + object, "{a: b}", false},
	} {
		root := spec("properties: {l: {type: array, " + tc.list + "}}")
		assert.Equal(t, tc.want, len(findings(t, root, lint.SetOfObjects)) == 1, tc.list)
		assert.Equal(t, tc.want, !admit(t, root, pipeline.Apply(widget("spec: {}"), widget("spec: {l: ["+tc.item+"]}"))).Allowed(), "the server: %s", tc.list)
	}
}

func TestBareMetadata(t *testing.T) {
	const envelope = "apiVersion: {type: string}, kind: {type: string}, "
	for template, want := range map[string]bool{
		"properties: {" + envelope + "metadata: {type: object}}":                                                                             true,
		"x-kubernetes-preserve-unknown-fields: true, properties: {metadata: {type: object}}":                                                 true,
		"x-kubernetes-embedded-resource: true, properties: {" + envelope + "metadata: {type: object}}":                                       false,
		"properties: {" + envelope + "metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}}":                                 false,
		"properties: {" + envelope + "metadata: {type: object, properties: {labels: {type: object, additionalProperties: {type: string}}}}}": false,
	} {
		root := "properties: {metadata: {type: object}, spec: {type: object, properties: {template: {type: object, " + template + "}}}}"
		assert.Equal(t, want, len(findings(t, root, lint.BareMetadata)) == 1, template)
		result := admit(t, root, pipeline.Create(widget("metadata: {name: w}, spec: {template: {apiVersion: v1, kind: Pod, metadata: {labels: {app: web}}}}")))
		assert.Equal(t, want, !result.Allowed() || !strings.Contains(fmt.Sprint(result.Object().Object["spec"]), "web"), "the server: %s", template)
	}
}

func TestInvalidCABundle(t *testing.T) {
	converted := func(bundle string) string {
		return crdText("") + "  conversion:\n    strategy: Webhook\n    webhook:\n      conversionReviewVersions: [v1]\n      clientConfig:\n" +
			"        service: {namespace: system, name: convert}\n        " + bundle + "\n"
	}
	assert.Empty(t, run(t, converted("")).Findings)

	found := run(t, converted("caBundle: Cg==")).Findings
	require.Len(t, found, 1)
	assert.Equal(t, []any{lint.InvalidCABundle, lint.Error, 16}, []any{found[0].Check, found[0].Severity, found[0].Line})

	found = run(t, strings.Replace(converted("caBundle: Cg=="), "metadata: {", "metadata: {annotations: {cert-manager.io/inject-ca-from: system/cert}, ", 1)).Findings
	require.Len(t, found, 1)
	assert.Equal(t, lint.Warning, found[0].Severity)
}

func TestLikeFindingsAreGrouped(t *testing.T) {
	immutable := func(count int) *lint.Report {
		var fields []string
		for i := range count {
			fields = append(fields, fmt.Sprintf("f%d: {type: string, %s}", i, rules("self == oldSelf")))
		}
		return run(t, crdText(spec("properties: {"+strings.Join(fields, ", ")+"}")))
	}
	assert.Equal(t, 2, strings.Count(immutable(2).String(), "To stop that"))

	report := immutable(53)
	assert.Len(t, report.Findings, 53)
	assert.Equal(t, 1, strings.Count(report.String(), "To stop that"))
	assert.Contains(t, report.String(), "\n    And 52 more like it:\n      crd.yaml:9: widgets.example.com v1: spec.f1 (by removing spec.f1)\n")
	assert.Equal(t, 53, strings.Count(report.String(), "by removing"))
	assert.Contains(t, report.String(), "53 warnings")
}
