package pipeline_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/pipeline"
)

const export = `apiVersion: platform.example.com/v1
kind: App
metadata:
  name: web
  namespace: default
  uid: 5d2c7e0e-0000-4000-8000-000000000000
  resourceVersion: "98765"
  generation: 7
  creationTimestamp: "2020-01-02T03:04:05Z"
  finalizers: [example.com/keep]
spec: {name: web, replicas: 500, gone: true}
status: {replicas: 2}`

func TestAnOldObjectCountsAsStored(t *testing.T) {
	result := admit(t, withApps(t), pipeline.Update(pipeline.YAML(export), app("{name: web, replicas: 500, tier: gold}")))
	assert.EqualValues(t, 500, field(t, result, "spec", "replicas"), "it ratchets")
	assert.EqualValues(t, 2, field(t, result, "status", "replicas"))
	assert.EqualValues(t, 8, field(t, result, "metadata", "generation"))
	assert.Equal(t, "2020-01-02T03:04:05Z", field(t, result, "metadata", "creationTimestamp"))
	assert.Contains(t, result.String(), "the stored App web was pruned of spec.gone")
	assert.Contains(t, result.String(), "spec.replicas: ratcheted, because the value has not changed")
	assert.Empty(t, result.Pruned())
}

func TestVerbs(t *testing.T) {
	p, web := withApps(t), app("{name: web}")
	scale := pipeline.YAML("{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}, spec: {replicas: 9}}")
	for name, c := range map[string]struct {
		request pipeline.Request
		part    string
		want    int
	}{
		"create an export": {pipeline.Create(pipeline.YAML(strings.Replace(export, "500", "4", 1))), "spec", 4},
		"merge patch":      {pipeline.Patch(web, types.MergePatchType, "spec: {replicas: 4}"), "spec", 4},
		"JSON patch":       {pipeline.Patch(web, types.JSONPatchType, "[{op: remove, path: /spec/replicas}]"), "spec", 3},
		"apply to nothing": {pipeline.Apply(pipeline.Stored(), app("{name: web, replicas: 6}")), "spec", 6},
		"apply again":      {pipeline.Apply(web, app("{name: web, replicas: 6}")), "spec", 6},
		"apply by force":   {pipeline.Apply(web, app("{name: web, replicas: 6}"), pipeline.FieldManager("other"), pipeline.Force()), "spec", 6},
		"status":           {pipeline.Update(web, app("{name: api}\nstatus: {replicas: 1}"), pipeline.Subresource("status")), "status", 1},
		"scale":            {pipeline.Update(web, scale, pipeline.Subresource("scale")), "spec", 9},
		"given":            {pipeline.Update(pipeline.Stored(), app("{name: web, replicas: 2}"), pipeline.Given(web)), "spec", 2},
		"as new":           {pipeline.Create(app("{name: api}"), pipeline.Given(web), pipeline.AsNew()), "spec", 3},
		"held delete":      {pipeline.Delete(pipeline.YAML(export)), "spec", 500},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := admit(t, p, c.request)
			assert.EqualValues(t, c.want, field(t, result, c.part, "replicas"))
			assert.Equal(t, "App", result.Object().GetKind())
		})
	}

	deleted := admit(t, p, pipeline.Delete(web))
	assert.True(t, deleted.Allowed())
	assert.Nil(t, deleted.Object())

	conflict := admit(t, p, pipeline.Apply(web, app("{name: web, replicas: 6}"), pipeline.FieldManager("other")))
	assert.True(t, apierrors.IsConflict(conflict.Err()))
	assert.Equal(t, "spec.replicas", conflict.Violations()[0].Field)
}

