package intree

import (
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	quotainstall "k8s.io/kubernetes/pkg/quota/v1/install"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// evaluatorsFor returns upstream's evaluators of usage, over one namespace as it is
// now. They keep indexes and caches, so they are made for each request.
func evaluatorsFor(view *live.View, namespace string) (quota.Registry, error) {
	factory := informers.NewSharedInformerFactory(view.Client, 0)
	if err := errors.Join(
		fill[*corev1.ConfigMap](factory, view.DB, tableOf("", "configmaps").Prefix(namespace)),
		fill[*corev1.PersistentVolumeClaim](factory, view.DB, tableOf("", "persistentvolumeclaims").Prefix(namespace)),
		fill[*corev1.Pod](factory, view.DB, tableOf("", "pods").Prefix(namespace)),
		fill[*corev1.ReplicationController](factory, view.DB, tableOf("", "replicationcontrollers").Prefix(namespace)),
		fill[*corev1.ResourceQuota](factory, view.DB, tableOf("", "resourcequotas").Prefix(namespace)),
		fill[*corev1.Secret](factory, view.DB, tableOf("", "secrets").Prefix(namespace)),
		fill[*corev1.Service](factory, view.DB, tableOf("", "services").Prefix(namespace)),
		fill[*resourcev1.DeviceClass](factory, view.DB, tableOf(resourcev1.GroupName, "deviceclasses").Prefix("")),
		fill[*resourcev1.ResourceClaim](factory, view.DB, tableOf(resourcev1.GroupName, "resourceclaims").Prefix(namespace)),
	); err != nil {
		return nil, err
	}
	config, err := quotainstall.NewQuotaConfigurationForControllers(generic.ListerFuncForResourceFunc(factory.ForResource), factory)
	if err != nil {
		return nil, err
	}
	return generic.NewRegistry(config.Evaluators()), nil
}

func fill[T runtime.Object](factory informers.SharedInformerFactory, db *store.DB, prefix string) error {
	objects, err := live.List[T](db, prefix)
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc})
	for _, obj := range objects {
		err = errors.Join(err, indexer.Add(obj))
	}
	var example T
	factory.InformerFor(example, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
		return filled{live.Synced{Indexer: indexer}}
	})
	return err
}

// filled is an informer that already holds all that it ever will.
type filled struct{ live.Synced }

func (f filled) AddIndexers(indexers cache.Indexers) error { return f.Indexer.AddIndexers(indexers) }

func (f filled) AddEventHandler(handler cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	for _, obj := range f.Indexer.List() {
		handler.OnAdd(obj, true)
	}
	return f, nil
}

// addCounters adds an evaluator for each limit like count/apps.example.com that has none.
func addCounters(registry quota.Registry, db *store.DB, limits corev1.ResourceList) {
	for name := range limits {
		counted, isCount := strings.CutPrefix(string(name), "count/")
		if resource := schema.ParseGroupResource(counted); isCount && registry.Get(resource) == nil {
			table := store.Table("/" + resource.Group + "/" + resource.Resource)
			if apiserver.IsBuiltIn(resource.Group) {
				table = tableOf(resource.Group, resource.Resource)
			}
			registry.Add(generic.NewObjectCountEvaluator(resource, func(namespace string) ([]runtime.Object, error) {
				return make([]runtime.Object, len(db.List(table.Prefix(namespace)))), nil
			}, ""))
		}
	}
}
