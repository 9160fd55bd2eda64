package client

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// Anybody is the sender of an object that is judged on its own.
var Anybody = Sender{Manager: "admitsim", Operation: byUpdate}

// Guess sends an object over its old one when nobody has named the client. An export shows which
// client deployed it. The question is which fields go away because the manifest lacks them: those
// that an earlier manifest set, and no others.
func Guess(ctx context.Context, c Cluster, it *object.Item, s Settings, as Ownership) object.Outcome {
	if original := lastManifest(c, it); original != nil {
		object.DropRecords(original)
		return c.Patch(ctx, it, Anybody, threeWay(it, original, it.Manifest.Object))
	}
	export := c.Old(it.Given).Object()
	owner := mainOwner(export, it.Manifest)
	helmRelease, _ := helmReleaseOf(export)
	for _, each := range []Client{
		kubectlSSA{}, &flux{s, fluxReleaseOf(export)}, &helm{release: helmRelease, serverSide: true}, &helm{release: helmRelease},
	} {
		if by := each.Sender(); by.Manager == owner.Manager && by.Operation == owner.Operation {
			return each.Send(ctx, c, it)
		}
	}
	switch original := lastApplied(export); {
	case original != nil:
		object.DropRecords(original)
		return kubectl{}.sendOver(ctx, c, it, original)
	case owner.Operation == byApply:
		return c.Apply(ctx, it, owner, pipeline.Force())
	}
	return c.Patch(ctx, it, Anybody, presumedDiff(it, as))
}

// presumedDiff is for an export that records nothing of how it was deployed.
func presumedDiff(it *object.Item, as Ownership) Diff {
	switch {
	case it.Is(object.PodKind): // its lists have items that were injected
		keepTolerations(it.Manifest.Object, it.Current.Object)
		return threeWay(it, nil, it.Manifest.Object)
	case as == Everything:
		return threeWayReplacingLists(it, everything(it.Current), it.Manifest.Object)
	case as == Written:
		return threeWay(it, nil, it.Manifest.Object)
	case scheme.Scheme.Recognizes(it.GVK):
		return threeWayReplacingLists(it, presumedManifest(it.Current), it.Manifest.Object)
	}
	return threeWayReplacingLists(it, nil, it.Manifest.Object)
}

// keepTolerations adds to a Pod's manifest the tolerations that admission gave the Pod.
// The list is patched as a whole, and may only grow.
func keepTolerations(manifest, current map[string]any) {
	tolerations := func(pod map[string]any) []any {
		list, _, _ := unstructured.NestedSlice(pod, "spec", "tolerations")
		return list
	}
	written := tolerations(manifest)
	if len(written) == 0 {
		return
	}
	kept := slices.Clone(written)
	for _, toleration := range tolerations(current) {
		if !slices.ContainsFunc(written, func(other any) bool { return keyOf(other) == keyOf(toleration) }) {
			kept = append(kept, toleration)
		}
	}
	_ = unstructured.SetNestedSlice(manifest, kept, "spec", "tolerations") // they came from there
}

func keyOf(toleration any) [2]string {
	fields, _ := toleration.(map[string]any)
	return [2]string{object.Text(fields, "key"), object.Text(fields, "effect")}
}
