package property_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/propertytest"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
	"github.com/admitsim/admitsim/property"
)

// App is the Go type of testdata/apps.yaml, which has about ten fields, and five bugs.
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              AppSpec   `json:"spec"`
	Status            AppStatus `json:"status,omitzero"`
}

type AppSpec struct {
	Name     string            `json:"name"`
	Replicas int32             `json:"replicas,omitempty"`
	Tier     string            `json:"tier,omitempty"`
	Timeout  *metav1.Duration  `json:"timeout,omitempty"`
	Enabled  bool              `json:"enabled,omitempty"`
	Args     []string          `json:"args,omitempty"`
	Env      map[string]string `json:"env,omitempty"`
	Public   *Endpoint         `json:"public,omitempty"`
	Private  *Endpoint         `json:"private,omitempty"`
}

type Endpoint struct {
	Port uint16 `json:"port,omitempty"`
}

type AppStatus struct {
	Since *metav1.Time `json:"since,omitempty"`
}

func (a *App) DeepCopyObject() runtime.Object { return new(*a) }

var (
	app   = schema.GroupVersionKind{Group: group, Version: "v1", Kind: "App"}
	typed = []property.Option{property.Decodes(&App{}), property.SurvivesUpdate(&App{})}
)

func apps(t testing.TB, opts ...pipeline.Option) *pipeline.Pipeline {
	return pipelinetest.New(t, append(opts, pipeline.Load(pipeline.Files("testdata/apps.yaml")))...)
}

// A transcript is a test that keeps what it is told.
type transcript struct {
	testing.TB
	text   strings.Builder
	failed bool
}

func (r *transcript) Logf(format string, args ...any)   { fmt.Fprintf(&r.text, format+"\n\n", args...) }
func (r *transcript) Errorf(format string, args ...any) { r.Logf(format, args...); r.failed = true }
func (r *transcript) Fatalf(format string, args ...any) { r.Errorf(format, args...) }

func check(t *testing.T, p *pipeline.Pipeline, kind schema.GroupVersionKind, opts ...property.Option) (text string, failed bool) {
	r := &transcript{TB: t}
	property.Check(r, p, kind, opts...)
	return r.text.String(), r.failed
}

func TestWhatAFailureSays(t *testing.T) {
	t.Parallel()
	opts := append([]property.Option{property.Immutable("spec.tier"), property.Tries(10)}, typed...)
	text, failed := check(t, apps(t), app, opts...)
	assert.True(t, failed)
	again, _ := check(t, apps(t), app, opts...)
	assert.Equal(t, text, again)

	// How many objects are tried changes with each new value that the search learns.
	findings, summary, _ := strings.Cut(text, "App: ")
	assert.Regexp(t, `^\d{2,} of \d{2,} objects admitted; never reached: spec.retired\n`, summary)
	if os.Getenv("ADMITSIM_UPDATE_GOLDEN") == "1" {
		require.NoError(t, os.WriteFile("testdata/apps.txt", []byte(findings), 0o666))
	}
	want, err := os.ReadFile("testdata/apps.txt")
	require.NoError(t, err)
	assert.Equal(t, string(want), findings)
}

func TestKnownBugs(t *testing.T) {
	t.Parallel()
	with := func(paths ...string) (string, bool) {
		return check(t, apps(t), app, append([]property.Option{property.Known(paths...), property.Tries(0)}, typed...)...)
	}
	text, failed := with("spec.timeout", "spec.enabled", "spec.public", "spec.private.port", "status")
	assert.False(t, failed, text)

	text, failed = with("spec.timeout", "spec.enabled", "spec.private", "status.phase")
	assert.True(t, failed)
	assert.Equal(t, 1, strings.Count(text, "fails at"), text)
	assert.Contains(t, text, "Decodes fails at spec.public.port")

	text, failed = with("spec", "status", "spec.replicas")
	assert.True(t, failed)
	assert.Contains(t, text, "spec.replicas is Known, but nothing was found there")
}

func TestACheckCannotPassIdly(t *testing.T) {
	t.Parallel()
	refusing := pipeline.WithValidator("closed", func(context.Context, *pipeline.Review) error { return errors.New("closed for today") })
	panicking := pipeline.WithMutator("careless", func(_ context.Context, r *pipeline.Review) error {
		if _, has, _ := unstructured.NestedMap(r.Object.Object, "spec", "env"); has {
			panic("no env was expected")
		}
		return nil
	})
	ignored := pipeline.Load(pipeline.YAML(`{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: w}, webhooks: [
  {name: w.example.com, failurePolicy: Ignore, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"},
   rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: [apps]}]}]}`))
	crashing := pipeline.WithWebhook("w.example.com", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("no decoder") }))
	of := func(opts ...property.Option) []property.Option { return opts }
	for want, c := range map[string]struct {
		pipeline *pipeline.Pipeline
		opts     []property.Option
	}{
		"no property is given":                  {apps(t), of(property.Seed(1))},
		"give one with property.Samples":        {apps(t, refusing), typed},
		"no env was expected":                   {apps(t, panicking), of(property.Stable())},
		"the pipeline is nil":                   {nil, typed},
		"App":                                   {pipelinetest.New(t), typed},
		"needs a pointer to the Go type of App": {apps(t), of(property.Decodes(&unstructured.Unstructured{}))},
		"nothing for Converts to check":         {apps(t), of(property.Converts())},
		"give Immutable the path":               {apps(t), of(property.Immutable())},
		`did you mean "tier"`:                   {apps(t), of(property.Immutable("spec.teir"))},
		"write spec.args[*]":                    {apps(t), of(property.Immutable("spec.args.name"))},
		"no admitted object has spec.retired":   {apps(t), of(property.Immutable("spec.retired"), property.Tries(0))},
		"App has no field spec.nothing":         {apps(t), of(property.Stable(), property.Known("spec.nothing"))},
		"in the pipeline of AgreesWith":         {apps(t), of(property.AgreesWith(pipelinetest.New(t)))},
		"give Holds a name and a function":      {apps(t), of(property.Holds("nothing", nil))},
		"no sample is of the kind App":          {apps(t), of(property.Stable(), property.Samples(pipeline.Files("testdata/apps.yaml")))},
		"has the unknown field spec.teir":       {apps(t), of(property.Stable(), property.Samples(pipeline.YAML("{apiVersion: example.com/v1, kind: App, spec: {name: a, teir: gold}}")))},
		"failed for every admitted object":      {apps(t, ignored, crashing), of(property.Stable(), property.Tries(0))},
		"the sample is denied: spec.name":       {apps(t), of(property.Stable(), property.Samples(pipeline.YAML("{apiVersion: example.com/v1, kind: App, spec: {}}")))},
	} {
		text, failed := check(t, c.pipeline, app, c.opts...)
		assert.True(t, failed, want)
		assert.Contains(t, text, want)
	}
}

