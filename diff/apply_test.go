package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/pipeline"
)

func ownedIn(version string) diff.Option {
	return diff.Objects(pipeline.YAML(fmt.Sprintf(`{apiVersion: example.com/v2, kind: App, spec: {note: a}, metadata: {name: web, uid: abc, managedFields: [
		{manager: operator, operation: Update, apiVersion: example.com/%s, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:note": {}}}}]}}`, version)))
}

func TestAVersionThatManagedFieldsName(t *testing.T) {
	for name, conversion := range map[string]string{"no webhook": "", "webhook": webhook} {
		t.Run(name, func(t *testing.T) {
			before := definition(version("name: v1, served: false, storage: false", spec("")), version(storedV2, spec(""))) + conversion
			after := definition(version(storedV2, spec(""))) + conversion
			classes := func(r *diff.Report) []diff.Class {
				require.Len(t, r.Findings, 1)
				require.Len(t, r.Objects, 1)
				return []diff.Class{r.Findings[0].Class, r.Objects[0].Class}
			}
			assert.Equal(t, diff.NotJudged, compare(t, before, after).Class())
			assert.Equal(t, []diff.Class{diff.Safe, diff.Safe}, classes(compare(t, before, after, ownedIn("v2"))))

			harmed := compare(t, before, after, ownedIn("v1"))
			assert.Equal(t, []diff.Class{diff.Breaking, diff.Breaking}, classes(harmed))
			assert.Equal(t, []string{"request to convert CR to an invalid group/version: example.com/v1"}, harmed.Objects[0].EditRefused)

			hidden := compare(t, before, after, diff.Objects(pipeline.YAML(exported("v2", ""))))
			assert.Equal(t, []diff.Class{diff.NotJudged, diff.NotJudged}, classes(hidden))
			assert.Contains(t, hidden.Objects[0].Note, "--show-managed-fields")
		})
	}
}

func TestAStoredStatusOfAnotherType(t *testing.T) {
	edition := func(keywords string) string {
		return definition(version(storedV1+", subresources: {status: {}}", "status: {type: object, properties: {ready: {"+keywords+"}}}"))
	}
	report := compare(t, edition(text), edition(whole), diff.Objects(pipeline.YAML("{apiVersion: example.com/v1, kind: App, metadata: {name: web}, status: {ready: 1/1}}")))
	require.Len(t, report.Objects, 1)
	o := report.Objects[0]
	assert.Equal(t, []any{diff.Breaking, diff.Restricted, "apply a label"}, []any{o.Class, o.Stored, o.Edit})
	assert.Contains(t, fmt.Sprint(o.EditRefused), ".status.ready: expected numeric")
	assert.Equal(t, diff.Restricted, report.Findings[0].Stored.Outcome)
}

// The conversion webhook goes, and the caBundle that another manager wrote stays behind.
func TestAnExportedCRDIsApplied(t *testing.T) {
	manifest := app(spec(""))
	export := func(operation string) string {
		return strings.Replace(manifest, "{name: apps.example.com}", `{name: apps.example.com, uid: abc, resourceVersion: "1", managedFields: [
  {manager: flux, operation: `+operation+`, apiVersion: apiextensions.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:group": {}, "f:conversion": {"f:strategy": {},
    "f:webhook": {"f:conversionReviewVersions": {}, "f:clientConfig": {"f:service": {"f:name": {}, "f:namespace": {}}}}}}}},
  {manager: injector, operation: Update, apiVersion: apiextensions.k8s.io/v1, fieldsType: FieldsV1,
    fieldsV1: {"f:spec": {"f:conversion": {"f:webhook": {"f:clientConfig": {"f:caBundle": {}}}}}}}]}`, 1) +
			strings.Replace(webhook, "clientConfig: {", "clientConfig: {caBundle: Cg==, ", 1)
	}
	assert.Equal(t, diff.Safe, compare(t, export("Update"), manifest).Class(), "a patch removes the whole stanza")

	report := compare(t, export("Apply"), manifest)
	require.Equal(t, diff.Breaking, report.Class())
	assert.Contains(t, report.String(), "apply the CRD as flux: refused: spec.conversion.")
	assert.Empty(t, report.Objects)

	for name, report := range map[string]*diff.Report{
		"among the objects": compare(t, manifest+webhook, manifest, diff.Objects(pipeline.YAML(export("Apply")))),
		"as the old CRD":    compare(t, export("Apply"), manifest, diff.Objects(pipeline.YAML(exported("v1", "")))),
	} {
		o := report.Objects[len(report.Objects)-1]
		assert.Equal(t, []any{"CustomResourceDefinition", diff.Breaking, "apply the CRD as flux"}, []any{o.Kind, o.Class, o.Edit}, name)
	}
}

func TestAnExportedCRDKnowsItsStoredVersions(t *testing.T) {
	before, after := definition(version(servedV1, spec("")), version(storedV2, spec(""))), definition(version(storedV2, spec("")))
	report := compare(t, before, after, diff.Objects(pipeline.YAML(before+"status: {storedVersions: [v1, v2]}\n")))
	require.Len(t, report.Objects, 1)
	assert.Contains(t, fmt.Sprint(report.Objects[0].EditRefused), "status.storedVersions[0]")
}
