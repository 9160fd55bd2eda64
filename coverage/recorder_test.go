package coverage_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/pipeline"
)

func atMost(limit string) string {
	return withSpec("{type: object, properties: {v: {type: integer, maximum: " + limit + "}}}")
}

var three = pipeline.Create(widget("spec: {v: 3}"))

func TestOneFileCountsOnce(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "crd.yaml"), []byte(atMost("2")), 0o600))
	t.Chdir(dir)

	var (
		r       coverage.Recorder
		workers sync.WaitGroup
	)
	for _, spelling := range []string{"crd.yaml", "./crd.yaml", filepath.Join(dir, "crd.yaml"), "."} {
		workers.Go(func() {
			p, err := pipeline.New(pipeline.Load(pipeline.Files(spelling)), r.Option())
			if !assert.NoError(t, err) {
				return
			}
			variant, err := p.With(r.Option())
			if !assert.NoError(t, err) {
				return
			}
			for range 5 {
				_, err := variant.Admit(t.Context(), three)
				assert.NoError(t, err)
				r.Report()
			}
		})
	}
	workers.Wait()

	report := r.Report()
	assert.Equal(t, 20, report.Requests)
	assert.Equal(t, []coverage.Rule{{
		Kind: coverage.Schema, Source: "widgets.example.com", Versions: []string{"v1"}, Field: "spec.v", Keyword: "maximum", Text: "2",
		File: "crd.yaml", Line: 14, Column: 105, LastLine: 14, Refused: 20,
		Path: "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.v.maximum",
	}}, report.Rules)
}

func TestNamesakesStayApart(t *testing.T) {
	var r coverage.Recorder
	for _, limit := range []string{"4", "2", "4"} {
		admit(t, newPipeline(t, &r, pipeline.YAML(atMost(limit))), three)
	}
	rules := r.Report().Rules
	require.Len(t, rules, 2)
	assert.Equal(t, []any{"<yaml>#1", "2", 0, 1}, []any{rules[0].File, rules[0].Text, rules[0].Passed, rules[0].Refused})
	assert.Equal(t, []any{"<yaml>#2", "4", 2, 0}, []any{rules[1].File, rules[1].Text, rules[1].Passed, rules[1].Refused})
}

func TestVariantThatReplacesTheCRD(t *testing.T) {
	var r coverage.Recorder
	variant, err := newPipeline(t, &r, pipeline.Bytes("a.yaml", []byte(atMost("4")))).With(pipeline.Load(pipeline.Bytes("b.yaml", []byte(atMost("2")))))
	require.NoError(t, err)
	admit(t, variant, three)
	assert.Equal(t, []string{"spec.v maximum: unreached", "spec.v maximum: refused"}, outcomes(r.Report()))
}

func asGoObject(t *testing.T, text string) pipeline.Source {
	t.Helper()
	docs, err := pipeline.YAML(text).Documents()
	require.NoError(t, err)
	return pipeline.Objects(docs[0].Object())
}

func TestGoObjects(t *testing.T) {
	var r coverage.Recorder
	for range 2 {
		admit(t, newPipeline(t, &r, asGoObject(t, withSpec("{type: object, properties: {v: {type: integer, minimum: 1, maximum: 2}}}"))), three)
	}
	rules := r.Report().Rules
	require.Len(t, rules, 2)
	assert.Equal(t, []any{"<widgets.example.com>", 0, "maximum", 2}, []any{rules[0].File, rules[0].Line, rules[0].Keyword, rules[0].Refused})
	assert.Equal(t, []any{"minimum", 2}, []any{rules[1].Keyword, rules[1].Passed})
}

func TestVersions(t *testing.T) {
	text := strings.Replace(atMost("2"), "openAPIV3Schema:", "openAPIV3Schema: &schema", 1) + `
  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: *schema}}
  - {name: v3, served: true, storage: false, schema: {openAPIV3Schema: {type: object, maxProperties: 9}}}
  - {name: v4, served: false, storage: false, schema: {openAPIV3Schema: {type: object, maxProperties: 9}}}`
	var r coverage.Recorder
	admit(t, newPipeline(t, &r, pipeline.YAML(text)), pipeline.Create(pipeline.YAML("{apiVersion: example.com/v2, kind: Widget, metadata: {name: w}, spec: {v: 3}}")))

	report := r.Report()
	require.Equal(t, []string{"spec.v maximum: refused", " maxProperties: unreached"}, outcomes(report))
	assert.Equal(t, []string{"v1", "v2"}, report.Rules[0].Versions)
	assert.Equal(t, []string{"v3"}, report.Rules[1].Versions)
}

func TestClientsOfACluster(t *testing.T) {
	var r coverage.Recorder
	cluster, err := newPipeline(t, &r, pipeline.YAML(atMost("2"))).NewCluster()
	require.NoError(t, err)
	before := r.Report()

	response := httptest.NewRecorder()
	request := httptest.NewRequest(http.MethodPost, "/apis/example.com/v1/namespaces/default/widgets",
		strings.NewReader(`{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"w"},"spec":{"v":3}}`))
	request.Header.Set("Content-Type", "application/json")
	cluster.Handler().ServeHTTP(response, request)

	assert.Equal(t, http.StatusUnprocessableEntity, response.Code)
	assert.Equal(t, []string{"spec.v maximum: refused"}, outcomes(r.Report()))
	assert.Equal(t, []string{"spec.v maximum: unreached"}, outcomes(before))
	assert.NoError(t, cluster.Close())
}

func TestRequire(t *testing.T) {
	var off *coverage.Recorder
	admit(t, newPipeline(t, off, pipeline.YAML(atMost("2"))), three)
	require.ErrorContains(t, off.Report().Require(0), "no rule")

	var r coverage.Recorder
	p := newPipeline(t, &r, pipeline.YAML(withSpec("{type: object, properties: {v: {type: integer, minimum: 1, maximum: 2}, w: {type: string, enum: [a]}}}")))
	require.ErrorContains(t, r.Report().Require(0), "no request")

	admit(t, p, three)
	report := r.Report()
	assert.InDelta(t, 33.33, report.Percent(), 0.01)
	require.NoError(t, report.Require(33.3))
	require.EqualError(t, report.Require(34), "coverage is 33.3%, below the minimum of 34%: of 3 rules, 1 never ran and 1 refused nothing")
	require.ErrorContains(t, report.Require(101), "from 0 to 100")
	require.NoError(t, report.Filter(func(r coverage.Rule) bool { return r.Keyword == "maximum" }).Require(100))
	require.ErrorContains(t, report.Filter(func(r coverage.Rule) bool { return r.Kind == coverage.CEL }).Require(0), "no rule")
	assert.Len(t, report.Rules, 3)
}

func BenchmarkAdmit(b *testing.B) {
	for _, mode := range []struct {
		name     string
		recorder *coverage.Recorder
	}{{"off", nil}, {"on", &coverage.Recorder{}}} {
		b.Run(mode.name, func(b *testing.B) {
			p := newPipeline(b, mode.recorder, pipeline.Files("../examples/app/config/crd/bases"))
			request := pipeline.Create(pipeline.YAML("{apiVersion: platform.example.com/v1, kind: App, metadata: {name: web}, spec: {name: web, ports: [{name: a, port: 1}]}}"))
			for b.Loop() {
				admit(b, p, request)
			}
		})
	}
}
