package client

import (
	"context"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// patch is how Helm 3 upgrades an object. For a built-in kind it compares the last manifest, the
// new one and the stored object. For any other it compares the manifests alone, so that it
// leaves a change that somebody else made.
func (h *helm) patch(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	original := lastManifest(c, it)
	rebuilt := original == nil
	if rebuilt {
		// The last manifest is in the release's Secret. What Helm owns comes closest, but includes the defaults.
		var err error
		if original, err = ownedBy(helmPatches.Manager, it); err != nil {
			return c.Failed(it.Given, it.Masker().Error(err))
		}
	}
	if _, hasData := it.Manifest.Object["data"]; rebuilt && it.Is(object.SecretKind) && (!hasData || it.Manifest.Object["stringData"] != nil) {
		delete(original, "data") // the server made that of stringData, and a patch to stringData removes no key
	}
	if it.Resource.Custom || it.Kind == "APIService" {
		patch, err := jsonpatch.CreateMergePatch(object.Encode(original), object.Encode(it.Manifest.Object))
		return c.Patch(ctx, it, helmPatches, Diff{types.MergePatchType, patch, err})
	}
	if rebuilt {
		if defaulted := withDefaults(it); defaulted != nil {
			if d := threeWay(it, original, defaulted); d.Empty() {
				return c.Patch(ctx, it, helmPatches, d)
			}
		}
	}
	return c.Patch(ctx, it, helmPatches, threeWay(it, original, it.Manifest.Object))
}

// withDefaults returns the manifest with the server's defaults, or nil if it has a mistake.
func withDefaults(it *object.Item) map[string]any {
	decoded, unknown, err := it.Resource.Decode(object.Encode(it.Manifest.Object))
	if err != nil || len(unknown) > 0 {
		return nil
	}
	manifest := it.Resource.View(decoded)
	delete(manifest, "status")
	return manifest
}

// carelessDeletes is a deployment by Helm 3, which only logs that it could not delete an object.
type carelessDeletes struct{ Deployment }

func (d carelessDeletes) Delete(ctx context.Context, it *object.Item) object.Outcome {
	out := d.Deployment.Delete(ctx, it)
	if !out.Refused {
		return out
	}
	left := it.Skip("Helm 3 goes on, and leaves it in the cluster")
	left.Warn(it.Position, "its delete is refused: "+out.Reason())
	return left
}
