package controller

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
	storev2 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v2"
	webhookv1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/webhook/v1"
)

const lease = "cache-controller"

// suite is a running manager and the test's own client, which has no cache.
type suite struct {
	client.Client
	env     environment
	manager ctrl.Manager
}

type part struct {
	name string
	run  func(*testing.T)
}

func runSuite(t *testing.T, env environment) {
	for _, part := range startSuite(t, env) {
		t.Run(part.name, part.run)
	}
}

func startSuite(t *testing.T, env environment) []part {
	ctrl.SetLogger(logr.Discard())
	c, err := client.New(env.admin, client.Options{Scheme: newScheme(t)})
	require.NoError(t, err)
	s := &suite{Client: c, env: env, manager: newManager(t, env, lease, env.webhooks)}
	require.NoError(t, Setup(s.manager))
	require.NoError(t, webhookv1.SetupCacheWebhookWithManager(s.manager))
	start(t, s.manager)
	eventually(t, func(t *assert.CollectT) {
		assert.NoError(t, s.manager.GetWebhookServer().StartedChecker()(nil))
		assert.True(t, elected(s.manager))
	})

	return []part{
		{"webhooks", s.webhooks}, {"conversion", s.conversion}, {"owned Deployment", s.ownedDeployment}, {"status", s.status},
		{"finalizer", s.finalizer}, {"cache", s.cache}, {"role", s.role}, {"leader election", s.leaderElection},
	}
}

func newScheme(t *testing.T) *runtime.Scheme {
	t.Helper()
	scheme, builder := runtime.NewScheme(), runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, storev1.AddToScheme, storev2.AddToScheme)
	require.NoError(t, builder.AddToScheme(scheme))
	return scheme
}

func newManager(t *testing.T, env environment, lease string, webhooks webhook.Server) ctrl.Manager {
	t.Helper()
	mgr, err := ctrl.NewManager(env.manager, ctrl.Options{
		Scheme:                        newScheme(t),
		WebhookServer:                 webhooks,
		Metrics:                       metricsserver.Options{BindAddress: "0"},
		Controller:                    config.Controller{SkipNameValidation: new(true)},
		LeaderElection:                true,
		LeaderElectionID:              lease,
		LeaderElectionNamespace:       metav1.NamespaceDefault,
		LeaderElectionReleaseOnCancel: true,
		RetryPeriod:                   new(200 * time.Millisecond),
	})
	require.NoError(t, err)
	return mgr
}

// start runs a manager until stop is called or the test ends.
func start(t *testing.T, mgr ctrl.Manager) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(t, <-stopped)
	})
	t.Cleanup(stop)
	return stop
}

func elected(mgr ctrl.Manager) bool {
	select {
	case <-mgr.Elected():
		return true
	default:
		return false
	}
}

func eventually(t *testing.T, condition func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, condition, time.Minute, 10*time.Millisecond)
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}
}

// deployed creates a Cache and waits for the controller to have acted on it.
func (s *suite) deployed(t *testing.T, name string) (*storev1.Cache, *appsv1.Deployment) {
	t.Helper()
	ctx, cache, servers := t.Context(), &storev1.Cache{ObjectMeta: named(name)}, &appsv1.Deployment{}
	require.NoError(t, s.Create(ctx, cache))
	eventually(t, func(t *assert.CollectT) {
		require.NoError(t, s.Get(ctx, client.ObjectKeyFromObject(cache), cache))
		assert.EqualValues(t, 1, cache.Status.ObservedGeneration)
	})
	require.NoError(t, s.Get(ctx, client.ObjectKeyFromObject(cache), servers))
	return cache, servers
}

func merge(patch string) client.Patch { return client.RawPatch(types.MergePatchType, []byte(patch)) }

func (s *suite) webhooks(t *testing.T) {
	cache, _ := s.deployed(t, "hooked")
	assert.Equal(t, storev1.CacheSpec{Size: 1, Image: webhookv1.DefaultImage, Topology: "Single"}, cache.Spec)

	err := s.Patch(t.Context(), cache, merge(`{"spec": {"image": "memcached:latest"}}`))
	assert.True(t, apierrors.IsInvalid(err))
	assert.EqualError(t, err, `admission webhook "vcache-v1.kb.io" denied the request: `+
		`Cache.store.example.com "hooked" is invalid: spec.image: Invalid value: "memcached:latest": must name a version`)

	assert.EqualError(t, s.Patch(t.Context(), cache, merge(`{"spec": {"size": 5}}`)),
		`Cache.store.example.com "hooked" is invalid: spec.topology: Invalid value: "Sharded": topology is immutable`)
}

func (s *suite) conversion(t *testing.T) {
	written, read := &storev2.Cache{ObjectMeta: named("converted"), Spec: storev2.CacheSpec{Replicas: 5}}, &storev1.Cache{}
	require.NoError(t, s.Create(t.Context(), written))
	require.NoError(t, s.Get(t.Context(), client.ObjectKeyFromObject(written), read))
	assert.Equal(t, storev2.CacheSpec{Replicas: 5, Image: webhookv1.DefaultImage, Topology: "Sharded"}, written.Spec)
	assert.Equal(t, storev1.CacheSpec{Size: 5, Image: webhookv1.DefaultImage, Topology: "Sharded"}, read.Spec)
}

