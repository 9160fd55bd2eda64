package apiserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/basic"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

// Stored is an object that is ready for a DB.
type Stored struct {
	Table   store.Table
	Key     string
	Content *store.Content
}

// create sends a decoded object through its registry, which validates it, and
// through no admission. It returns the object as it was stored in the DB of ctx.
func create(ctx context.Context, resource *api.Resource, obj runtime.Object, namespace, manager string) (runtime.Object, error) {
	resource, err := resource.ForWrite(ctx)
	if err != nil {
		return nil, err
	}
	creater, ok := resource.Registry.(rest.Creater)
	if !ok || resource.Storage == nil {
		return nil, errors.New("this kind is never stored")
	}
	accessor, err := meta.Accessor(obj)
	if err != nil {
		return nil, err
	}
	rest.WipeObjectMetaSystemFields(accessor)
	accessor.SetResourceVersion("")
	accessor.SetNamespace(namespace)
	return creater.Create(requestFor(ctx, resource, namespace), own(resource, obj, manager), rest.ValidateAllObjectFunc, &metav1.CreateOptions{})
}

// Bootstrapped returns an external object that the server creates for itself. The
// work of creating it waits until something reads it, which most tests never do.
// It is created in a cluster that holds only what it needs.
func Bootstrapped(version *api.Version, resource string, table store.Table, obj runtime.Object, needs ...Stored) Stored {
	accessor, _ := meta.Accessor(obj)
	key := table.Key(accessor.GetNamespace(), accessor.GetName())
	return Stored{Table: table, Key: key, Content: store.Lazy(func() []byte {
		scratch := New(&Config{}, store.New())
		for _, o := range needs {
			scratch.db.Swap(o.Table, o.Key, store.Any, o.Content)
		}
		data, err := scratch.bootstrap(version, resource, obj.DeepCopyObject(), accessor.GetNamespace())
		if err != nil {
			panic(fmt.Errorf("creating the server's own %s: %w", key, err)) // these objects are constants
		}
		return data
	})}
}

func (s *Server) bootstrap(version *api.Version, name string, obj runtime.Object, namespace string) ([]byte, error) {
	resources, err := version.Resources()
	if err != nil {
		return nil, err
	}
	resource := resources[name]
	resource.Scope.Defaulter.Default(obj)
	hub, err := resource.Scope.Convertor.ConvertToVersion(obj, resource.Scope.HubGroupVersion)
	if err != nil {
		return nil, err
	}
	created, err := create(s.Context(context.Background(), loopback, &trace.Journal{}), resource, hub, namespace, live.ServerManager)
	if err != nil {
		return nil, err
	}
	backdate(created)
	return resource.Storage.Encode(created)
}

var systemNamespaces = sync.OnceValue(func() []Stored {
	var namespaces []Stored
	for _, name := range basic.SystemNamespaces {
		namespaces = append(namespaces, Stored{live.Namespaces, live.Namespaces.Key("", name), basic.Namespace(name, processStart)})
	}
	return namespaces
})

// Start returns a cluster that holds the objects of its snapshot, and what the server creates for
// itself. It completes config.
func Start(config *Config) (*Server, error) {
	db := store.New()
	if config.Snapshot != nil {
		var err error
		if config.restored, err = config.Snapshot.restoredIn(config.Catalog); err != nil {
			return nil, err
		}
		db, config.Routes.Snapshot = config.restored.db.Fork(), config.SnapshotRevision()
	}
	for _, o := range slices.Concat(systemNamespaces(), config.Objects, config.Roles) {
		if isGiven := o.Table == live.ServiceCIDRs && len(config.Services.Addresses) > 0; isGiven || db.Get(o.Key) == nil {
			db.Swap(o.Table, o.Key, store.Any, o.Content)
		}
	}
	return New(config, db), nil
}
