package pipelinetest_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// These tests are of tables that would otherwise pass where a cluster refuses.

const batches = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: batches.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Batch, plural: batches}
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
              queue: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              jobs:
                type: array
                items: {type: object, properties: {name: {type: string}, port: {type: integer}, replicas: {type: integer, minimum: 1}}}
  - name: v2
    served: true
    storage: false
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {lane: {type: string}}}}}}`

var loadBatches = pipeline.Load(pipeline.YAML(batches))

func batch(version, spec string) pipeline.Source {
	return pipeline.YAML("{apiVersion: example.com/" + version + ", kind: Batch, metadata: {name: b}, spec: " + spec + "}")
}

func TestACreatedOldObjectHasBeenMutated(t *testing.T) {
	p := pt.New(t, loadBatches, pipeline.WithMutator("queue", func(_ context.Context, r *pipeline.Review) error {
		if _, set, _ := unstructured.NestedString(r.Object.Object, "spec", "queue"); set {
			return nil
		}
		return unstructured.SetNestedField(r.Object.Object, "slow", "spec", "queue")
	}))
	old, moved, immutable := batch("v1", "{}"), batch("v1", "{queue: fast}"), pt.Denied(pt.At("spec.queue"), pt.Containing("immutable"))
	pt.Run(t, p, []pt.Case{
		{Name: "update", Request: pipeline.Update(pipeline.Created(old), moved), Want: immutable},
		{Name: "apply", Request: pipeline.Apply(pipeline.Created(old), moved), Want: immutable},
		{Name: "given", Request: pipeline.Update(pipeline.Stored(), moved, pipeline.Given(pipeline.Created(old))), Want: immutable},
		{Name: "in a namespace", Request: pipeline.Update(pipeline.Created(old).InNamespace("shop"), moved.InNamespace("shop")), Want: immutable},
	})
	pt.Require(t, pt.NewCluster(t, p, pipeline.Seed(pipeline.Created(old))), pipeline.Update(pipeline.Stored(), moved), immutable)

	failure := immutable.Check(pt.Admit(t, p, pipeline.Update(old, moved)))
	assert.ErrorContains(t, failure, "With pipeline.Created(old)")
	assert.ErrorContains(t, failure, `queue: spec.queue = "slow"`)
	assert.NotContains(t, immutable.Check(pt.Admit(t, p, pipeline.Update(moved, moved))).Error(), "Created")

	_, err := p.Admit(t.Context(), pipeline.Update(pipeline.Created(batch("v1", "{queue: far too long}")), moved))
	require.ErrorContains(t, err, "it was to be created first, and was denied")
	assert.False(t, apierrors.IsInvalid(err))
	_, err = p.Admit(t.Context(), pipeline.Create(pipeline.Created(old)))
	assert.ErrorContains(t, err, "can only be the old object")
}

const guard = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: guard.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: webhook}}
  rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [batches]}]`

var queues = pipeline.YAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: queues}}")

// needsQueues is a webhook that denies unless it can read the ConfigMap queues.
func needsQueues(t *testing.T, config *rest.Config) http.HandlerFunc {
	client := kubernetes.NewForConfigOrDie(config).CoreV1().ConfigMaps("default")
	return func(w http.ResponseWriter, req *http.Request) {
		var review admissionv1.AdmissionReview
		assert.NoError(t, json.NewDecoder(req.Body).Decode(&review))
		_, err := client.Get(req.Context(), "queues", metav1.GetOptions{})
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: err == nil, Result: &metav1.Status{Message: fmt.Sprint(err)}}
		assert.NoError(t, json.NewEncoder(w).Encode(review))
	}
}

