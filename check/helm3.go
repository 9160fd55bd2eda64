package check

import (
	"context"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/types"
)

// patch is how Helm 3 upgrades an object. For a built-in kind it compares the last manifest, the
// new one and the stored object. For any other it compares the manifests alone, so that it
// leaves a change that somebody else made.
func (h *helm) patch(ctx context.Context, r *rehearsal, it *item) outcome {
	original := r.lastManifest(it)
	rebuilt := original == nil
	if rebuilt {
		// The last manifest is in the release's Secret. What Helm owns comes closest, but includes the defaults.
		original = ownedBy(helmPatches.manager, it.current)
	}
	if it.resource.Custom || it.Kind == "APIService" {
		patch, err := jsonpatch.CreateMergePatch(encode(original), encode(it.manifest.Object))
		return r.patch(ctx, it, helmPatches, diff{types.MergePatchType, patch, err})
	}
	if rebuilt {
		if defaulted := it.defaulted(); defaulted != nil {
			if d := it.threeWay(original, defaulted); d.empty() {
				return r.patch(ctx, it, helmPatches, d)
			}
		}
	}
	return r.patch(ctx, it, helmPatches, it.threeWay(original, it.manifest.Object))
}

// defaulted returns the manifest with the server's defaults, or nil if it has a mistake.
func (it *item) defaulted() map[string]any {
	decoded, unknown, err := it.resource.Decode(encode(it.manifest.Object))
	if err != nil || len(unknown) > 0 {
		return nil
	}
	manifest := it.resource.View(decoded)
	delete(manifest, "status")
	return manifest
}
