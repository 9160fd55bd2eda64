package client

import (
	"cmp"
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// kubectl is kubectl apply. It sends the objects in the order of the files, goes on after a refusal
// and deletes nothing. It keeps each manifest in an annotation, to know next time what was removed.
type kubectl struct {
	// as is set for a client that calls kubectl's code under a name of its own.
	as Sender
}

func (k kubectl) Sender() Sender {
	return cmp.Or(k.as, Sender{"kubectl-client-side-apply", byUpdate, strict})
}

func (k kubectl) Deploy(ctx context.Context, d Deployment, objects []*object.Given) error {
	return applyFiles(ctx, d, k, objects)
}

// applyFiles is what kubectl apply does on either side.
func applyFiles(ctx context.Context, d Deployment, k Client, objects []*object.Given) error {
	d.LookUpKinds(ctx, objects)
	if err := d.ValidateLists(objects); err != nil {
		return err
	}
	return d.Each(ctx, objects, func(ctx context.Context, it *object.Item) object.Outcome {
		switch {
		case it.Name == "" && it.Manifest.GetGenerateName() != "":
			return d.Refuse(it, "kubectl apply needs a name, and cannot use generateName")
		case it.Name == "" || it.Malformed:
			return d.CreateAsWritten(ctx, it, k.Sender())
		}
		return k.Send(ctx, d, it)
	})
}

func (k kubectl) Send(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if out, forbidden := c.ForbiddenRead(ctx, it); forbidden {
		return out
	}
	return k.sendOver(ctx, c, it, lastApplied(it.Current))
}

// sendOver takes the manifest that was recorded last, which may be nil.
func (k kubectl) sendOver(ctx context.Context, c Cluster, it *object.Item, original map[string]any) object.Outcome {
	recordManifest(it.Manifest)
	if it.Current == nil {
		dropNulls(it.Manifest.Object) // as a patch would
		return c.Create(ctx, it, k.Sender())
	}
	return c.Patch(ctx, it, k.Sender(), threeWay(it, original, it.Manifest.Object))
}

// recordManifest copies a manifest into its own annotation.
func recordManifest(manifest *unstructured.Unstructured) {
	annotations := map[string]string{}
	maps.Copy(annotations, manifest.GetAnnotations())
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	manifest.SetAnnotations(annotations)
	annotations[corev1.LastAppliedConfigAnnotation] = string(object.Encode(manifest.Object)) + "\n"
	manifest.SetAnnotations(annotations)
}

// lastApplied returns the manifest that kubectl apply recorded, or nil.
func lastApplied(obj *unstructured.Unstructured) map[string]any {
	var manifest map[string]any
	if obj == nil || json.Unmarshal([]byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &manifest) != nil {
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

// FitsAnnotation returns why kubectl apply could not record a manifest, or nil.
func FitsAnnotation(o *object.Given) error {
	if len(o.Doc.JSON()) < apivalidation.TotalAnnotationSizeLimitB/8 { // it fits, however much is escaped
		return nil
	}
	manifest := o.Object()
	recordManifest(manifest)
	return apivalidation.ValidateAnnotationsSize(manifest.GetAnnotations())
}
