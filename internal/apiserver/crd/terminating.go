package crd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// This file is what becomes of a CRD's objects when the CRD is deleted.

const deletionFailed = "InstanceDeletionFailed"

// Terminating reports whether the CRD is being deleted.
func (d *Definition) Terminating() bool {
	return d.DeletionTimestamp != nil || d.is(apiextensionsv1.Terminating)
}

// RefuseCreate returns the server's answer to a new object while the CRD is terminating.
func (d *Definition) RefuseCreate(name string) error {
	return apierrors.NewForbidden(schema.GroupResource{Group: d.Spec.Group, Resource: d.Spec.Names.Plural}, name,
		errors.New("create not allowed while custom resource definition is terminating"))
}

// AsParent refuses an object that was still in admission when the CRD was deleted.
// Nothing would remove it, and the next CRD of that name would serve it.
func (d *Definition) AsParent() store.Parent {
	return store.Parent{Key: Table.Key("", d.Name), Refuse: func(entry *store.Entry, key string) error {
		if entry == nil {
			return api.RoutingError(http.StatusNotFound)
		}
		stored, err := decode(entry.Content)
		switch {
		case err != nil:
			return err
		case stored.UID != d.UID:
			return api.RoutingError(http.StatusNotFound)
		case stored.DeletionTimestamp != nil:
			return d.RefuseCreate(path.Base(key))
		}
		return nil
	}}
}

// CleanupDue reports whether a write to one of the CRD's objects leaves Reconcile something
// to do. While they only wait for their finalizers, that is not until the last has gone.
func (d *Definition) CleanupDue(db *store.DB) bool {
	if d.DeletionTimestamp == nil {
		return false
	}
	progress := apihelpers.FindCRDCondition(d.CustomResourceDefinition, apiextensionsv1.Terminating)
	return progress != nil && progress.Reason == deletionFailed || !db.Has(d.Table().Prefix(""))
}

// removeObjects deletes the CRD's objects. Those with finalizers stay for now.
func (d *Definition) removeObjects(ctx context.Context, host Host) (condition, error) {
	c := condition{Type: apiextensionsv1.Terminating, Status: no}
	switch {
	case d.Table() == Table || d.Name == "apiservices.apiregistration.k8s.io":
		c.Reason, c.Message = "OverlappingBuiltInResource", "instances overlap with built-in resources in storage"
		return c, nil
	case !d.is(apiextensionsv1.Established):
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
			c.Status, c.Reason, c.Message = yes, deletionFailed, fmt.Sprintf("could not issue all deletes: %v", err)
			return c, nil
		}
	}
	if db.Has(prefix) {
		c.Status, c.Reason, c.Message = yes, "InstanceDeletionInProgress", "CustomResource deletion is in progress"
		return c, nil
	}
	c.Reason, c.Message = "InstanceDeletionCompleted", "removed all instances"
	return c, nil
}
