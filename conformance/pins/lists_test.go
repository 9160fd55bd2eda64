package pins

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apiextensionsserver "k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/initializer"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/kubernetes/scheme"
	aggregatorserver "k8s.io/kube-aggregator/pkg/apiserver"
	"k8s.io/kubernetes/pkg/controlplane"
	"k8s.io/kubernetes/pkg/kubeapiserver/admission/exclusion"
	"k8s.io/kubernetes/pkg/kubeapiserver/options"
	quotainstall "k8s.io/kubernetes/pkg/quota/v1/install"

	"github.com/admitsim/admitsim/internal/upstream"
)

// The order of the groups is compared with a real server's discovery, in TestBuiltInKinds.
func TestGroups(t *testing.T) {
	served := map[string]bool{}
	for _, config := range []map[schema.GroupVersion]bool{
		controlplane.DefaultAPIResourceConfigSource().GroupVersionConfigs,
		aggregatorserver.DefaultAPIResourceConfigSource().GroupVersionConfigs,
		apiextensionsserver.DefaultAPIResourceConfigSource().GroupVersionConfigs,
	} {
		for gv, enabled := range config {
			if enabled {
				served[gv.Group] = true
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(served)), upstream.Groups)
	for _, group := range upstream.Groups {
		assert.Equal(t, scheme.Scheme.IsGroupRegistered(group), upstream.InClientGo(group), group)
	}
}

func TestReviews(t *testing.T) {
	for _, resource := range exclusion.Excluded() {
		assert.True(t, upstream.IsReview(resource), resource)
	}
	for _, resource := range exclusion.Included() {
		assert.False(t, upstream.IsReview(resource), resource)
	}
}

func TestPlugins(t *testing.T) {
	var want []upstream.Plugin
	for _, name := range options.AllOrderedPlugins {
		want = append(want, upstream.Plugin{Name: name, On: !options.DefaultOffAdmissionPlugins().Has(name)})
	}
	assert.Equal(t, want, upstream.Plugins)
}

// informed returns the kinds whose informers were asked for.
func informed(t *testing.T, factory informers.SharedInformerFactory) (kinds []schema.GroupVersionKind) {
	t.Helper()
	factory.Start(t.Context().Done())
	for pointer := range factory.WaitForCacheSync(t.Context().Done()) {
		found, _, err := scheme.Scheme.ObjectKinds(reflect.New(pointer.Elem()).Interface().(runtime.Object))
		require.NoError(t, err)
		kinds = append(kinds, found[0])
	}
	return kinds
}

func TestPluginInformers(t *testing.T) {
	registry := admission.NewPlugins()
	options.RegisterAllAdmissionPlugins(registry)
	client := fake.NewClientset()
	factory := informers.NewSharedInformerFactory(client, 0)
	for _, name := range registry.Registered() {
		// ResourceQuota's informers are below. An error is for what the initializer lacks, such as a configuration.
		if name != "ResourceQuota" {
			_, _ = registry.InitPlugin(name, nil, initializer.New(client, nil, factory, nil, feature.DefaultFeatureGate, compatibility.DefaultBuildEffectiveVersion(), nil, nil))
		}
	}
	assert.ElementsMatch(t, informed(t, factory), append(slices.Clone(upstream.PluginInformers), corev1.SchemeGroupVersion.WithKind("Namespace")))
}

func TestQuotaInformers(t *testing.T) {
	factory := informers.NewSharedInformerFactory(fake.NewClientset(), 0)
	config, err := quotainstall.NewQuotaConfigurationForControllers(generic.ListerFuncForResourceFunc(factory.ForResource), factory)
	require.NoError(t, err)
	for _, evaluator := range config.Evaluators() {
		// This asks for the informer, and then fails because that has not started.
		_, _ = evaluator.UsageStats(quota.UsageStatsOptions{Namespace: "default"})
	}
	assert.ElementsMatch(t, informed(t, factory), upstream.QuotaInformers)
}
