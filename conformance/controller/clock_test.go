package controller

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// warmer reports one more server of a Cache as ready for each minute of its age.
type warmer struct{ client.Client }

func setupWarmer(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&storev1.Cache{}).Complete(reconcile.AsReconciler(c, warmer{c}))
}

func (w warmer) Reconcile(ctx context.Context, cache *storev1.Cache) (ctrl.Result, error) {
	cache.Status.Ready = int32(time.Since(cache.CreationTimestamp.Time) / time.Minute)
	return ctrl.Result{RequeueAfter: time.Minute}, w.Status().Update(ctx, cache)
}

func TestAnHourOfRequeues(t *testing.T) {
	ctrl.SetLogger(logr.Discard())
	scheme := newScheme(t)
	p := pipelinetest.New(t, pipeline.Load(pipeline.Files(crds)))

	synctest.Test(t, func(t *testing.T) {
		cluster := pipelinetest.NewCluster(t, p)
		mgr, err := ctrl.NewManager(cluster.RESTConfig(), ctrl.Options{
			Scheme:     scheme,
			Metrics:    metricsserver.Options{BindAddress: "0"}, // a socket would stop the clock
			Controller: config.Controller{SkipNameValidation: new(true)},
		})
		require.NoError(t, err)
		require.NoError(t, setupWarmer(mgr))
		start(t, mgr)

		cache := &storev1.Cache{ObjectMeta: named("sessions")}
		require.NoError(t, mgr.GetClient().Create(t.Context(), cache))
		time.Sleep(time.Hour + time.Second)

		require.NoError(t, mgr.GetClient().Get(t.Context(), client.ObjectKeyFromObject(cache), cache))
		assert.EqualValues(t, 60, cache.Status.Ready)
	})
}

// The whole suite has webhooks, conversion, events and leader election too.
func TestTheSuiteOnFakeTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, part := range startSuite(t, onCluster(t)) { // a bubble has no subtests
			part.run(t)
		}
	})
}
