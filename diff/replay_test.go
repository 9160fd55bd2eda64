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

func exported(version, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: example.com/%s, kind: App, metadata: {name: web, namespace: shop, uid: abc, resourceVersion: '7'}, spec: {%s}}\n", version, spec)
}

func TestReplay(t *testing.T) {
	wide, narrow := spec("x: {type: string}"), spec("")
	both := definition(version(storedV1, wide), version(servedV2, wide))
	required := []string{"spec.x: Required value"}
	lost := []diff.Change{{Field: "spec.x", Old: "a", Removed: true}}
	for _, c := range []struct {
		name, before, after, object string
		want                        diff.Replay
	}{
		{"untouched", field(text), app(narrow), exported("v1", "note: a"), diff.Replay{Class: diff.Safe, Stored: diff.Unaffected}},
		{"loses a field", field(text), app(narrow), exported("v1", "x: a"), diff.Replay{Class: diff.DataLoss, Stored: diff.Unaffected, Lost: lost}},
		{
			"gains a default", app(narrow), field(text + ", default: a"), exported("v1", ""),
			diff.Replay{Class: diff.Safe, Stored: diff.Unaffected, Defaulted: []diff.Change{{Field: "spec.x", New: "a"}}},
		},
		{
			"ratchets", field(text), field(text + ", enum: [b]"), exported("v1", "x: a"),
			diff.Replay{Class: diff.Breaking, Stored: diff.Ratcheted, CreateRefused: []string{`spec.x: Unsupported value: "a": supported values: "b"`}},
		},
		{
			"lacks a required field", app(narrow), app(spec("x: {type: string}", "required: [x]")), exported("v1", ""),
			diff.Replay{Class: diff.Breaking, Stored: diff.Restricted, CreateRefused: required, Edit: "edit spec.note", EditRefused: required},
		},
		{
			"fails a transition rule", field(whole), field(whole + ", " + rule("self > oldSelf")), exported("v1", "x: 1"),
			diff.Replay{Class: diff.Breaking, Stored: diff.Locked, Edit: "add a label", EditRefused: []string{"spec.x: Invalid value: 1: failed rule: self > oldSelf"}},
		},
		{"was invalid already", field(text + ", enum: [b]"), field(text + ", enum: [b, c]"), exported("v1", "x: a"), diff.Replay{Class: diff.Safe, Stored: diff.Unaffected}},
		{
			"narrower storage", both, definition(version(servedV1, wide), version(storedV2, narrow)), exported("v1", "x: a"),
			diff.Replay{Class: diff.DataLoss, Stored: diff.Unaffected, Lost: lost},
		},
		{
			"behind a webhook", both + webhook, definition(version(storedV1, narrow), version(servedV2, wide)) + webhook, exported("v2", "x: a"),
			diff.Replay{Class: diff.NotJudged, Stored: diff.Unaffected, Note: "judged by the schema of v2 alone; the conversion webhook was not called"},
		},
		{"behind a webhook with no change", both + webhook, both + webhook, exported("v2", "x: a"), diff.Replay{Class: diff.Safe, Stored: diff.Unaffected}},
		{"unknown version", both, both, exported("v3", ""), diff.Replay{Class: diff.NotJudged, Stored: diff.Unknown, Note: "the old CRD does not serve example.com/v3"}},
		{
			"CRD removed", both, strings.NewReplacer("apps", "jobs", "App", "Job").Replace(both), exported("v1", ""),
			diff.Replay{Class: diff.DataLoss, Stored: diff.Deleted, CreateRefused: []string{"the CRD is removed"}},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := compare(t, c.before, c.after, diff.Objects(pipeline.Bytes("export.yaml", []byte(c.object))))
			require.Len(t, report.Objects, 1)
			got, want := report.Objects[0], c.want
			want.CRD, want.APIVersion, want.Kind, want.Namespace, want.Name = "apps.example.com", got.APIVersion, "App", "shop", "web"
			want.Position = pipeline.Position{File: "export.yaml", Line: 2, Column: 1}
			assert.Equal(t, want, got)
		})
	}
}

func TestOtherKindsAreCounted(t *testing.T) {
	const other = "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}}\n"
	report := compare(t, field(text)+other, field(text), diff.Objects(pipeline.YAML(other+other+exported("v1", ""))))
	assert.Equal(t, `1 CRD compared: no changes
1 object replayed: 1 safe
Objects that belong to no old CRD, skipped: 2 Deployment.apps
Manifests that are not CRDs, skipped: 1 Deployment.apps`, report.String())
}
