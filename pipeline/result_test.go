package pipeline_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/pipeline"
)

func set(name string, value any, path ...string) pipeline.Option {
	return pipeline.WithMutator(name, func(_ context.Context, r *pipeline.Review) error {
		parent, _, err := unstructured.NestedFieldNoCopy(r.Object.Object, path[:len(path)-1]...)
		parent.(map[string]any)[path[len(path)-1]] = value
		return err
	})
}

func TestStringExplainsEachStage(t *testing.T) {
	p := withApps(t, set("add-owner", map[string]string{"owner": "team-a"}, "metadata", "labels"))
	result := admit(t, p, pipeline.Create(app("\n  replicas: 2\n  naem: web")))
	assert.True(t, apierrors.IsInvalid(result.Err()))
	assert.Equal(t, `CREATE App default/web: denied (422)
    spec.name: Required value
    warning: unknown field "spec.naem"

    app.yaml:6:3
      6 |   naem: web
        |   ^ unknown field, pruned; did you mean "name"?

    prune     removed spec.naem
    default   spec.tier = "bronze"
    mutate    add-owner: metadata.labels.owner = "team-a"
    openapi   DENIED (testdata/apps.yaml:21)
    cel       2 rules not run, because a required field is missing
    validate  not reached`, result.String())
}

func TestViolationsPointAtTheValueAndTheRule(t *testing.T) {
	p := withApps(t, set("shrink", 1, "spec", "replicas"))
	at := func(file string, line, column int) pipeline.Position {
		return pipeline.Position{File: file, Line: line, Column: column}
	}
	assert.Equal(t, []pipeline.Violation{{
		Stage: pipeline.StageCEL, Source: "apps.platform.example.com", Field: "spec", Message: "Invalid value: gold needs at least 5 replicas",
		Type: metav1.CauseTypeFieldValueInvalid, Value: at("app.yaml", 4, 1), Rule: at(appsCRD, 23, 15), SetBy: "shrink",
	}}, admit(t, p, pipeline.Create(app("{name: web, tier: gold, replicas: 9}"))).Violations())

	assert.Equal(t, []pipeline.Violation{{
		Stage: pipeline.StageOpenAPI, Source: "apps.platform.example.com", Field: "spec.tier",
		Message: `Unsupported value: "tin": supported values: "bronze", "gold"`,
		Type:    metav1.CauseTypeFieldValueNotSupported, Value: at("app.yaml", 4, 19), Rule: at(appsCRD, 31, 36),
	}}, admit(t, p, pipeline.Create(app("{name: web, tier: tin}"))).Violations())
}

func TestEachDenialHasItsStage(t *testing.T) {
	web, typo := app("{name: web}"), app("{name: web, replica: 1}")
	refuse := pipeline.WithValidator("no-gold", func(_ context.Context, r *pipeline.Review) error {
		if tier, _, _ := unstructured.NestedString(r.Object.Object, "spec", "tier"); tier == "gold" {
			return errors.New("too dear")
		}
		return nil
	})
	p := withApps(t, refuse)
	for _, c := range []struct {
		request pipeline.Request
		stage   pipeline.Stage
		field   string
	}{
		{pipeline.Patch(web, types.JSONPatchType, "[{op: remove, path: /absent}]"), pipeline.StageDecode, ""},
		{pipeline.Create(typo, pipeline.FieldValidation("Strict")), pipeline.StagePrune, "spec.replica"},
		{pipeline.Patch(web, types.MergePatchType, "spec: {replica: 1}", pipeline.FieldValidation("Strict")), pipeline.StagePrune, "spec.replica"},
		{pipeline.Apply(web, typo), pipeline.StagePrune, "spec.replica"},
		{pipeline.Update(web, app("{name: api}")), pipeline.StageCEL, "spec"},
		{pipeline.Create(app("{name: web, tier: gold, replicas: 5}")), pipeline.StageValidate, ""},
		{pipeline.Create(web, pipeline.Given(web)), pipeline.StageSave, ""},
	} {
		result := admit(t, p, c.request)
		require.Len(t, result.Violations(), 1, result)
		assert.Equal(t, c.stage, result.Violations()[0].Stage, result)
		assert.Equal(t, c.field, result.Violations()[0].Field, result)
	}
}

func TestPrunedListsWhatNoWarningDoes(t *testing.T) {
	p := withApps(t, set("inject", "x", "spec", "injected"))
	result := admit(t, p, pipeline.Create(app("{name: web, teir: gold}"), pipeline.FieldValidation("Ignore")))
	assert.Empty(t, result.Warnings())
	assert.Equal(t, []string{"spec.teir", "spec.injected"}, result.Pruned())
}

