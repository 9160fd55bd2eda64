package source

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

// CanHold returns an error unless target, a pointer, is of a Go type for objects of a kind.
func CanHold(target runtime.Object, kind schema.GroupVersionKind, schemes []*runtime.Scheme) error {
	switch target.(type) {
	case runtime.Unstructured, *metav1.PartialObjectMetadata, *runtime.Unknown:
		return nil
	}
	var registered []schema.GroupVersionKind
	for _, scheme := range append(slices.Clone(schemes), clientgoscheme.Scheme) {
		kinds, _, _ := scheme.ObjectKinds(target) // none, if the scheme lacks the type
		registered = append(registered, kinds...)
	}
	mismatch := fmt.Sprintf("the object is of the kind %s in %s, and %T", kind.Kind, kind.GroupVersion(), target)
	switch {
	case slices.Contains(registered, kind):
		return nil
	case len(registered) > 0:
		return fmt.Errorf("%s is for %s in %s", mismatch, registered[0].Kind, registered[0].GroupVersion())
	case !strings.EqualFold(reflect.TypeOf(target).Elem().Name(), kind.Kind):
		return fmt.Errorf("%s has another name; if it is that kind's type, register it with pipeline.WithScheme", mismatch)
	}
	return nil
}
