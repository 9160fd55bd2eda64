package cluster_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// newApps returns a client of a new cluster that holds the sample App, web.
func newApps(t *testing.T) dynamic.ResourceInterface {
	t.Helper()
	p := pipelinetest.New(t, pipeline.Load(pipeline.Files("../app/config/crd/bases")))
	cluster := pipelinetest.NewCluster(t, p, pipeline.Seed(pipeline.Files("../app/config/samples")))
	client, err := dynamic.NewForConfig(cluster.RESTConfig())
	require.NoError(t, err)
	return client.Resource(schema.GroupVersionResource{Group: "platform.example.com", Version: "v1", Resource: "apps"}).Namespace("default")
}

func TestWritesAreValidated(t *testing.T) {
	t.Parallel()
	apps := newApps(t)

	_, err := apps.Patch(t.Context(), "web", types.MergePatchType, []byte(`{"spec": {"tier": "gold"}}`), metav1.PatchOptions{})

	assert.True(t, apierrors.IsInvalid(err))
	assert.ErrorContains(t, err, "gold needs at least 5 replicas")
}

func TestStaleUpdateConflicts(t *testing.T) {
	t.Parallel()
	apps := newApps(t)
	web, err := apps.Get(t.Context(), "web", metav1.GetOptions{})
	require.NoError(t, err)

	web.SetLabels(map[string]string{"team": "shop"})
	_, err = apps.Update(t.Context(), web, metav1.UpdateOptions{})
	require.NoError(t, err)
	web.SetLabels(map[string]string{"team": "search"})
	_, err = apps.Update(t.Context(), web, metav1.UpdateOptions{})

	assert.True(t, apierrors.IsConflict(err), "got %v", err)
}

func TestWatchSeesScaling(t *testing.T) {
	t.Parallel()
	apps := newApps(t)
	list, err := apps.List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	watcher, err := apps.Watch(t.Context(), metav1.ListOptions{ResourceVersion: list.GetResourceVersion()})
	require.NoError(t, err)
	defer watcher.Stop()

	_, err = apps.Patch(t.Context(), "web", types.MergePatchType, []byte(`{"spec": {"replicas": 7}}`), metav1.PatchOptions{}, "scale")
	require.NoError(t, err)

	event := <-watcher.ResultChan()
	require.Equal(t, watch.Modified, event.Type)
	web := event.Object.(*unstructured.Unstructured)
	assert.Subset(t, web.Object["spec"], map[string]any{"replicas": int64(7)})
	assert.EqualValues(t, 2, web.GetGeneration())
}
