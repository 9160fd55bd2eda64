package lint_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

// crdText returns a CRD whose root schema has the given keywords beside its type.
func crdText(root string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
` + versionText("v1", root)
}

func versionText(name, root string) string {
	storage := "false"
	if name == "v1" {
		storage = "true"
	}
	return "  - {name: " + name + ", served: true, storage: " + storage + ", subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, " + root + "}}}\n"
}

// spec returns a root with a required spec that has the given keywords beside its type.
func spec(keywords string) string {
	return "required: [spec], properties: {spec: {type: object, " + keywords + "}}"
}

func rules(expressions ...string) string {
	var entries []string
	for _, e := range expressions {
		entries = append(entries, `{rule: "`+e+`"}`)
	}
	return "x-kubernetes-validations: [" + strings.Join(entries, ", ") + "]"
}

func run(t *testing.T, text string) *lint.Report {
	t.Helper()
	report, err := lint.Run(lint.Options{}, pipeline.Bytes("crd.yaml", []byte(text)))
	require.NoError(t, err)
	return report
}

// findings returns those of one check, for a CRD that the server accepts.
func findings(t *testing.T, root string, check lint.Check) []lint.Finding {
	t.Helper()
	report := run(t, crdText(root))
	require.Zero(t, report.Count(lint.Error), report)
	var found []lint.Finding
	for _, f := range report.Findings {
		if f.Check == check {
			found = append(found, f)
		}
	}
	return found
}

func widget(fields string) pipeline.Source {
	if !strings.Contains(fields, "metadata:") {
		fields = "metadata: {name: w}, " + fields
	}
	return pipeline.YAML("{apiVersion: example.com/v1, kind: Widget, " + fields + "}")
}

func admit(t *testing.T, root string, r pipeline.Request) *pipeline.Result {
	t.Helper()
	p, err := pipeline.New(pipeline.Load(pipeline.YAML(crdText(root))))
	require.NoError(t, err)
	result, err := p.Admit(t.Context(), r)
	require.NoError(t, err)
	return result
}

func TestInput(t *testing.T) {
	const other = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}"
	_, err := lint.Run(lint.Options{}, pipeline.YAML(other))
	require.EqualError(t, err, "there is no CustomResourceDefinition to check, among 1 object")
	_, err = lint.Run(lint.Options{})
	require.ErrorContains(t, err, "no CustomResourceDefinition")
	_, err = lint.Run(lint.Options{}, pipeline.YAML(crdText("")), pipeline.Files("missing.yaml"))
	require.ErrorContains(t, err, "missing.yaml")

	report := run(t, crdText("")+"---\n"+other+"\n---\n"+crdText(""))
	assert.Equal(t, "2 CRDs checked, 1 other object skipped: 0 errors, 0 warnings, 0 notes\n", report.String())
	data, err := json.Marshal(report)
	require.NoError(t, err)
	assert.JSONEq(t, `{"formatVersion": 1, "crds": 2, "skipped": 1, "findings": [], "schemas": []}`, string(data))
}

func TestRefusals(t *testing.T) {
	for _, tc := range []struct{ name, crd, field, message string }{
		{"name", strings.Replace(crdText(""), "name: widgets.", "name: gadgets.", 1), "", "metadata.name: Invalid value"},
		{"not structural", crdText(spec("properties: {a: {maximum: 1}}")), "spec.a", "type: Required value"},
		{"does not compile", crdText(spec(rules("self.nope"))), "spec", "x-kubernetes-validations[0].rule: compilation failed"},
		{"default", crdText(spec("properties: {a: {type: integer, default: x}}")), "spec.a", "default: Invalid value"},
		{"unknown keyword", crdText(spec("maxPropertes: 1")), "", `did you mean "maxProperties"`},
		{"wrong type", crdText(spec("maxProperties: many")), "spec", "maxProperties"},
		{"removed API", strings.Replace(crdText(""), "k8s.io/v1", "k8s.io/v1beta1", 1), "", "v1beta1"},
		{"clash", crdText("") + "---\n" + strings.ReplaceAll(crdText(""), "widgets", "gadgets"), "", "its names clash"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			report := run(t, tc.crd)
			require.Len(t, report.Findings, 1, report)
			f := report.Findings[0]
			assert.Equal(t, []any{lint.Invalid, lint.Error, tc.field, "crd.yaml"}, []any{f.Check, f.Severity, f.Field, f.File})
			assert.Contains(t, f.Message, tc.message)
			assert.Positive(t, f.Line)
		})
	}
}

func TestVersionsShareFindings(t *testing.T) {
	root := spec("properties: {a: {type: integer}}, " + rules("self.a > 0"))
	report := run(t, crdText(root)+versionText("v2", root)+versionText("v3", "description: other, "+root)+versionText("v4", ""))
	assert.Equal(t, `crd.yaml:9: warning: widgets.example.com v1, v2, v3: spec [unguarded-field]
    the rule reads spec.a, which may be absent, and can then refuse the object with "no such key". Guard that with has(self.a), or make the field required or give it a default.
    This is refused: {"spec":{}}
      spec: Invalid value: "object": no such key: a evaluating rule: self.a > 0

widgets.example.com v1, v2, v3: estimated cost 3, <0.1% of the schema's budget
  3   <0.1% of a rule's  crd.yaml:9: spec

1 CRD checked: 0 errors, 1 warning, 0 notes
`, report.String())

	broken := spec(rules("self.nope"))
	for want, text := range map[string]string{
		"v1 v2": crdText(broken) + versionText("v2", broken),
		"v1 v3": crdText(broken) + versionText("v2", "") + versionText("v3", broken),
	} {
		report := run(t, text)
		require.Len(t, report.Findings, 1, report)
		assert.Equal(t, strings.Fields(want), report.Findings[0].Versions)
	}
}

func TestJSON(t *testing.T) {
	report := run(t, crdText(spec("properties: {a: {type: array, items: {type: string}, "+rules("self.all(x, x.contains('a'))")+"}}")))
	report.Findings[0].Message = "..."
	data, err := json.Marshal(report)
	require.NoError(t, err)
	assert.JSONEq(t, `{
		"formatVersion": 1, "crds": 1, "skipped": 0,
		"findings": [{
			"check": "rule-cost", "severity": "error", "crd": "widgets.example.com", "versions": ["v1"],
			"field": "spec.a", "file": "crd.yaml", "line": 9, "column": 247, "subject": "self.all(x, x.contains('a'))", "message": "..."
		}],
		"schemas": [{
			"crd": "widgets.example.com", "versions": ["v1"], "file": "crd.yaml", "line": 9, "column": 82,
			"cost": 329857577777, "budget": 100000000,
			"expressions": [{
				"field": "spec.a", "file": "crd.yaml", "line": 9, "column": 247, "keyword": "rule", "text": "self.all(x, x.contains('a'))",
				"cost": 329857577777, "budget": 10000000, "boundedCost": 6850,
				"bounds": [
					{"field": "spec.a", "file": "crd.yaml", "line": 9, "column": 179, "keyword": "maxItems", "suggested": 64},
					{"field": "spec.a[*]", "file": "crd.yaml", "line": 9, "column": 196, "keyword": "maxLength", "suggested": 256}
				]
			}]
		}]
	}`, string(data))
}

func TestStringIsSafeForATerminal(t *testing.T) {
	text := crdText(spec(`properties: {"\e[2J": {type: object, x-kubernetes-preserve-unknown-fields: true, ` + rules("true", `\e[2J`) + "}}"))
	report, err := lint.Run(lint.Options{}, pipeline.Bytes("\x1b[2J\n::error::", []byte(text)))
	require.NoError(t, err)
	require.Len(t, report.Findings, 2)
	require.Len(t, report.Schemas, 1)
	assert.NotRegexp(t, "\x1b|\n::", report.String()+report.Schemas[0].String())
}

func TestMinKubernetes(t *testing.T) {
	for _, tc := range []struct{ rule, last, first string }{
		{"isQuantity(self.a)", "1.28", "1.29"},
		{"self.?a.orValue('') != 'b'", "1.28", "1.29"},
		{"sets.contains([self.a], ['x'])", "1.29", "1.30"},
		{"isIP(self.a)", "1.30", "1.31"},
		{"[self.a].all(i, x, x != 'b')", "1.32", "1.33"},
		{"isSemver(self.a)", "1.33", "1.34"},
		{"[self.a].distinct().size() == 1", "1.34", "1.35"},
	} {
		t.Run(tc.rule, func(t *testing.T) {
			crd := pipeline.YAML(crdText(spec("required: [a], properties: {a: {type: string, maxLength: 9}}, " + rules("self.a != ''", tc.rule))))
			for oldest, want := range map[string]int{"1.25": 1, tc.last: 1, tc.first: 0, "v1.37.2": 0} {
				report, err := lint.Run(lint.Options{MinKubernetes: oldest}, crd)
				require.NoError(t, err)
				require.Len(t, report.Findings, want, "%s: %s", oldest, report)
				for _, f := range report.Findings {
					assert.Equal(t, lint.MinKubernetes, f.Check)
					assert.Regexp(t, "^Kubernetes "+oldest+" does not accept the rule: .* raise the minimum to "+tc.first, f.Message)
				}
			}
		})
	}

	report, err := lint.Run(lint.Options{MinKubernetes: "1.30"}, pipeline.YAML(crdText(`x-kubernetes-validations: [{rule: "true", messageExpression: "isIP('') ? 'a' : 'b'"}]`)))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	assert.Contains(t, report.Findings[0].Message, "does not accept the messageExpression: undeclared reference to 'isIP'.")

	for _, bad := range []string{"1.24", "1.38", "2.30", "31", "1.3", "1.031", "latest"} {
		_, err := lint.Run(lint.Options{MinKubernetes: bad}, pipeline.YAML(crdText("")))
		assert.EqualError(t, err, `the minimum Kubernetes version is "`+bad+`", and must be a release from 1.25, the first that runs CEL rules by default, to 1.37`)
	}
}

func TestWriters(t *testing.T) {
	report, err := lint.Run(lint.Options{}, pipeline.Bytes("a\u202e.yaml", []byte(crdText(spec(rules("self.nope"))))))
	require.NoError(t, err)
	var text, encoded strings.Builder
	require.NoError(t, report.WriteText(&text))
	assert.Equal(t, report.String(), text.String())
	require.NoError(t, report.WriteJSON(&encoded))
	assert.NotContains(t, encoded.String(), "\u202e")
	var decoded lint.Report
	require.NoError(t, json.Unmarshal([]byte(encoded.String()), &decoded))
	assert.Equal(t, report, &decoded)
}

func TestContextEndsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := lint.RunContext(ctx, lint.Options{}, pipeline.YAML(crdText("")))
	assert.ErrorIs(t, err, context.Canceled)
}