func TestSamplesLeadWhereTheSearchCannot(t *testing.T) {
	t.Parallel()
	p, err := propertytest.API{Schema: "properties: {licence: {type: string}, value: {type: integer}}", Validate: func(spec, _ propertytest.Spec) string {
		if spec["licence"] != "f3a9" {
			return "no"
		}
		return ""
	}}.Pipeline(group)
	require.NoError(t, err)
	narrow := property.Decodes(&propertytest.Widget[propertytest.Value[int8]]{})
	_, err = property.Search(t.Context(), p, widget, narrow)
	require.ErrorContains(t, err, "property.Samples")

	report, err := property.Search(t.Context(), p, widget, narrow, property.Tries(0),
		property.Samples(pipeline.YAML("{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, labels: {a: b}}, spec: {licence: f3a9}}")))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	assert.Equal(t, map[string]any{"licence": "f3a9", "value": int64(128)}, report.Findings[0].Objects[0].Object["spec"])
	assert.Empty(t, report.Findings[0].Objects[0].GetLabels())
}

func TestHoldsTellsBugsApartByTheirFields(t *testing.T) {
	t.Parallel()
	report, err := property.Search(t.Context(), apps(t), app, property.Holds("fits", func(result *pipeline.Result) error {
		spec := result.Object().Object["spec"].(map[string]any)
		if args, _ := spec["args"].([]any); len(args) > 2 || spec["tier"] == "gold" && spec["replicas"].(int64) > 40 {
			return errors.New("too large")
		}
		return nil
	}), property.Tries(20))
	require.NoError(t, err)
	var specs []any
	for _, finding := range report.Findings {
		specs = append(specs, finding.Objects[0].Object["spec"])
	}
	assert.ElementsMatch(t, []any{
		map[string]any{"name": "example", "args": []any{"example", "example", "example"}},
		map[string]any{"name": "example", "tier": "gold", "replicas": int64(41)},
	}, specs)
}

func TestHoldsTellsBugsOfOneFieldApartByTheirWords(t *testing.T) {
	t.Parallel()
	p := load(t, propertytest.API{Schema: "properties: {image: {type: string}}"})
	assert.Equal(t, []string{"spec.image", "spec.image"}, fieldsFound(t, p, property.Holds("parses", func(result *pipeline.Result) error {
		switch image, _, _ := unstructured.NestedString(result.Object().Object, "spec", "image"); {
		case strings.ContainsAny(image, " \n"):
			return fmt.Errorf("%q has white space", image)
		case strings.Contains(image, ":"):
			return fmt.Errorf("%s names a tag", image)
		}
		return nil
	})))
}

func TestAnXRDIsSearchedAsItsCRD(t *testing.T) {
	t.Parallel()
	p := pipelinetest.New(t, pipeline.Load(pipeline.Bytes("xrd.yaml", []byte(`apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              value: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}`))))
	report, err := property.Search(t.Context(), p, widget, property.Tries(0),
		property.Decodes(&propertytest.Widget[propertytest.Value[uint16]]{}), property.Immutable("spec.value"))
	require.NoError(t, err)
	require.Len(t, report.Findings, 2)
	for _, finding := range report.Findings {
		assert.Equal(t, "xrd.yaml:18:15", finding.Position.String())
	}
}

func TestTheSearchIsNotObserved(t *testing.T) {
	t.Parallel()
	var recorder coverage.Recorder
	p := apps(t, recorder.Option(), pipeline.Observe(func(*pipeline.Result) { t.Error("a request was observed") }))
	before := recorder.Report()
	report, err := property.Search(t.Context(), p, app, property.Immutable("spec.name"), property.Tries(0))
	require.NoError(t, err)
	assert.Empty(t, report.Findings)
	assert.Positive(t, report.Admitted)
	assert.Equal(t, before, recorder.Report())
}

func TestACancelledSearchGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := property.Search(ctx, apps(t), app, property.Holds("cancels", func(*pipeline.Result) error { cancel(); return nil }))
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkTenFields(b *testing.B) {
	p := apps(b)
	for b.Loop() {
		_, err := property.Search(b.Context(), p, app, typed...)
		require.NoError(b, err)
	}
}
