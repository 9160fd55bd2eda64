package check

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
)

// kubectl is kubectl apply. It sends the objects in the order of the files, goes on after a refusal
// and deletes nothing. It keeps each manifest in an annotation, to know next time what was removed.
type kubectl struct{}

func (kubectl) sender() sender { return sender{"kubectl-client-side-apply", byUpdate, strict} }

func (k kubectl) deploy(ctx context.Context, d *deployment, objects []*object) error {
	return applyFiles(ctx, d, k, objects)
}

// applyFiles is what kubectl apply does on either side.
func applyFiles(ctx context.Context, d *deployment, k client, objects []*object) error {
	d.mapKinds(ctx, objects)
	return d.each(ctx, objects, func(ctx context.Context, it *item) outcome {
		switch {
		case it.Name == "" && it.manifest.GetGenerateName() != "":
			return d.refuse(it, "kubectl apply needs a name, and cannot use generateName")
		case it.Name == "" || it.malformed:
			return d.createAsWritten(ctx, it, k.sender())
		}
		return k.send(ctx, d.rehearsal, it)
	})
}

func (k kubectl) send(ctx context.Context, r *rehearsal, it *item) outcome {
	if out, forbidden := r.forbiddenRead(ctx, it); forbidden {
		return out
	}
	recordManifest(it.manifest)
	if it.current == nil {
		dropNulls(it.manifest.Object) // as a patch would
		return r.create(ctx, it, k.sender())
	}
	original := lastApplied(it.current)
	if !r.exact {
		dropRecords(original)
	}
	return r.patch(ctx, it, k.sender(), it.threeWay(original, it.manifest.Object))
}

// recordManifest copies a manifest into its own annotation.
func recordManifest(manifest *unstructured.Unstructured) {
	annotations := map[string]string{}
	maps.Copy(annotations, manifest.GetAnnotations())
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	manifest.SetAnnotations(annotations)
	annotations[corev1.LastAppliedConfigAnnotation] = string(encode(manifest.Object)) + "\n"
	manifest.SetAnnotations(annotations)
}

// lastApplied returns the manifest that kubectl apply recorded, or nil.
func lastApplied(obj *unstructured.Unstructured) map[string]any {
	var manifest map[string]any
	if json.Unmarshal([]byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &manifest) != nil {
		return nil
	}
	return manifest
}

// dropNulls removes the fields that are null. A list keeps its nulls.
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if dropNulls(child); child == nil {
				delete(value, key)
			}
		}
	case []any:
		for _, element := range value {
			dropNulls(element)
		}
	}
}
