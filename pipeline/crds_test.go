package pipeline_test

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/internal/options"
	"github.com/admitsim/admitsim/pipeline"
)

const appsName = "apps.platform.example.com"

func crdsOf(cluster *pipeline.Cluster) dynamic.ResourceInterface {
	return dynamic.NewForConfigOrDie(cluster.RESTConfig()).Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
}

func measuresMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it measures memory on one goroutine, which is slow and tells nothing under the race detector")
	}
}

// allocated stands in for CPU time, which would differ from run to run.
func allocated(run func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestACreateInAdmissionDoesNotOutliveItsCRD(t *testing.T) {
	for _, recreateFirst := range []bool{false, true} {
		var cluster *pipeline.Cluster
		recreate := func(ctx context.Context) error {
			_, err := crdsOf(cluster).Create(ctx, object(t, pipeline.Files(appsCRD)), metav1.CreateOptions{})
			return err
		}
		cluster, apps := openCluster(t, withApps(t, pipeline.WithValidator("meanwhile", func(_ context.Context, r *pipeline.Review) error {
			if r.Kind.Kind != "App" {
				return nil
			}
			if err := crdsOf(cluster).Delete(t.Context(), appsName, metav1.DeleteOptions{}); err != nil || !recreateFirst {
				return err
			}
			return recreate(t.Context())
		})))
		_, err := apps.Create(t.Context(), object(t, app("{name: web}")), metav1.CreateOptions{})
		assert.True(t, apierrors.IsNotFound(err), "%v", err)
		if !recreateFirst {
			require.NoError(t, recreate(t.Context()))
		}
		list, err := apps.List(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
		assert.Empty(t, list.Items)
	}
}

func TestRemovingFinalizersUnderATerminatingCRDIsLinear(t *testing.T) {
	measuresMemory(t)
	cost := func(objects int) float64 {
		var seed strings.Builder
		for i := range objects {
			fmt.Fprintf(&seed, "---\n{apiVersion: platform.example.com/v1, kind: App, metadata: {name: a%d, finalizers: [example.com/hold]}, spec: {name: a}}\n", i)
		}
		cluster, apps := openCluster(t, withApps(t), pipeline.Seed(pipeline.YAML(seed.String())))
		require.NoError(t, crdsOf(cluster).Delete(t.Context(), appsName, metav1.DeleteOptions{}))
		bytes := allocated(func() {
			for i := range objects {
				_, err := apps.Patch(t.Context(), fmt.Sprint("a", i), types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{})
				require.NoError(t, err)
			}
		})
		_, err := crdsOf(cluster).Get(t.Context(), appsName, metav1.GetOptions{})
		require.True(t, apierrors.IsNotFound(err), "the CRD goes with its last object")
		return bytes
	}
	assert.Less(t, cost(500)/cost(50), 15.0)
}

func TestAdmittingManyCRDsIsLinear(t *testing.T) {
	measuresMemory(t)
	cost := func(count int) float64 {
		var crds, objects []pipeline.Source
		for i := range count {
			crds = append(crds, pipeline.YAML(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: k%d-%d.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: K%[1]dx%[2]d, plural: k%[1]d-%[2]d},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`, count, i)))
			objects = append(objects, pipeline.YAML(fmt.Sprintf("{apiVersion: example.com/v1, kind: K%dx%d, metadata: {name: a}}", count, i)))
		}
		return allocated(func() {
			p, err := pipeline.New(pipeline.Load(crds...))
			require.NoError(t, err)
			for i := range count {
				require.NoError(t, admit(t, p, pipeline.Update(pipeline.Stored(), crds[i])).Err())
				require.NoError(t, admit(t, p, pipeline.Create(objects[i])).Err())
			}
		})
	}
	cost(1) // what a process does once
	assert.Less(t, cost(500)/cost(50), 15.0)
}

func TestADeletedCRDsObjectsAreFreed(t *testing.T) {
	measuresMemory(t)
	const objects, size = 40, 500_000
	cluster, apps := openCluster(t, withApps(t))
	large := object(t, app("{name: web, notes: {a: "+strings.Repeat("x", size)+"}}"))
	before := liveHeap()
	for i := range objects {
		large.SetName(fmt.Sprint("a", i))
		_, err := apps.Create(t.Context(), large, metav1.CreateOptions{})
		require.NoError(t, err)
	}
	remembered := liveHeap() - before - objects*size // by Cluster.History, which has its own bound
	require.NoError(t, crdsOf(cluster).Delete(t.Context(), appsName, metav1.DeleteOptions{}))
	assert.Less(t, liveHeap()-before-remembered, int64(objects*size/4))
}

const convertedCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com}, spec: {group: example.com,
  scope: Cluster, names: {kind: Thing, plural: things}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}],
  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: a, name: b}, caBundle: Cg==}}}}}`

var aThing = pipeline.Create(pipeline.YAML("{apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}"))

func TestACRDThatItsCABundleKeepsFromBeingEstablishedAdmitsNothing(t *testing.T) {
	for _, deferral := range []pipeline.Option{{}, options.DeferCRDs(nil)} {
		_, err := withApps(t, deferral, load("things.yaml", convertedCRD)).Admit(t.Context(), aThing)
		require.ErrorContains(t, err, "the CRD things.example.com is not established: the caBundle")
		require.NotErrorIs(t, err, pipeline.ErrUnknownKind, "so that it is not skipped")
	}
	assert.True(t, admit(t, withApps(t, load("things.yaml", strings.Replace(convertedCRD, ", caBundle: Cg==", "", 1))), aThing).Allowed())
	served := withApps(t, load("things.yaml", convertedCRD), pipeline.WithWebhook("things.example.com", http.NotFoundHandler()))
	assert.True(t, admit(t, served, aThing).Allowed())
}

func TestADeferredCRDIsAnErrorOnlyForWhatUsesIt(t *testing.T) {
	broken := strings.NewReplacer(", caBundle: Cg==", "", "{type: object}", "{type: object, x-kubernetes-validations: [{rule: self.absent}]}").Replace(convertedCRD)
	p := withApps(t, options.DeferCRDs(nil), load("things.yaml", broken))
	_, err := p.Admit(t.Context(), aThing)
	require.ErrorContains(t, err, "things.yaml:2:")
	require.ErrorContains(t, err, "undefined field 'absent'")
	require.NotErrorIs(t, err, pipeline.ErrUnknownKind)
	assert.True(t, admit(t, p, pipeline.Create(app("{name: web}"))).Allowed())

	_, err = pipeline.New(options.DeferCRDs(nil), load("things.yaml", strings.Replace(broken, "kind: Thing", "kind: 'a thing'", 1)))
	require.ErrorContains(t, err, "spec.names.kind", "no request would find this one")
}
