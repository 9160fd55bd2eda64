package apiserver

import (
	"context"
	"fmt"
	"path"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// whileActive returns a context in which nothing is created once the deletion of the request's namespace
// has begun. The real controller waits five seconds for the creates that are in admission, and ours does
// not. So such a create gets the answer that it would have got a moment later.
func (s *Server) whileActive(ctx context.Context, info *request.RequestInfo) context.Context {
	key := live.Namespaces.Key("", info.Namespace)
	began, found, _ := live.Get[*corev1.Namespace](s.db, key) // admission reports the error
	if !found || began.DeletionTimestamp != nil {
		return ctx
	}
	return store.WithParent(ctx, store.Parent{Key: key, Refuse: func(entry *store.Entry, created string) error {
		if entry != nil {
			if now, err := live.Decode[*corev1.Namespace](entry.Content); err != nil || now.UID == began.UID && now.DeletionTimestamp == nil {
				return err
			}
		}
		refusal := apierrors.NewForbidden(schema.GroupResource{Group: info.APIGroup, Resource: info.Resource}, path.Base(created),
			fmt.Errorf("unable to create new content in namespace %s because it is being terminated", info.Namespace))
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{
			Type: corev1.NamespaceTerminatingCause, Field: "metadata.namespace", Message: fmt.Sprintf("namespace %s is being terminated", info.Namespace),
		}}
		return refusal
	}})
}