func TestAWebhooksClientReadsTheClusterOfItsRequest(t *testing.T) {
	base, obj := pt.New(t, loadBatches, pipeline.Load(pipeline.YAML(guard))), batch("v1", "{}")
	p, err := base.With(pipeline.WithWebhook("guard.example.com", needsQueues(t, base.RESTConfig())))
	require.NoError(t, err)
	pt.Run(t, p, []pt.Case{
		{Name: "given", Request: pipeline.Create(obj, pipeline.Given(queues)), Want: pt.Allowed()},
		{Name: "loaded", Request: pipeline.Create(obj), Options: []pipeline.Option{pipeline.Load(queues)}, Want: pt.Allowed()},
		{Name: "absent", Request: pipeline.Create(obj), Want: pt.Denied(pt.Containing(`"queues" not found`))},
	})

	client := kubernetes.NewForConfigOrDie(base.RESTConfig())
	_, err = client.CoreV1().ConfigMaps("default").List(t.Context(), metav1.ListOptions{})
	require.ErrorContains(t, err, "needs the context that the webhook was called with")
	_, err = client.Discovery().ServerResourcesForGroupVersion("example.com/v1")
	require.NoError(t, err)

	p, err = p.With(pipeline.WithValidator("pods", func(ctx context.Context, _ *pipeline.Review) error {
		_, err := client.CoreV1().Pods("default").List(ctx, metav1.ListOptions{})
		return err
	}))
	require.NoError(t, err)
	_, err = p.Admit(t.Context(), pipeline.Create(obj, pipeline.Given(queues)))
	assert.ErrorIs(t, err, pipeline.ErrUnsupported, "a read that is not simulated is no denial")
}

func TestATableRunsOnACluster(t *testing.T) {
	p := pt.New(t, loadBatches, pipeline.Load(pipeline.YAML(guard)))
	cluster, obj := pt.NewCluster(t, p), batch("v1", "{}")
	require.NoError(t, cluster.ServeWebhook("guard.example.com", needsQueues(t, cluster.RESTConfig())))
	pt.RunOn(t, cluster, []pt.Case{
		{Name: "absent", Request: pipeline.Create(obj), Want: pt.Denied(pt.By("guard.example.com"))},
		{Name: "given", Request: pipeline.Create(obj, pipeline.Given(queues)), Want: pt.Allowed()},
		{Name: "again", Request: pipeline.Create(obj), Want: pt.Denied(pt.Code(http.StatusConflict))},
	})
	for _, config := range []*rest.Config{p.RESTConfig(), cluster.RESTConfig()} {
		assert.True(t, reflect.DeepEqual(config, rest.CopyConfig(config)))
	}
}

func TestPathsSelectItemsByKey(t *testing.T) {
	p := pt.New(t, loadBatches)
	result := pt.Admit(t, p, pipeline.Create(batch("v1", "{extra: {tags: [x], shares: [2500000.5]}, jobs: [{name: b.c, port: 1, x: 1}, {name: a, port: 1, replicas: 2}]}")))
	check := func(m pt.Matcher) error { return pt.Allowed(pt.Pruned("spec.jobs[name=b.c].x"), m).Check(result) }
	for _, m := range []pt.Matcher{
		pt.Field("spec.jobs[name=a].replicas", 2), pt.Field(`spec.jobs[port=1,name="a"].replicas`, 2), pt.Present("spec.extra.tags[=x]"),
		pt.Present("spec.extra.shares[=2500000.5]"),
		pt.Absent("spec.jobs[name=b.c].replicas"), pt.Absent("spec.jobs[name=z].replicas"), pt.Absent("spec.jobs[name=b.c].x"),
		pt.Absent("spec.extra.any.thing"), pt.Absent("metadata.labels.example.com/tier"), pt.Absent("metadata.ownerReferences[0].name"),
	} {
		assert.NoError(t, check(m))
	}
	assert.ErrorContains(t, check(pt.Absent("spec.jobs[name=a].replicas")), "got:  spec.jobs[name=a].replicas = 2")
	for path, mistake := range map[string]string{
		"spec.jobs.replicas":            "spec.jobs is a list; name an item",
		"spec.extra.tags.name":          "spec.extra.tags is a list",
		"metadata.ownerReferences.name": "metadata.ownerReferences is a list",
		"spec.jobs[name==a].replicas":   "name an item",
		"spec.jobs[name=*].replicas":    "name an item",
		"spec.extra.tags[=y,x]":         "name an item",
		"spec.jobs[=a]":                 "can select nothing",
		"spec.jobs[port=dns]":           `"dns" is no integer`,
		"spec.jobs[0][port=1]":          "what is no list",
		`metadata.labels.a\.b`:          "escapes nothing",
		"spec.jobs[port=1].name":        "selects more than one item",
		"spec.jobs[naem=a].replicas":    `did you mean "name"?`,
		"spec.jobs[name=z].replcias":    `did you mean "replicas"?`,
		"spec.queue.name":               "spec.queue is of the type string",
		"spec[0]":                       "neither the schema nor the request has spec[0]",
		"spec.colour":                   "neither the schema nor the request has spec.colour",
	} {
		err := check(pt.Absent(path))
		assert.ErrorContains(t, err, "mistake in the test", path)
		assert.ErrorContains(t, err, mistake, path)
	}

	denied := pt.Admit(t, p, pipeline.Create(batch("v1", "{jobs: [{name: a}, {name: b, replicas: 0}]}")))
	assert.NoError(t, pt.Denied(pt.At("spec.jobs[name=b].replicas")).Check(denied))
	assert.Error(t, pt.Denied(pt.At("spec.jobs[name=a].replicas")).Check(denied))
}

