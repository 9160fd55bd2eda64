package apiserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
)

// Manager owns the fields that were loaded or seeded, and by default those of a request.
const Manager = "admitsim"

// KindOf returns the kind of a document.
func KindOf(doc *manifest.Document) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)
}

// NamespaceOf returns the namespace that kubectl would send an object to.
func NamespaceOf(resource *api.Resource, written string) string {
	if !resource.Namespaced {
		return ""
	}
	return cmp.Or(written, metav1.NamespaceDefault)
}

// Keeper is a registry whose objects hold something, such as an address, and that so has to
// know of those which bypass it.
type Keeper interface {
	// PrepareToKeep gives obj what a create would have, and takes what obj holds.
	PrepareToKeep(ctx context.Context, obj runtime.Object)
	// Release gives back what a stored object holds.
	Release(stored *store.Content) error
}

func isKeeper(resource *api.Resource) bool {
	_, ok := resource.Registry.(Keeper)
	return ok
}

// Remove takes an object out as if it had never been there.
func (s *Server) Remove(ctx context.Context, resource *api.Resource, key string) error {
	if err := s.release(ctx, resource, key); err != nil {
		return err
	}
	s.db.Swap(resource.Storage.Table, key, store.Any, nil)
	return nil
}

// release comes before an object is replaced or removed behind its registry's back.
func (s *Server) release(ctx context.Context, resource *api.Resource, key string) error {
	entry := s.db.Get(key)
	if entry == nil || !isKeeper(resource) {
		return nil
	}
	own, err := resource.ForWrite(ctx)
	if err != nil {
		return err
	}
	return own.Registry.(Keeper).Release(entry.Content)
}

// Keep stores a document as one that was there already: pruned and defaulted, but
// neither validated nor admitted. Unless it has managedFields, Manager owns its
// fields by the given operation. It returns the fields that were pruned.
func (s *Server) Keep(ctx context.Context, doc *manifest.Document, by metav1.ManagedFieldsOperationType) ([]string, error) {
	resource, err := s.Find(ctx, KindOf(doc))
	switch {
	case err != nil:
		return nil, err
	case resource.Storage == nil:
		return nil, fmt.Errorf("a %s is never stored", doc.Kind)
	case doc.Name == "":
		return nil, errors.New("a stored object needs a metadata.name that is a string")
	}
	obj, pruned, err := resource.Decode(doc.JSON())
	if err != nil {
		return nil, err
	}
	before, err := crd.In(s.db)
	if err != nil {
		return nil, err
	}
	namespace, table := NamespaceOf(resource, doc.Namespace), resource.Storage.Table
	if err := s.release(ctx, resource, table.Key(namespace, doc.Name)); err != nil {
		return nil, err
	}
	if obj, err = settle(requestFor(ctx, resource, namespace), resource, doc, obj, by); err != nil {
		return nil, err
	}
	data, err := resource.Storage.Encode(obj)
	if err != nil {
		return nil, err
	}
	s.db.Swap(table, table.Key(namespace, doc.Name), store.Any, store.Bytes(data))
	if table == crd.Table {
		err = s.reconcile(ctx, before)
	}
	if xrd.Is(doc) {
		for _, derived := range xrd.CRDs(doc) {
			if _, err := s.Keep(ctx, derived, by); err != nil {
				return nil, err
			}
		}
	}
	return pruned, err
}

// requestFor is the context of a create, which declarative validation reads.
func requestFor(ctx context.Context, resource *api.Resource, namespace string) context.Context {
	r := resource.Scope.Resource
	return request.WithRequestInfo(request.WithNamespace(ctx, namespace), &request.RequestInfo{
		IsResourceRequest: true, Verb: "create", APIGroup: r.Group, APIVersion: r.Version, Resource: r.Resource, Namespace: namespace,
	})
}

// settle gives a decoded object what every stored one has, and keeps what it says itself.
func settle(ctx context.Context, resource *api.Resource, doc *manifest.Document, obj runtime.Object, by metav1.ManagedFieldsOperationType) (runtime.Object, error) {
	accessor, _ := meta.Accessor(obj) // it is of a stored kind
	accessor.SetNamespace(request.NamespaceValue(ctx))
	exported := IsExport(accessor)
	if len(accessor.GetManagedFields()) == 0 {
		obj = own(resource, obj, Manager)
		accessor, _ = meta.Accessor(obj)
		owners := accessor.GetManagedFields()
		for i := range owners {
			owners[i].Operation = by
		}
		accessor.SetManagedFields(owners)
	}
	if accessor.GetUID() == "" {
		accessor.SetUID(uuid.NewUUID())
	}
	if created := accessor.GetCreationTimestamp(); created.IsZero() {
		accessor.SetCreationTimestamp(metav1.Now())
	}
	resource, err := resource.ForWrite(ctx)
	if err != nil {
		return nil, err
	}
	if keeper, ok := resource.Registry.(Keeper); ok {
		keeper.PrepareToKeep(ctx, obj)
	}
	// An export has been through a create. A manifest lacks what that adds, such as a Pod's QoS class.
	if registry, ok := resource.Registry.(creatable); ok && !exported && !resource.Custom {
		written := obj.DeepCopyObject()
		registry.GetCreateStrategy().PrepareForCreate(ctx, obj)
		restore(obj, written, doc)
	}
	return obj, nil
}

type creatable interface {
	GetCreateStrategy() rest.RESTCreateStrategy
}

// own gives obj the managedFields of a create.
func own(resource *api.Resource, obj runtime.Object, manager string) runtime.Object {
	empty, err := resource.Scope.Creater.New(resource.Scope.Kind)
	if err != nil {
		return obj
	}
	return resource.Scope.FieldManager.UpdateNoErrors(empty, obj, manager)
}

// restore puts back what a create discards, where the document has it: the status,
// the generation and the timestamps.
func restore(obj, written runtime.Object, doc *manifest.Document) {
	to, _ := meta.Accessor(obj)
	from, _ := meta.Accessor(written)
	if created := from.GetCreationTimestamp(); !created.IsZero() {
		to.SetCreationTimestamp(created)
	}
	to.SetGeneration(cmp.Or(from.GetGeneration(), to.GetGeneration()))
	to.SetUID(cmp.Or(from.GetUID(), to.GetUID()))
	to.SetDeletionTimestamp(from.GetDeletionTimestamp())
	to.SetDeletionGracePeriodSeconds(from.GetDeletionGracePeriodSeconds())
	if isZero(doc.Object()["status"]) {
		return
	}
	if u, ok := obj.(*unstructured.Unstructured); ok {
		u.Object["status"] = written.(*unstructured.Unstructured).Object["status"]
	} else if status := reflect.ValueOf(obj).Elem().FieldByName("Status"); status.IsValid() {
		status.Set(reflect.ValueOf(written).Elem().FieldByName("Status"))
	}
}

// isZero reports whether a value is what marshalling an untouched Go struct gives.
func isZero(value any) bool {
	if fields, ok := value.(map[string]any); ok {
		for _, field := range fields {
			if !isZero(field) {
				return false
			}
		}
		return true
	}
	items, isList := value.([]any)
	return value == nil || isList && len(items) == 0 || reflect.ValueOf(value).IsZero()
}
