package check

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/admitsim/admitsim/pipeline"
)

// update sends an object over its old one when nobody has named the client. An export shows which
// client deployed it. The question is which fields go away because the manifest lacks them: those
// that an earlier manifest set, and no others.
func (r *rehearsal) update(ctx context.Context, it *item, old *object) outcome {
	if !old.exported {
		return r.patch(ctx, it, anybody, it.threeWay(r.lastManifest(it), it.manifest.Object))
	}
	export := old.Object()
	owner := mainOwner(export, it.manifest)
	helmRelease, _ := helmReleaseOf(export)
	for _, each := range []client{
		kubectlSSA{}, &flux{fluxReleaseOf(export)}, &helm{release: helmRelease, serverSide: true}, &helm{release: helmRelease},
	} {
		if by := each.sender(); by.manager == owner.manager && by.operation == owner.operation {
			return each.send(ctx, r, it)
		}
	}
	switch {
	case lastApplied(export) != nil:
		return kubectl{}.send(ctx, r, it)
	case owner.operation == byApply:
		return r.apply(ctx, it, owner, pipeline.Force())
	}
	return r.patch(ctx, it, anybody, it.presumedDiff())
}

// presumedDiff is for an export that records nothing of how it was deployed.
func (it *item) presumedDiff() diff {
	switch {
	case it.kind.GroupKind() == podKind: // its lists have items that were injected
		keepTolerations(it.manifest.Object, it.current.Object)
		return it.threeWay(nil, it.manifest.Object)
	case scheme.Scheme.Recognizes(it.kind):
		return it.threeWayReplacingLists(presumedManifest(it.current), it.manifest.Object)
	}
	return it.threeWayReplacingLists(nil, it.manifest.Object)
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
	return [2]string{text(fields, "key"), text(fields, "effect")}
}