// converting returns a mux that renames the one field of a Batch, or that knows no Batch.
func converting(t *testing.T, status string) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("/convert", func(w http.ResponseWriter, req *http.Request) {
		var review apiextensionsv1.ConversionReview
		assert.NoError(t, json.NewDecoder(req.Body).Decode(&review))
		review.Response = &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: status}}
		for _, raw := range review.Request.Objects {
			obj := &unstructured.Unstructured{}
			assert.NoError(t, obj.UnmarshalJSON(raw.Raw))
			if spec, ok := obj.Object["spec"].(map[string]any); ok {
				value := cmp.Or(spec["lane"], spec["queue"])
				obj.Object["spec"] = map[string]any{map[string]string{"example.com/v1": "queue", "example.com/v2": "lane"}[review.Request.DesiredAPIVersion]: value}
			}
			obj.SetAPIVersion(review.Request.DesiredAPIVersion)
			review.Response.ConvertedObjects = append(review.Response.ConvertedObjects, runtime.RawExtension{Object: obj})
		}
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		assert.NoError(t, json.NewEncoder(w).Encode(review))
	})
	return mux
}

func TestAConversionWebhookThatIsNotSwitchedOn(t *testing.T) {
	mux, request := converting(t, metav1.StatusSuccess), pipeline.Create(batch("v2", "{lane: fast}"))
	cluster := pt.NewCluster(t, pt.New(t, loadBatches))
	cluster.ServeWebhookMux(mux)
	_, err := cluster.Admit(t.Context(), request)
	require.ErrorContains(t, err, `add cluster.ServeWebhook("batches.example.com", mux)`)
	pt.Require(t, cluster, pipeline.Create(batch("v1", "{}"), pipeline.DryRun()), pt.Allowed())

	require.NoError(t, cluster.ServeWebhook("batches.example.com", mux))
	pt.Require(t, cluster, request, pt.Allowed(pt.Field("spec.lane", "fast")))

	// A mux that does not convert the kind leaves it to the strategy None.
	for _, other := range []http.Handler{converting(t, metav1.StatusFailure), http.NewServeMux(), http.NotFoundHandler()} {
		pt.Require(t, pt.New(t, loadBatches, pipeline.WithWebhookMux(other)), request, pt.Allowed(pt.Pruned("spec.lane")))
	}
}

func TestExplainFailuresShowsTheWritesOfOneTest(t *testing.T) {
	cluster := pt.NewCluster(t, apps(t))
	send(t, cluster, "{name: web, replcias: 5}")
	spec := func(fails bool) string {
		return record(func(tb testing.TB) {
			pt.ExplainFailures(tb, cluster)
			if send(t, cluster, "{name: web, tier: gold}"); fails {
				tb.Error("never ready")
			}
		}).String()
	}
	assert.Equal(t, "\n", spec(false))
	printed := spec(true)
	assert.Contains(t, printed, "gold needs at least 5 replicas")
	assert.NotRegexp(t, "replcias|2 times", printed)
}
