package intree

import (
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	quotainstall "k8s.io/kubernetes/pkg/quota/v1/install"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/upstream"
)

// evaluatorsFor returns upstream's evaluators of usage, over one namespace as it is
// now. They keep indexes and caches, so they are made for each request. Only those
// that are to list the namespace's objects get them.
func evaluatorsFor(db *store.DB, namespace string, listing bool) (quota.Registry, error) {
	if !listing {
		db = store.New()
	}
	factory := informers.NewSharedInformerFactory(nil, 0) // it is never started
	for _, kind := range upstream.QuotaInformers {
		if err := fill(factory, db, kind, namespace); err != nil {
			return nil, err
		}
	}
	config, err := quotainstall.NewQuotaConfigurationForControllers(generic.ListerFuncForResourceFunc(factory.ForResource), factory)
	if err != nil {
		return nil, err
	}
	return generic.NewRegistry(config.Evaluators()), nil
}

func fill(factory informers.SharedInformerFactory, db *store.DB, kind schema.GroupVersionKind, namespace string) error {
	if kind.Kind == "DeviceClass" { // the one without a namespace
		namespace = ""
	}
	example, table := informed(kind)
	objects, err := live.ListLike(example, db, table.Prefix(namespace))
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc})
	for _, obj := range objects {
		err = errors.Join(err, indexer.Add(obj))
	}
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
			if upstream.IsBuiltIn(resource.Group) {
				table = tableOf(resource.Group, resource.Resource)
			}
			registry.Add(generic.NewObjectCountEvaluator(resource, func(namespace string) ([]runtime.Object, error) {
				return make([]runtime.Object, len(db.List(table.Prefix(namespace)))), nil
			}, ""))
		}
	}
}
