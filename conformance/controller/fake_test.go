package controller

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/admitsim/admitsim/builtin"
	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func fakeClient(t *testing.T, cache *storev1.Cache) client.WithWatch {
	scheme := newScheme(t)
	c := fake.NewClientBuilder().WithScheme(scheme).WithObjects(cache).WithStatusSubresource(cache).Build()
	return c
}

func clusterClient(t *testing.T, cache *storev1.Cache) client.WithWatch {
	scheme := newScheme(t)
	p := pipelinetest.New(t, builtin.Kinds(), pipeline.WithScheme(scheme), pipeline.Load(pipeline.Files(crds)))
	cluster := pipelinetest.NewCluster(t, p, pipeline.Seed(pipeline.Objects(cache)))
	c, err := client.NewWithWatch(cluster.RESTConfig(), client.Options{Scheme: scheme})
	require.NoError(t, err)
	return c
}

func reconcileOnce(t *testing.T, c client.Client, cache *storev1.Cache) error {
	_, err := (&reconciler{c, &events.FakeRecorder{}}).Reconcile(t.Context(), ctrl.Request{NamespacedName: client.ObjectKeyFromObject(cache)})
	return err
}

func TestInPlaceOfTheFakeClient(t *testing.T) {
	cache := &storev1.Cache{ObjectMeta: named("sessions"), Spec: storev1.CacheSpec{Image: "memcached:1.6"}}

	t.Run("defaults", func(t *testing.T) {
		replicas := func(c client.Client) int32 {
			servers := &appsv1.Deployment{}
			require.NoError(t, reconcileOnce(t, c, cache))
			require.NoError(t, c.Get(t.Context(), client.ObjectKeyFromObject(cache), servers))
			return *servers.Spec.Replicas
		}
		assert.EqualValues(t, 0, replicas(fakeClient(t, cache)))
		assert.EqualValues(t, 1, replicas(clusterClient(t, cache)))
	})

	t.Run("validation", func(t *testing.T) {
		withoutImage := &storev1.Cache{ObjectMeta: named("sessions")}
		require.NoError(t, reconcileOnce(t, fakeClient(t, withoutImage), withoutImage))
		assert.EqualError(t, reconcileOnce(t, clusterClient(t, withoutImage), withoutImage),
			`Deployment.apps "sessions" is invalid: spec.template.spec.containers[0].image: Required value`)
	})

	t.Run("interceptors", func(t *testing.T) {
		failing := interceptor.NewClient(clusterClient(t, cache), interceptor.Funcs{
			Create: func(context.Context, client.WithWatch, client.Object, ...client.CreateOption) error {
				return apierrors.NewServiceUnavailable("not now")
			},
		})
		assert.True(t, apierrors.IsServiceUnavailable(reconcileOnce(t, failing, cache)))
	})
}
