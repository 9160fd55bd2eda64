package check

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// kubectlSSA is kubectl apply --server-side. It applies each object without force, in the order of
// the files, and then takes over the fields that a plain kubectl apply had set.
type kubectlSSA struct{}

func (kubectlSSA) sender() sender { return sender{"kubectl", byApply, strict} }

func (k kubectlSSA) deploy(ctx context.Context, d *deployment, objects []*object) error {
	return applyFiles(ctx, d, k, objects)
}

func (k kubectlSSA) send(ctx context.Context, r *rehearsal, it *item) outcome {
	wasClientSide := it.current != nil && lastApplied(it.current) != nil
	applied := r.apply(ctx, it, k.sender())
	if applied.Verdict != Admitted || !wasClientSide {
		return applied
	}
	// Only a second apply removes the fields that were taken over and that the manifest lacks.
	switch again := k.takeOver(ctx, r, it); {
	case again.Unchanged:
	case again.refused:
		applied.warn(it.Position, "kubectl would warn that it cannot take over the fields of a client-side apply: "+again.reason())
	default:
		return again
	}
	return applied
}

var lastAppliedField = fieldpath.NewSet(fieldpath.MakePathOrDie("metadata", "annotations", corev1.LastAppliedConfigAnnotation))

func (k kubectlSSA) takeOver(ctx context.Context, r *rehearsal, it *item) outcome {
	if err := r.reread(ctx, it); err != nil {
		return r.failed(it.object, err)
	}
	if len(csaupgrade.FindFieldsOwners(it.current.GetManagedFields(), byApply, lastAppliedField)) == 0 {
		if out := k.keepAnnotation(ctx, r, it); out.Verdict != Admitted {
			return out
		}
	}
	managers := sets.New[string]()
	for _, entry := range csaupgrade.FindFieldsOwners(it.current.GetManagedFields(), byUpdate, lastAppliedField) {
		managers.Insert(entry.Manager)
	}
	switch patch, err := csaupgrade.UpgradeManagedFieldsPatch(it.current, managers, k.sender().manager); {
	case err != nil:
		return r.refuse(it, err.Error())
	case patch == nil:
		return r.unchanged(it)
	default:
		if out := r.tidy(ctx, it, k.sender(), patch); out.Verdict != Admitted {
			return out
		}
	}
	return r.apply(ctx, it, k.sender())
}

// keepAnnotation gives the last manifest an owner of its own, so that one can go back to a plain kubectl apply.
func (kubectlSSA) keepAnnotation(ctx context.Context, r *rehearsal, it *item) outcome {
	annotation := *it
	annotation.manifest = &unstructured.Unstructured{}
	annotation.manifest.SetGroupVersionKind(it.kind)
	annotation.manifest.SetName(it.Name)
	annotation.manifest.SetNamespace(it.sentTo)
	annotation.manifest.SetAnnotations(map[string]string{
		corev1.LastAppliedConfigAnnotation: it.current.GetAnnotations()[corev1.LastAppliedConfigAnnotation],
	})
	answer, err := r.admit(ctx, r.applyRequest(&annotation, sender{"kubectl-last-applied", byApply, strict}))
	if err == nil {
		err = r.reread(ctx, it)
	}
	return r.answered(it, Update, answer, err)
}
