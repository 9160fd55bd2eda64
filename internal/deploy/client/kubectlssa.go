package client

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// kubectlSSA is kubectl apply --server-side. It applies each object without force, in the order of
// the files, and then takes over the fields that a plain kubectl apply had set.
type kubectlSSA struct {
	// These are set for a client that calls kubectl's code under a name of its own.
	as    Sender
	force pipeline.RequestOption
}

var kubectlApplies = Sender{"kubectl", byApply, strict}

func (k kubectlSSA) Sender() Sender { return cmp.Or(k.as, kubectlApplies) }

func (k kubectlSSA) Deploy(ctx context.Context, d Deployment, objects []*object.Given) error {
	return applyFiles(ctx, d, k, objects)
}

func (k kubectlSSA) Send(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	wasClientSide := lastApplied(it.Current) != nil
	applied := c.Apply(ctx, it, k.Sender(), k.force)
	if !applied.Admitted() || !wasClientSide {
		return applied
	}
	// Only a second apply removes the fields that were taken over and that the manifest lacks.
	switch again := k.takeOver(ctx, c, it); {
	case again.Unchanged:
	case again.Refused:
		applied.Warn(it.Position, "kubectl would warn that it cannot take over the fields of a client-side apply: "+again.Reason())
	default:
		return again
	}
	return applied
}

var lastAppliedField = fieldpath.NewSet(fieldpath.MakePathOrDie("metadata", "annotations", corev1.LastAppliedConfigAnnotation))

func (k kubectlSSA) takeOver(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if err := c.Get(ctx, it); err != nil {
		return c.Failed(it.Given, err)
	}
	if k.Sender() == kubectlApplies && len(csaupgrade.FindFieldsOwners(it.Current.GetManagedFields(), byApply, lastAppliedField)) == 0 {
		if out := k.keepAnnotation(ctx, c, it); !out.Admitted() {
			return out
		}
	}
	managers := sets.New[string]()
	for _, entry := range csaupgrade.FindFieldsOwners(it.Current.GetManagedFields(), byUpdate, lastAppliedField) {
		managers.Insert(entry.Manager)
	}
	switch patch, err := csaupgrade.UpgradeManagedFieldsPatch(it.Current, managers, k.Sender().Manager); {
	case err != nil:
		return c.Refuse(it, err.Error())
	case patch == nil:
		return c.Unchanged(it)
	default:
		if out := c.Tidy(ctx, it, k.Sender(), patch); !out.Admitted() {
			return out
		}
	}
	return c.Apply(ctx, it, k.Sender(), k.force)
}

// keepAnnotation gives the last manifest an owner of its own, so that one can go back to a plain kubectl apply.
func (kubectlSSA) keepAnnotation(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	annotation := &unstructured.Unstructured{}
	annotation.SetGroupVersionKind(it.GVK)
	annotation.SetName(it.Name)
	annotation.SetNamespace(it.SentTo)
	annotation.SetAnnotations(map[string]string{
		corev1.LastAppliedConfigAnnotation: it.Current.GetAnnotations()[corev1.LastAppliedConfigAnnotation],
	})
	part := *it
	part.Manifest = annotation
	out := c.Apply(ctx, &part, Sender{"kubectl-last-applied", byApply, strict})
	if err := c.Get(ctx, it); err != nil {
		return c.Failed(it.Given, err)
	}
	return out
}
