package conformance

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/repeat"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
	"github.com/admitsim/admitsim/suite/generate"
)

var (
	allSuites = flag.Bool("all-suites", false, "make TestGeneratedSuites take every CRD, and not only BackendTLSPolicy")
	removals  = flag.Int("removals", 5, "how many rules of each CRD TestGeneratedSuites removes, one at a time")
)

// A writtenSuite is a generated suite, read without package suite.
type writtenSuite struct {
	APIVersion string           `json:"apiVersion"`
	Kind       string           `json:"kind"`
	Load       any              `json:"load,omitempty"`
	Objects    map[string]any   `json:"objects"`
	Cases      []map[string]any `json:"cases"`
}

// TestGeneratedSuites writes suites for the CRDs of the Gateway API's standard channel. The real
// server must give each case's verdict, and a case must fail once its rule is gone.
func TestGeneratedSuites(t *testing.T) {
	folder := filepath.Join(moduleDir(t, "sigs.k8s.io/gateway-api"), "config/crd/standard")
	pair := newPair(t, startReal(t), startSubject(t), replay.Options{})
	var recorder coverage.Recorder
	for _, definition := range readManifests(t, folder) {
		if definition.GetKind() != "CustomResourceDefinition" || !*allSuites && definition.GetName() != "backendtlspolicies."+gatewayGroup {
			continue
		}
		t.Run(definition.GetName(), func(t *testing.T) {
			result, err := generate.Suite(t.Context(), generate.Options{}, pipeline.Files(filepath.Join(folder, definition.file)))
			require.NoError(t, err)
			for _, outcome := range runSuite(t, result.YAML, recorder.Option()) {
				assert.True(t, outcome.Passed(), "%s: %s %v", outcome.Name, outcome.Failure, outcome.Err)
			}

			var written writtenSuite
			require.NoError(t, yaml.Unmarshal(result.YAML, &written))
			_, err = pair.Define(t.Context(), replay.Step{Verb: "create", Object: toJSON(t, definition.Object)})
			require.NoError(t, err)
			for _, c := range written.Cases {
				written.send(t, func(admitted bool, step replay.Step) replay.Answer { return expect(t, pair, admitted, step) }, c)
			}

			for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(result.Broken))[:min(*removals, len(result.Broken))] {
				written.Load = withoutRule(t, definition.Object, result.Broken[i])
				assert.True(t, slices.ContainsFunc(runSuite(t, toJSON(t, written)), func(o suite.Outcome) bool { return o.Failure != "" }), "without %s", result.Broken[i])
			}
		})
	}
	for kind, percent := range map[coverage.Kind]float64{coverage.Schema: 95, coverage.CEL: 90} {
		report := recorder.Report().Filter(func(r coverage.Rule) bool { return r.Kind == kind && !strings.Contains(r.Field, "conditions[*]") })
		t.Logf("%.1f%% of %d %s rules", report.Percent(), len(report.Rules), kind)
		if *allSuites { // the shares are of the whole channel
			assert.NoError(t, report.Require(percent))
		}
	}
}

func runSuite(t testing.TB, text []byte, opts ...pipeline.Option) []suite.Outcome {
	t.Helper()
	parsed, err := suite.Parse("suite.yaml", text)
	require.NoError(t, err)
	outcomes, err := parsed.Run(t.Context(), suite.Options{Pipeline: opts})
	require.NoError(t, err)
	return outcomes
}

// send really stores a case's old object, and then sends its request.
func (s writtenSuite) send(t *testing.T, send func(admitted bool, step replay.Step) replay.Answer, c map[string]any) {
	t.Helper()
	allowed, _, _ := unstructured.NestedBool(c, "want", "allowed")
	step := replay.Step{Verb: "create", Object: s.objectOf(t, c["object"]), DryRun: true}
	if c["old"] != nil {
		old := s.objectOf(t, c["old"])
		send(true, replay.Step{Verb: "create", Object: old})
		defer send(true, replay.Step{Verb: "delete", Object: old})
		if strings.Contains(string(old), `"status":`) {
			send(true, replay.Step{Verb: "update", Subresource: "status", Object: old})
		}
		step.Verb = "update"
		step.Subresource, _ = c["subresource"].(string)
	}
	wanted, _, _ := unstructured.NestedString(c, "want", "denied", "containing")
	assert.Contains(t, fmt.Sprint(send(allowed, step).Body), wanted, c["name"])
}

func (s writtenSuite) objectOf(t testing.TB, source any) json.RawMessage {
	t.Helper()
	if name, ok := source.(string); ok {
		return []byte(example.JSON(s.Objects[name]))
	}
	fields, _ := source.(map[string]any)
	data, patch := []byte(s.objectOf(t, fields["base"])), []byte(example.JSON(fields["patch"]))
	var err error
	switch fields["patch"].(type) {
	case map[string]any:
		data, err = jsonpatch.MergePatch(data, patch)
	case []any:
		var operations jsonpatch.Patch
		require.NoError(t, json.Unmarshal(patch, &operations))
		data, err = operations.Apply(data)
	}
	require.NoError(t, err)

	written, isList := fields["repeat"].([]any)
	if !isList && fields["repeat"] != nil {
		written = []any{fields["repeat"]}
	}
	var repeats []repeat.Repeat
	for _, entry := range written {
		r := struct {
			At, Text    string
			Times, From int
		}{From: 1}
		require.NoError(t, json.Unmarshal([]byte(example.JSON(entry)), &r))
		at, err := fieldref.Parse(r.At)
		require.NoError(t, err)
		repeats = append(repeats, repeat.Repeat{At: at, Text: r.Text, Times: r.Times, From: r.From})
	}
	var obj unstructured.Unstructured
	require.NoError(t, obj.UnmarshalJSON(data))
	_, err = repeat.Expand(obj.Object, repeats)
	require.NoError(t, err)
	return []byte(example.JSON(obj.Object))
}

func withoutRule(t *testing.T, crd map[string]any, rule coverage.Rule) map[string]any {
	t.Helper()
	path, err := fieldref.Parse(rule.Path)
	require.NoError(t, err)
	switch last := len(path) - 1; rule.Keyword {
	case "x-kubernetes-list-type":
		crd = example.With(crd, path[:last].Child("x-kubernetes-list-map-keys"), example.Absent{})
	case "required": // the key of a list has to be required or have a default
		crd = example.With(crd, path[:last-2].Child("x-kubernetes-list-map-keys"), example.Absent{})
		if path[last-2].Key == "items" {
			crd = example.With(crd, path[:last-2].Child("x-kubernetes-list-type"), example.Absent{})
		}
	case "maxLength", "maxItems", "maxProperties": // without a bound, the rules may cost too much to load
		bound, _ := path.Get(crd)
		number, _ := example.Number(bound)
		return example.With(crd, path, int64(number)+1)
	}
	return example.With(crd, path, example.Absent{})
}

// BenchmarkGenerate reports how many times longer HTTPRoute's suite takes to write than to run.
func BenchmarkGenerate(b *testing.B) {
	crd := pipeline.Files(filepath.Join(moduleDir(b, "sigs.k8s.io/gateway-api"), "config/crd/standard/gateway.networking.k8s.io_httproutes.yaml"))
	var writing, running time.Duration
	for b.Loop() {
		start := time.Now()
		result, err := generate.Suite(b.Context(), generate.Options{}, crd)
		require.NoError(b, err)
		written := time.Now()
		runSuite(b, result.YAML)
		writing, running = writing+written.Sub(start), running+time.Since(written)
	}
	b.ReportMetric(float64(writing)/float64(running), "times")
}