func TestMistakesAreErrorsAndNotDenials(t *testing.T) {
	p, web := withApps(t), app("{name: web}")
	other := func(apiVersion, kind string) pipeline.Source {
		return pipeline.YAML(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: other}}", apiVersion, kind))
	}
	for want, request := range map[string]pipeline.Request{
		"the Request is the zero value":            {},
		"the Source is the zero value":             pipeline.Create(pipeline.Source{}),
		"holds 2 objects where one is wanted":      pipeline.Create(app("{}\n---\n{apiVersion: v1, kind: Pod}")),
		"did you mean platform.example.com/v1 App": pipeline.Create(other("platform.example.com/v1", "Ap")),
		"serves are [v1]":                          pipeline.Create(other("platform.example.com/v2", "App")),
		"add builtin.Kinds()":                      pipeline.Create(other("apps/v1", "Deployment")),
		"create of configmaps needs the built-in":  pipeline.Create(other("v1", "ConfigMap")),
		"use apps/v1 Deployment":                   pipeline.Create(other("extensions/v1beta1", "Deployment")),
		"use apiextensions.k8s.io/v1 Custom":       pipeline.Create(other("apiextensions.k8s.io/v1beta1", "CustomResourceDefinition")),
		`no App named "web" is stored`:             pipeline.Update(pipeline.Stored(), web),
		"the old object is another one":            pipeline.Update(other("platform.example.com/v1", "App"), web),
		"use StoredAs":                             pipeline.Delete(pipeline.Stored()),
		"has no subresource stats":                 pipeline.Update(web, web, pipeline.Subresource("stats")),
		"takes an object of the kind autoscaling":  pipeline.Update(web, web, pipeline.Subresource("scale")),
		"Force does not go with this Create":       pipeline.Create(web, pipeline.Force()),
		"must be Ignore, Warn or Strict":           pipeline.Create(web, pipeline.FieldValidation("strict")),
		"use Apply":                                pipeline.Patch(web, types.ApplyYAMLPatchType, "{}"),
		"<patch>:1":                                pipeline.Patch(web, types.MergePatchType, "{a: 1, a: 2}"),
	} {
		result, err := p.Admit(t.Context(), request)
		assert.ErrorContains(t, err, want)
		assert.Nil(t, result, want)
	}
	_, err := p.Admit(t.Context(), pipeline.Create(other("other.example.com/v1", "Thing")))
	assert.ErrorIs(t, err, pipeline.ErrUnknownKind)
	_, err = p.Admit(t.Context(), pipeline.Create(other("v1", "Pod")))
	assert.ErrorIs(t, err, pipeline.ErrUnsupported)
}

func TestAdmitLeavesNothingBehind(t *testing.T) {
	p := withApps(t)
	for range 2 {
		result := admit(t, p, pipeline.Create(app("{name: web}").InNamespace("team")))
		require.NoError(t, result.Err())
		assert.Contains(t, result.String(), "assumed   the namespace team exists")
	}
	bare := withApps(t, pipeline.AssumeControllers(false))
	assert.True(t, apierrors.IsNotFound(admit(t, bare, pipeline.Create(app("{name: web}").InNamespace("team"))).Err()))
}

func TestACRDCanBeJudged(t *testing.T) {
	p, err := pipeline.New()
	require.NoError(t, err)
	definition := object(t, pipeline.Files(appsCRD))
	assert.Contains(t, fmt.Sprint(field(t, admit(t, p, pipeline.Create(pipeline.Objects(definition))), "status", "conditions")), "InitialNamesAccepted")

	definition.Object["spec"].(map[string]any)["scope"] = "Cluster"
	refused := admit(t, p, pipeline.Update(pipeline.Files(appsCRD), pipeline.Objects(definition)))
	require.Len(t, refused.Violations(), 1)
	assert.Equal(t, `spec.scope: Invalid value: "Cluster": field is immutable`, refused.Violations()[0].String())
}

func TestSizeLimits(t *testing.T) {
	p := withApps(t)
	sized := func(bytes int) *pipeline.Result {
		return admit(t, p, pipeline.Create(app("{name: web, notes: {text: "+strings.Repeat("x", bytes)+"}}")))
	}
	assert.NoError(t, sized(1_500_000).Err())
	assert.EqualError(t, sized(1_600_000).Err(), "etcdserver: request is too large")
	assert.ErrorContains(t, sized(2_200_000).Err(), "trying to send message larger than max")
	assert.Equal(t, http.StatusRequestEntityTooLarge, sized(3_200_000).Code())
}

func TestACancelledContextIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	p := withApps(t, hook("Validating", "slow", "failurePolicy: Ignore"),
		pipeline.WithWebhook("slow.example.com", http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
			cancel()
			<-req.Context().Done()
			close(stopped)
		})))
	_, err := p.Admit(ctx, pipeline.Create(app("{name: web}")))
	assert.ErrorIs(t, err, context.Canceled)
	<-stopped
}