func (s *suite) ownedDeployment(t *testing.T) {
	cache, servers := s.deployed(t, "owner")
	ctx, key, first := t.Context(), client.ObjectKeyFromObject(cache), servers.UID
	assert.True(t, metav1.IsControlledBy(servers, cache))
	assert.Equal(t, appsv1.RollingUpdateDeploymentStrategyType, servers.Spec.Strategy.Type)

	require.NoError(t, s.Patch(ctx, cache, merge(`{"spec": {"size": 3}}`)))
	eventually(t, func(t *assert.CollectT) {
		require.NoError(t, s.Get(ctx, key, servers))
		assert.EqualValues(t, 3, *servers.Spec.Replicas)
	})

	require.NoError(t, s.Delete(ctx, servers))
	eventually(t, func(t *assert.CollectT) {
		require.NoError(t, s.Get(ctx, key, servers))
		assert.NotEqual(t, first, servers.UID)

		var events eventsv1.EventList
		require.NoError(t, s.List(ctx, &events, client.MatchingFields{"regarding.name": "owner", "reason": "Deployed"}))
		assert.NotEmpty(t, events.Items)
	})
}

func (s *suite) status(t *testing.T) {
	cache, servers := s.deployed(t, "reporting")
	ctx := t.Context()
	require.NoError(t, s.Status().Patch(ctx, servers, merge(`{"status": {"replicas": 1, "readyReplicas": 1}}`)))
	eventually(t, func(t *assert.CollectT) {
		require.NoError(t, s.Get(ctx, client.ObjectKeyFromObject(cache), cache))
		assert.Equal(t, storev1.CacheStatus{ObservedGeneration: 1, Ready: 1}, cache.Status)
	})
	assert.EqualValues(t, 1, cache.Generation)
}

func (s *suite) finalizer(t *testing.T) {
	cache, servers := s.deployed(t, "finalized")
	ctx, key := t.Context(), client.ObjectKeyFromObject(cache)
	assert.Equal(t, []string{finalizer}, cache.Finalizers)

	// No garbage collector runs, so only the finalizer can remove the Deployment.
	require.NoError(t, s.Delete(ctx, cache))
	eventually(t, func(t *assert.CollectT) {
		assert.True(t, apierrors.IsNotFound(s.Get(ctx, key, cache)))
		assert.True(t, apierrors.IsNotFound(s.Get(ctx, key, servers)))
	})
}

func (s *suite) cache(t *testing.T) {
	cache, _ := s.deployed(t, "cached")
	ctx, key := t.Context(), client.ObjectKeyFromObject(cache)
	require.NoError(t, s.Patch(ctx, cache, merge(`{"metadata": {"labels": {"seen": "yes"}}}`)))

	// Each of these has an informer of its own.
	typed, converted, metadata := &storev1.Cache{}, &storev2.Cache{}, &metav1.PartialObjectMetadata{}
	metadata.SetGroupVersionKind(storev1.GroupVersion.WithKind("Cache"))
	eventually(t, func(t *assert.CollectT) {
		for _, object := range []client.Object{typed, converted, metadata} {
			require.NoError(t, s.manager.GetCache().Get(ctx, key, object))
			assert.Equal(t, "yes", object.GetLabels()["seen"])
		}
	})
	assert.EqualValues(t, 1, converted.Spec.Replicas)
}

func (s *suite) role(t *testing.T) {
	assert.EqualError(t, s.manager.GetClient().Create(t.Context(), &corev1.Secret{ObjectMeta: named("password")}),
		`secrets is forbidden: User "`+account+`" cannot create resource "secrets" in API group "" in the namespace "default"`)
}

func (s *suite) leaderElection(t *testing.T) {
	const contested = "contested"
	ctx, key := t.Context(), client.ObjectKey{Namespace: metav1.NamespaceDefault, Name: contested}
	first, second := newManager(t, s.env, contested, nil), newManager(t, s.env, contested, nil)
	stopFirst := start(t, first)
	eventually(t, func(t *assert.CollectT) { assert.True(t, elected(first)) })

	start(t, second)
	started, held := time.Now(), &coordinationv1.Lease{}
	eventually(t, func(t *assert.CollectT) {
		require.NoError(t, s.Get(ctx, key, held))
		assert.True(t, held.Spec.RenewTime.After(started.Add(300*time.Millisecond)), "the leader renews its lease")
	})
	assert.False(t, elected(second))

	stopFirst()
	eventually(t, func(t *assert.CollectT) { assert.True(t, elected(second)) })
	taken := &coordinationv1.Lease{}
	require.NoError(t, s.Get(ctx, key, taken))
	assert.NotEqual(t, held.Spec.HolderIdentity, taken.Spec.HolderIdentity)
}
