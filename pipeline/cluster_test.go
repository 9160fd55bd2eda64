package pipeline_test

import (
	"bytes"
	"encoding/json"
	"math"
	"net/http"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"

	"github.com/admitsim/admitsim/pipeline"
)

func TestAClusterKeepsWhatItAdmits(t *testing.T) {
	p := withApps(t)
	cluster, apps := openCluster(t, p, pipeline.Seed(pipeline.YAML(export)))
	_, otherApps := openCluster(t, p)

	result, err := cluster.Admit(t.Context(), pipeline.Update(pipeline.Stored(), app("{name: web, replicas: 500, counter: 1}")))
	require.NoError(t, err)
	stored, err := apps.Get(t.Context(), "web", metav1.GetOptions{})
	require.NoError(t, err)
	assert.Equal(t, result.Object(), stored)
	_, err = otherApps.Get(t.Context(), "web", metav1.GetOptions{})
	assert.True(t, apierrors.IsNotFound(err))

	result, err = cluster.Admit(t.Context(), pipeline.Create(app("{name: web}").InNamespace("absent")))
	require.NoError(t, err)
	assert.EqualError(t, result.Err(), `namespaces "absent" not found`)

	require.NoError(t, cluster.Close())
	_, err = cluster.Admit(t.Context(), createWeb)
	assert.ErrorContains(t, err, "closed")
}

func TestCloseReportsWhatCouldNotBeJudged(t *testing.T) {
	cluster, apps := openCluster(t, withApps(t, hook("Validating", "late", "failurePolicy: Ignore")))
	_, err := apps.Create(t.Context(), object(t, app("{name: web}")), metav1.CreateOptions{})
	require.ErrorContains(t, err, "nobody serves it")

	// Nothing was stored, and a handler that comes later is found.
	mux := http.NewServeMux()
	cluster.ServeWebhookMux(mux)
	mux.Handle("/late", answering(admissionv1.AdmissionResponse{Allowed: true}))
	require.ErrorContains(t, cluster.ServeWebhook("typo.example.com", mux), "is in no loaded")
	_, err = apps.Create(t.Context(), object(t, app("{name: web}")), metav1.CreateOptions{})
	require.NoError(t, err)

	client := kubernetes.NewForConfigOrDie(cluster.RESTConfig())
	namespaces, err := client.CoreV1().Namespaces().List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	assert.Len(t, namespaces.Items, 4)
	_, err = client.CoreV1().Pods("default").List(t.Context(), metav1.ListOptions{})
	require.Error(t, err)
	_, err = cluster.RESTConfigFor("alice")
	assert.ErrorContains(t, err, "builtin.RBAC()")

	err = cluster.Close()
	assert.ErrorIs(t, err, pipeline.ErrUnsupported)
	assert.ErrorContains(t, err, "POST /apis/platform.example.com/v1/namespaces/default/apps: ")
	assert.ErrorContains(t, err, "GET /api/v1/namespaces/default/pods: ")
}

func TestHistoryAndAuditLog(t *testing.T) {
	var log bytes.Buffer
	cluster, apps := openCluster(t, withApps(t), pipeline.AuditLog(&log))
	const writes = 1002
	for i := range writes {
		_, err := apps.Create(t.Context(), object(t, app("{name: web, replicas: "+strconv.Itoa(101+i)+"}")), metav1.CreateOptions{})
		require.True(t, apierrors.IsInvalid(err))
	}
	history := cluster.History()
	require.Len(t, history, 1000)
	assert.Contains(t, history[0].String(), "CREATE App default/web: denied (422)\n    spec.replicas: Invalid value: 103")

	require.NoError(t, cluster.Close())
	lines := bytes.Split(bytes.TrimSpace(log.Bytes()), []byte("\n"))
	require.Len(t, lines, writes)
	var event struct{ Kind, Verb string }
	require.NoError(t, json.Unmarshal(lines[0], &event))
	assert.Equal(t, "Event create", event.Kind+" "+event.Verb)
}

func TestWritersNeverLoseAnUpdateNorWatchersAnEvent(t *testing.T) {
	const writers, watchers = 50, 20
	increments := 100
	if testing.Short() {
		increments = 10
	}
	_, apps := openCluster(t, withApps(t), pipeline.Seed(app("{name: web, counter: 0}")))
	// managedFields would be most of the cost of each of the 100,000 events.
	_, err := apps.Patch(t.Context(), "web", types.MergePatchType, []byte(`{"metadata": {"managedFields": [{}]}}`), metav1.PatchOptions{})
	require.NoError(t, err)
	counter := func(obj *unstructured.Unstructured) int64 {
		value, _, _ := unstructured.NestedInt64(obj.Object, "spec", "counter")
		return value
	}
	var group sync.WaitGroup
	for range watchers {
		w, err := apps.Watch(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
		group.Go(func() {
			defer w.Stop()
			for want := range int64(writers*increments + 1) {
				event := <-w.ResultChan()
				if !assert.Contains(t, []watch.EventType{watch.Added, watch.Modified}, event.Type) ||
					!assert.Equal(t, want, counter(event.Object.(*unstructured.Unstructured))) {
					return
				}
			}
		})
	}
	increment := func() error {
		obj, err := apps.Get(t.Context(), "web", metav1.GetOptions{})
		if err != nil {
			return err
		}
		obj.Object["spec"].(map[string]any)["counter"] = counter(obj) + 1
		_, err = apps.Update(t.Context(), obj, metav1.UpdateOptions{})
		return err
	}
	// With no pause, each write would cost every other writer a wasted attempt.
	backoff := wait.Backoff{Duration: 500 * time.Millisecond, Jitter: 4, Steps: math.MaxInt32}
	for range writers {
		group.Go(func() {
			for range increments {
				assert.NoError(t, retry.RetryOnConflict(backoff, increment))
			}
		})
	}
	group.Wait()
	final, err := apps.Get(t.Context(), "web", metav1.GetOptions{})
	require.NoError(t, err)
	assert.EqualValues(t, writers*increments, counter(final))
}

func TestClosedClustersLeaveNothing(t *testing.T) {
	running := goleak.IgnoreCurrent()
	p, web := withApps(t), object(t, app("{name: web}"))
	heapAfter := func(clusters int) int64 {
		for range clusters {
			cluster, err := p.NewCluster()
			require.NoError(t, err)
			apps := dynamic.NewForConfigOrDie(cluster.RESTConfig()).Resource(appsResource).Namespace("default")
			w, err := apps.Watch(t.Context(), metav1.ListOptions{})
			require.NoError(t, err)
			_, err = apps.Create(t.Context(), web, metav1.CreateOptions{})
			require.NoError(t, err)
			require.NoError(t, cluster.Close())
			for event := range w.ResultChan() { // which Close ends
				require.Equal(t, watch.Added, event.Type)
			}
		}
		goleak.VerifyNone(t, running)
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(100)
	assert.Less(t, heapAfter(1000)-before, int64(500*1000), "bytes kept, for 1,000 clusters")
}
