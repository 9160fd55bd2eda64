package apiserver

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
)

// IsExport tells what a server returned from what a person wrote. An export has at least two of
// the four fields that only a server writes. One does not show it: a test gives its object a UID for
// the sake of an owner reference, and a manifest may insist on a resourceVersion.
func IsExport(obj metav1.Object) bool {
	created, marks := obj.GetCreationTimestamp(), 0
	for _, has := range []bool{obj.GetUID() != "", obj.GetResourceVersion() != "", !created.IsZero(), len(obj.GetManagedFields()) > 0} {
		if has {
			marks++
		}
	}
	return marks >= 2
}

// export returns an export as it was stored. A create would refuse much that a server holds: what
// it generated itself, what was allowed under other settings, and what is older than a rule.
func (s *Server) export(ctx context.Context, resource *api.Resource, doc *manifest.Document, obj runtime.Object) (Stored, error) {
	namespace, table := NamespaceOf(resource, doc.Namespace), resource.Storage.Table
	stored := Stored{Table: table, Key: table.Key(namespace, doc.Name)}
	if err := s.release(ctx, resource, stored.Key); err != nil {
		return Stored{}, err
	}
	obj, err := settle(requestFor(ctx, resource, namespace), resource, doc, obj, metav1.ManagedFieldsOperationUpdate)
	if err != nil {
		return Stored{}, err
	}
	if table == crd.Table {
		stored.Content, err = crd.Exported(obj)
		return stored, err
	}
	var data []byte
	if custom, ok := obj.(*unstructured.Unstructured); ok {
		// It stays in its own version, since converting it may take a webhook.
		custom.SetResourceVersion("")
		data, err = custom.MarshalJSON()
	} else {
		data, err = resource.Storage.Encode(obj)
	}
	if err != nil {
		return Stored{}, err
	}
	stored.Content = store.Bytes(data)
	return stored, nil
}
