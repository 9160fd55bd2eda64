package crd

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// Reconcile does at once what the server's CRD controllers do soon after a write:
// it accepts names, establishes CRDs, and removes the objects of one that is being
// deleted. before is the CRDs as they were; the watches of one that has changed
// since are ended, so that their clients come back for the new schema.
func Reconcile(ctx context.Context, before *Index, host Host) error {
	db := store.From(ctx)
	for {
		index, err := In(db)
		if err != nil {
			return err
		}
		wrote := false
		for i := 0; i < len(index.All) && !wrote; i++ {
			if wrote, err = index.All[i].reconcile(ctx, index, host); err != nil {
				return fmt.Errorf("reconciling %s: %w", index.All[i].Name, err)
			}
		}
		if wrote {
			continue
		}
		for _, was := range before.byName {
			if now := index.byName[was.Name]; now == nil || now.UID != was.UID || now.Generation != was.Generation {
				db.EndWatches(was.Table())
			}
		}
		return nil
	}
}

// reconcile reports whether it tried to write, after which the index is out of date.
func (d *Definition) reconcile(ctx context.Context, index *Index, host Host) (bool, error) {
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: *d.ObjectMeta.DeepCopy(), Spec: d.Spec, Status: *d.Status.DeepCopy()}
	settle(crd, index.All)
	if d.DeletionTimestamp != nil && apihelpers.CRDHasFinalizer(crd, apiextensionsv1.CustomResourceCleanupFinalizer) {
		progress, err := d.removeObjects(ctx, host)
		if err != nil {
			return false, err
		}
		apihelpers.SetCRDCondition(crd, progress)
		if progress.Status == no {
			apihelpers.CRDRemoveFinalizer(crd, apiextensionsv1.CustomResourceCleanupFinalizer)
		}
	}
	if len(crd.Finalizers) == len(d.Finalizers) && equality.Semantic.DeepEqual(crd.Status, d.Status) {
		return false, nil
	}
	var content *store.Content
	if crd.DeletionTimestamp == nil || len(crd.Finalizers) > 0 {
		content = contentOf(crd, func(obj runtime.Object) runtime.Object { return obj })
	}
	store.From(ctx).Swap(Table, Table.Key("", d.Name), d.Revision, content)
	return true, nil
}

// removeObjects deletes the CRD's objects. Those with finalizers stay for now.
func (d *Definition) removeObjects(ctx context.Context, host Host) (condition, error) {
	c := condition{Type: apiextensionsv1.Terminating, Status: no}
	if !d.is(apiextensionsv1.Established) {
		c.Reason, c.Message = "NeverEstablished", "resource was never established"
		return c, nil
	}
	version, err := apihelpers.GetCRDStorageVersion(d.CustomResourceDefinition)
	if err != nil {
		return c, err
	}
	resources, err := d.Resources(ctx, version, host)
	if err != nil {
		return c, err
	}
	db, prefix := store.From(ctx), d.Table().Prefix("")
	for _, entry := range db.List(prefix) {
		namespace, name, namespaced := strings.Cut(strings.TrimPrefix(entry.Key, prefix), "/")
		if !namespaced {
			namespace, name = "", namespace
		}
		_, _, err := resources[""].Registry.(rest.GracefulDeleter).Delete(request.WithNamespace(ctx, namespace), name,
			rest.ValidateAllObjectFunc, &metav1.DeleteOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			c.Status, c.Reason, c.Message = yes, "InstanceDeletionFailed", fmt.Sprintf("could not issue all deletes: %v", err)
			return c, nil
		}
	}
	if len(db.List(prefix)) > 0 {
		c.Status, c.Reason, c.Message = yes, "InstanceDeletionInProgress", "CustomResource deletion is in progress"
		return c, nil
	}
	c.Reason, c.Message = "InstanceDeletionCompleted", "removed all instances"
	return c, nil
}
