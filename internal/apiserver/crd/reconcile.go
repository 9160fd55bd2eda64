package crd

import (
	"context"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"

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
			d := index.All[i]
			if d.Revision <= before.latest && d.is(apiextensionsv1.NamesAccepted) && d.DeletionTimestamp == nil {
				continue // it is as it was, and waits for nothing
			}
			if wrote, err = d.reconcile(ctx, index, host); err != nil {
				return fmt.Errorf("reconciling %s: %w", d.Name, err)
			}
		}
		if !wrote {
			endWatches(db, before, index)
			return nil
		}
	}
}

func endWatches(db *store.DB, before, after *Index) {
	for _, was := range before.All {
		switch now := after.named(was.Name); {
		case now != nil && now.Revision == was.Revision, !was.reachable():
		case now == nil:
			db.Forget(was.Table())
		case now.UID != was.UID || now.Generation != was.Generation || !now.reachable():
			db.EndWatches(was.Table())
		}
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
		content = contentOf(crd, unchanged)
	}
	store.From(ctx).Swap(Table, Table.Key("", d.Name), d.Revision, content)
	return true, nil
}
