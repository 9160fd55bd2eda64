package basic

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// SystemNamespaces are those that the server creates for itself.
var SystemNamespaces = []string{metav1.NamespaceDefault, corev1.NamespaceNodeLease, metav1.NamespacePublic, metav1.NamespaceSystem}

// Namespace returns a namespace as the server creates one. It is made by hand, so
// that a request for a custom resource need not set up the core group.
func Namespace(name string, created time.Time) *store.Content {
	ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
	rest.FillObjectMetaSystemFields(ns)
	ns.CreationTimestamp = metav1.NewTime(created).Rfc3339Copy()
	ns.ManagedFields = []metav1.ManagedFieldsEntry{{
		Manager: live.ServerManager, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: "v1", Time: &ns.CreationTimestamp,
		FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(`{"f:metadata":{"f:labels":{".":{},"f:` + corev1.LabelMetadataName + `":{}}}}`),
	}}
	setDefaults(ns)
	activate(ns)
	return live.ContentOf(corev1.SchemeGroupVersion.WithKind("Namespace"), ns)
}

func activate(ns *corev1.Namespace) {
	ns.Status = corev1.NamespaceStatus{Phase: corev1.NamespaceActive}
	if !slices.Contains(ns.Spec.Finalizers, corev1.FinalizerKubernetes) {
		ns.Spec.Finalizers = append(ns.Spec.Finalizers, corev1.FinalizerKubernetes)
	}
}
