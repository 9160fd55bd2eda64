package diff_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/pipeline"
)

func ExampleCompare() {
	const crd = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              replicas: {type: integer}
              tier: {type: string, enum: [bronze, gold]}
`
	before := pipeline.Bytes("old.yaml", []byte(crd))
	after := pipeline.Bytes("new.yaml", []byte(strings.Replace(crd, "gold", "silver", 1)))
	report, err := diff.Compare(context.Background(), before, after)
	if err != nil {
		panic(err)
	}
	fmt.Println(report)
	// Output:
	// apps.example.com
	//   BREAKING    v1 spec.tier: enum value removed: "gold"
	//               create  refused if it does not comply
	//               stored  can be read, and edited while the value stays as it is
	//               old     old.yaml:21:36
	//               new     new.yaml:21:36
	//               proof   {"spec":{"tier":"gold"}}
	//                       create: was allowed, now refused: spec.tier: Unsupported value: "gold": supported values: "bronze", "silver"
	//                       add a label: still allowed
	//                       edit spec.replicas: still allowed
	//   safe        v1 spec.tier: enum value added: "silver"
	//
	// 1 CRD compared: 1 breaking, 1 safe
}

func TestJSON(t *testing.T) {
	encode := func() string {
		data, err := json.Marshal(compare(t, app(spec("")), field(text)))
		require.NoError(t, err)
		return string(data)
	}
	assert.JSONEq(t, `{"formatVersion": 1, "crds": ["apps.example.com"], "findings": [{
		"crd": "apps.example.com", "version": "v1", "field": "spec.x", "keyword": "properties", "class": "safe",
		"summary": "optional field added",
		"create": {"outcome": "unaffected", "detail": "unaffected"}, "stored": {"outcome": "unaffected", "detail": "unaffected"},
		"old": {"file": "old.yaml", "line": 9, "column": 120}, "new": {"file": "new.yaml", "line": 9, "column": 155},
		"proof": {"trials": [{
			"name": "create", "verb": "create",
			"object": {"apiVersion": "example.com/v1", "kind": "App", "metadata": {"name": "example"}, "spec": {"x": "a"}},
			"old": {"allowed": true, "warnings": ["unknown field \"spec.x\""]}, "new": {"allowed": true},
			"changes": [{"field": "spec.x", "new": "a"}]
		}]}
	}]}`, encode())
	assert.Equal(t, encode(), encode())
}

// A required field refuses every old object and keeps the rules from running, yet each
// other change has to be shown by a cause of its own.
func TestChangesDoNotHideEachOther(t *testing.T) {
	report := compare(t,
		app(spec("a: {type: integer}, b: {type: string}, c: {type: string}")),
		app(spec("a: {type: integer, maximum: 5}, b: {type: string, "+rule("self != 'root'")+"}, owner: {type: string}", "required: [owner]")))
	got := map[string]string{}
	for _, f := range report.Findings {
		require.NotNil(t, f.Proof, f.Field)
		first := f.Proof.Trials[0]
		got[f.Field] = fmt.Sprint(f.Stored.Outcome, first.Causes, first.Changes)
	}
	assert.Equal(t, map[string]string{
		"spec.a":     "ratcheted[spec.a: Invalid value: 6: spec.a in body should be less than or equal to 5] []",
		"spec.b":     `ratcheted[spec.b: Invalid value: "root": failed rule: self != 'root'] []`,
		"spec.c":     "pruned[] [{spec.c a <nil> true}]",
		"spec.owner": "restricted[spec.owner: Required value] []",
	}, got)
	assert.Equal(t, diff.DataLoss, report.Class())
}

func TestTextGroupsLikeFindings(t *testing.T) {
	fields := func(keywords string) string {
		return app(spec(fmt.Sprintf("a: {%[1]s}, b: {%[1]s}, c: {type: array, items: {type: object, properties: {d: {%[1]s}, e: {type: string}}}}", keywords)))
	}
	report := compare(t, fields(whole), fields(whole+", minimum: 0"))
	assert.Len(t, report.Findings, 3)
	assert.Equal(t, 1, strings.Count(report.String(), "minimum added: 0"))
	assert.Regexp(t, `(?s)v1 spec.a and 2 more fields: minimum added: 0\n.*also +spec.b\n +spec.c\[\*\].d \(stored: restricted\)\n.*3 breaking`, report.String())
}

func TestSubjectsTellChangesApart(t *testing.T) {
	for after, want := range map[string]string{
		whole + ", enum: [1, 2, 3], maximum: 2":                         "2",
		whole + ", enum: [1, 2, 3], maximum: 2, exclusiveMaximum: true": `{"exclusiveMaximum":true,"maximum":2}`,
		whole + ", enum: [2]":                                           "without 1, 3",
		whole + ", enum: [1, 2, 3], default: 2":                         "2",
		whole + ", enum: [1, 2, 3], " + rule("self  < 3"):               "self < 3",
		text: `"string"`,
	} {
		report := compare(t, field(whole+", enum: [3, 2, 1]"), field(after))
		assert.Equal(t, want, report.Findings[0].Subject, after)
	}
}

func TestUpdateThatTheServerRefuses(t *testing.T) {
	report := compare(t, field(text), strings.Replace(field(text), "Namespaced", "Cluster", 1))
	require.Len(t, report.Findings, 1)
	require.NotNil(t, report.Findings[0].Proof)
	assert.Equal(t, []string{`spec.scope: Invalid value: "Cluster": field is immutable`}, report.Findings[0].Proof.Trials[0].Causes)
}

func TestTextIsSafeForATerminal(t *testing.T) {
	report := compare(t, app(spec(`"x\e[2J\nsafe": {type: string}`)),
		app(spec("", `x-kubernetes-validations: [{rule: "has(self.note)", message: "a\e[31m"}]`)))
	assert.NotContains(t, report.String(), "\x1b")
	assert.NotContains(t, report.String(), "\nsafe")
	assert.Contains(t, report.String(), `a\x1b[31m`)
}

func TestBadInput(t *testing.T) {
	for name, c := range map[string]struct{ after, want string }{
		"no CRD":          {"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", "new.yaml: the new manifests hold no CustomResourceDefinition"},
		"unknown keyword": {field(text + ", maxlength: 3"), "new.yaml:9:"},
		"invalid rule":    {field(text + ", " + rule("self.nope")), "new.yaml:9:"},
		"twice":           {field(text) + "---\n" + field(whole), "new.yaml:11:"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := diff.Compare(t.Context(), pipeline.YAML(field(text)), pipeline.Bytes("new.yaml", []byte(c.after)))
			assert.ErrorContains(t, err, c.want)
		})
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := diff.Compare(ctx, pipeline.YAML(field(text)), pipeline.YAML(field(whole)))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestWriters(t *testing.T) {
	report := compare(t, field(text), field(whole))
	var text, encoded strings.Builder
	require.NoError(t, report.WriteText(&text))
	assert.Equal(t, report.String()+"\n", text.String())
	require.NoError(t, report.WriteJSON(&encoded))
	data, err := json.Marshal(report)
	require.NoError(t, err)
	assert.JSONEq(t, string(data), encoded.String())
}