func TestTheSameInputGivesTheSameError(t *testing.T) {
	p := withApps(t)
	request := pipeline.Create(pipeline.YAML(`{apiVersion: platform.example.com/v1, kind: App,
  metadata: {name: web, labels: {"a b": x, "c d": x, "e f": x}}, spec: {replicas: 101, tier: tin, counter: x, notes: {a: 1, b: 2, c: 3}}}`))
	first := admit(t, p, request)
	for range 30 {
		require.Equal(t, first.Err(), admit(t, p, request).Err())
		require.Equal(t, first.String(), admit(t, p, request).String())
	}
}

func TestAnApplyReportsItsMistakesInTheOrderOfTheirFields(t *testing.T) {
	p := withApps(t)
	request := pipeline.Apply(pipeline.Stored(), app("{counter: x, name: web, replcias: a, tire: b}"))
	for range 30 {
		require.EqualError(t, admit(t, p, request).Err(), `failed to create typed patch object (/web; platform.example.com/v1, Kind=App): errors:
  .spec.counter: expected numeric (int or float), got string
  .spec.replcias: field not declared in schema`)
	}
}

func TestResultsHandOutCopies(t *testing.T) {
	result := admit(t, withApps(t), pipeline.Create(app("{name: web}")))
	result.Object().SetName("changed")
	assert.Equal(t, "web", result.Object().GetName())
}

func TestAFunctionThatCrashesIsAnError(t *testing.T) {
	p := withApps(t, pipeline.WithValidator("crash", func(context.Context, *pipeline.Review) error { panic("oops") }))
	_, err := p.Admit(t.Context(), pipeline.Create(app("{name: web}")))
	assert.ErrorContains(t, err, "the function crash panicked: oops")
}

func TestAuditEvent(t *testing.T) {
	request := pipeline.Create(app("{name: web, tier: gold}"), pipeline.AsUser("alice"))
	text := func(event *unstructured.Unstructured, path ...string) any {
		value, _, _ := unstructured.NestedFieldNoCopy(event.Object, path...)
		return value
	}
	event := admit(t, withApps(t), request).AuditEvent()
	assert.Equal(t, "audit.k8s.io/v1", event.GetAPIVersion())
	assert.Equal(t, "alice", text(event, "user", "username"))
	assert.Equal(t, "web", text(event, "objectRef", "name"))
	assert.EqualValues(t, 422, text(event, "responseStatus", "code"))
	assert.Nil(t, text(event, "requestObject"))

	under := func(rule string) *unstructured.Unstructured {
		policy := pipeline.YAML("{apiVersion: audit.k8s.io/v1, kind: Policy, rules: [" + rule + "]}")
		return admit(t, withApps(t, pipeline.WithAuditPolicy(policy)), request).AuditEvent()
	}
	assert.Equal(t, "gold", text(under("{level: Request}"), "requestObject", "spec", "tier"))
	assert.Nil(t, under("{level: Request, users: [bob]}"))

	_, err := pipeline.New(pipeline.WithAuditPolicy(pipeline.YAML("{apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{level: None, user: [bob]}]}")))
	assert.ErrorContains(t, err, `unknown field "rules[0].user"`)
}

// App is named after its kind, and Other is not.
type (
	App   struct{ metav1.PartialObjectMetadata }
	Other struct{ metav1.PartialObjectMetadata }
)

func TestIntoRefusesATypeOfAnotherKind(t *testing.T) {
	result := admit(t, withApps(t), pipeline.Create(app("{name: web}")))
	for _, target := range []runtime.Object{&App{}, &unstructured.Unstructured{}, &metav1.PartialObjectMetadata{}} {
		require.NoError(t, result.Into(target))
		assert.Equal(t, "web", target.(metav1.Object).GetName())
	}
	kept := &corev1.ConfigMap{Data: map[string]string{"a": "b"}}
	require.EqualError(t, result.Into(kept), "the object is of the kind App in platform.example.com/v1, and *v1.ConfigMap is for ConfigMap in v1")
	assert.NotEmpty(t, kept.Data)
	require.ErrorContains(t, result.Into(&Other{}), "pipeline.WithScheme")

	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(appsResource.GroupVersion().WithKind("App"), &Other{})
	scheme.AddKnownTypes(schema.GroupVersion{Group: appsResource.Group, Version: "v2"}, &App{})
	result = admit(t, withApps(t, pipeline.WithScheme(scheme)), pipeline.Create(app("{name: web}")))
	require.NoError(t, result.Into(&Other{}))
	require.ErrorContains(t, result.Into(&App{}), "in platform.example.com/v2")
}
