// Package live gives upstream's plugins the listers and clients that they expect,
// with no informer behind them. A lister reads the DB itself, so it is never stale
// and nothing has to start, sync or stop.
package live

import (
	"fmt"
	"reflect"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

// TableOf returns where a built-in resource is kept. The server leaves the group
// out of these keys.
func TableOf(resource schema.GroupResource) store.Table {
	if resource == corev1.Resource("services") {
		return "/services/specs"
	}
	return store.Table("/" + resource.Resource)
}

// The tables that admission and the allocators read.
var (
	Namespaces               = TableOf(corev1.Resource("namespaces"))
	ServiceCIDRs             = TableOf(networkingv1.Resource("servicecidrs"))
	MutatingWebhooks         = TableOf(admissionregistrationv1.Resource("mutatingwebhookconfigurations"))
	ValidatingWebhooks       = TableOf(admissionregistrationv1.Resource("validatingwebhookconfigurations"))
	MutatingPolicies         = TableOf(admissionregistrationv1.Resource("mutatingadmissionpolicies"))
	MutatingPolicyBindings   = TableOf(admissionregistrationv1.Resource("mutatingadmissionpolicybindings"))
	ValidatingPolicies       = TableOf(admissionregistrationv1.Resource("validatingadmissionpolicies"))
	ValidatingPolicyBindings = TableOf(admissionregistrationv1.Resource("validatingadmissionpolicybindings"))
)

// envelope reads and writes the server's protobuf. With an empty scheme it takes
// the caller's word for the type.
var envelope = protobuf.NewSerializer(runtime.NewScheme(), runtime.NewScheme())

// Decode returns content as a T, a pointer to the external type that it was stored
// in. The object is shared, is not to be modified, and has no resourceVersion.
func Decode[T runtime.Object](content *store.Content) (T, error) {
	obj, err := decode(content, reflect.TypeFor[T]())
	return obj.(T), err
}

func decode(content *store.Content, pointer reflect.Type) (runtime.Object, error) {
	return memo.FillAs(&content.Derived, pointer, func() (runtime.Object, error) {
		obj := reflect.New(pointer.Elem()).Interface().(runtime.Object)
		if _, _, err := envelope.Decode(content.Data(), nil, obj); err != nil {
			return obj, fmt.Errorf("reading a stored %T: %w", obj, err)
		}
		return obj, nil
	})
}

// Get returns the object at a key, and whether there is one.
func Get[T runtime.Object](db *store.DB, key string) (obj T, found bool, err error) {
	entry := db.Get(key)
	if entry == nil {
		return obj, false, nil
	}
	obj, err = Decode[T](entry.Content)
	return obj, err == nil, err
}

// Find is Get with a lister's error for an object that is missing.
func Find[T runtime.Object](db *store.DB, table store.Table, resource schema.GroupResource, namespace, name string) (T, error) {
	obj, found, err := Get[T](db, table.Key(namespace, name))
	if err == nil && !found {
		err = apierrors.NewNotFound(resource, name)
	}
	return obj, err
}

// List returns the objects whose keys have a prefix.
func List[T runtime.Object](db *store.DB, prefix string) ([]T, error) {
	var objects []T
	for _, entry := range db.List(prefix) {
		obj, err := Decode[T](entry.Content)
		if err != nil {
			return nil, err
		}
		objects = append(objects, obj)
	}
	return objects, nil
}

// ListLike is List for the type of an example, as an informer holds its objects.
func ListLike(example runtime.Object, db *store.DB, prefix string) ([]any, error) {
	var objects []any
	for _, entry := range db.List(prefix) {
		obj, err := decode(entry.Content, reflect.TypeOf(example))
		if err != nil {
			return nil, err
		}
		objects = append(objects, obj)
	}
	return objects, nil
}

// ContentOf takes over an external object, and puts off encoding it as kind.
func ContentOf(kind schema.GroupVersionKind, obj runtime.Object) *store.Content {
	content := store.Lazy(func() []byte {
		typed := obj.DeepCopyObject()
		typed.GetObjectKind().SetGroupVersionKind(kind)
		return []byte(runtime.EncodeOrDie(envelope, typed)) // generated types always encode
	})
	DecodesAs(content, obj)
	return content
}

// DecodesAs gives readers of content an external object that is at hand, so that they need not decode it.
func DecodesAs(content *store.Content, obj runtime.Object) {
	_, _ = memo.FillAs(&content.Derived, reflect.TypeOf(obj), func() (runtime.Object, error) { return obj, nil })
}
