package coverage_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/pipeline"
)

const sample = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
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
              v: {type: integer, minimum: 1, maximum: 2}
            x-kubernetes-validations:
            - rule: self.v ==
                oldSelf.v
---
apiVersion: v1
kind: ConfigMap
metadata: {name: beside}
data: {password: hunter2}
`

func reportOn(t *testing.T, crd pipeline.Source) *coverage.Report {
	t.Helper()
	var r coverage.Recorder
	admit(t, newPipeline(t, &r, crd), three)
	return r.Report()
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, write(&text))
	return text.String()
}

func TestText(t *testing.T) {
	assert.Equal(t, `Never reached:
  crd.yaml:21: spec: rule self.v == oldSelf.v

Reached, but refused nothing:
  crd.yaml:19: spec.v: minimum 1

Refused something:
  crd.yaml:19: spec.v: maximum 2

coverage: 33.3% (1 of 3 rules refused something, in 1 request)
`, written(t, reportOn(t, pipeline.Bytes("crd.yaml", []byte(sample))).WriteText))
}

func TestTextOfSeveralOwners(t *testing.T) {
	var r coverage.Recorder
	p := newPipeline(t, &r, pipeline.Bytes("crd.yaml", []byte(atMost("2"))), policy("Fail", "[Deny]"))
	admit(t, p, pipeline.Update(widget("spec: {v: 3}"), widget("spec: {v: 3}")))
	assert.Equal(t, `Never reached:
  policy.yaml:9: all 2 rules of small

Reached, but refused nothing:
  crd.yaml:14: spec.v: maximum 2 (failed and was forgiven in 1 request)

  rules  unreached  passed  refused  coverage
      1          0       1        0      0.0%  widgets.example.com v1
      2          2       0        0      0.0%  small

coverage: 0.0% (0 of 3 rules refused something, in 1 request)
`, written(t, r.Report().WriteText))
}

func TestJSON(t *testing.T) {
	report := reportOn(t, pipeline.Bytes("crd.yaml", []byte(sample))).Filter(func(r coverage.Rule) bool { return r.Kind == coverage.CEL })
	assert.JSONEq(t, `{
		"formatVersion": 1, "requests": 1,
		"summary": {"rules": 1, "refused": 0, "passed": 0, "unreached": 1},
		"rules": [{
			"state": "unreached", "kind": "cel", "source": "widgets.example.com", "versions": ["v1"], "field": "spec",
			"keyword": "rule", "text": "self.v == oldSelf.v", "file": "crd.yaml", "line": 21, "column": 15, "lastLine": 22,
			"path": "spec.versions[0].schema.openAPIV3Schema.properties.spec.x-kubernetes-validations[0]",
			"passed": 0, "forgiven": 0, "refused": 0
		}]
	}`, written(t, report.WriteJSON))
	assert.Contains(t, written(t, new(coverage.Recorder).Report().WriteJSON), `"rules": []`)
}

func TestLCOV(t *testing.T) {
	assert.Equal(t, "TN:\nSF:crd.yaml\nBRDA:19,0,0,0\nBRDA:19,0,1,1\nBRDA:21,0,0,-\nBRF:3\nBRH:1\nDA:19,1\nDA:21,0\nLF:2\nLH:1\nend_of_record\n",
		written(t, reportOn(t, pipeline.Bytes("crd.yaml", []byte(sample))).WriteLCOV))
	assert.Equal(t, "# left out, since no file can be named for them: 3 rules of <yaml>\n", written(t, reportOn(t, pipeline.YAML(sample)).WriteLCOV))
}

func TestHTML(t *testing.T) {
	page := written(t, reportOn(t, pipeline.Bytes("crd.yaml", []byte(sample))).WriteHTML)
	assert.Contains(t, page, `<div class="line passed" id="f1-19" data-n="19">`, "a line has the state of its least tested rule")
	assert.Contains(t, page, `<div class="line unreached" data-n="22">`)
	assert.Contains(t, page, `<span class="state refused">refused 1</span>`)
	assert.Contains(t, page, `<a href="#f1-21">line 21</a>`)
	assert.Contains(t, page, "12 lines without a rule")
	assert.Equal(t, 22, strings.Count(page, `<div class="line`))
	assert.NotContains(t, page, "hunter2")
	assert.NotRegexp(t, `<script|<link|src=|url\(|href="[^#]`, page)

	assert.Contains(t, written(t, reportOn(t, asGoObject(t, sample)).WriteHTML), "v1 spec.v: maximum 2")
}

func TestUsersTextStaysText(t *testing.T) {
	const name = "<b>\x1b[31m\nSF:other"
	crd := withSpec(`{type: object, properties: {v: {type: integer}, "</code><i>\e[2J": {type: string, pattern: "</style><i>\ec\u202e\x9b"}}}`)
	report := reportOn(t, pipeline.Bytes("a"+name, []byte(crd)))

	for format, write := range map[string]func(io.Writer) error{"text": report.WriteText, "LCOV": report.WriteLCOV, "HTML": report.WriteHTML, "JSON": report.WriteJSON} {
		assert.NotRegexp(t, "\x1b|\u009b|\u202e|\nSF:", written(t, write), format)
	}
	assert.NotRegexp(t, "<[bi]>", written(t, report.WriteHTML))

	var decoded struct{ Rules []coverage.Rule }
	require.NoError(t, json.Unmarshal([]byte(written(t, report.WriteJSON)), &decoded))
	assert.Equal(t, report.Rules, decoded.Rules)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestWriteErrors(t *testing.T) {
	report := reportOn(t, pipeline.Bytes("crd.yaml", []byte(sample)))
	for _, write := range []func(io.Writer) error{report.WriteText, report.WriteJSON, report.WriteLCOV, report.WriteHTML} {
		assert.ErrorContains(t, write(fullDisk{}), "disk full")
	}
}
