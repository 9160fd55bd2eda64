package intree

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubernetes/pkg/controller/namespace/deletion"

	"github.com/admitsim/admitsim/internal/apiserver/controllers"
)

// DeleteNamespace is upstream's deleter as a controllers.NamespaceDeleter.
func DeleteNamespace(ctx context.Context, name string, with controllers.NamespaceClients) error {
	discover := func() ([]*metav1.APIResourceList, error) {
		return append(with.Resources, &metav1.APIResourceList{GroupVersion: "v1"}), nil // with no list at all it ends the process
	}
	err := deletion.NewNamespacedResourcesDeleter(ctx, with.Namespaces, with.Objects, with.Pods, discover, corev1.FinalizerKubernetes).Delete(ctx, name)
	if errors.As(err, new(*deletion.ResourcesRemainingError)) {
		return nil
	}
	return err
}
