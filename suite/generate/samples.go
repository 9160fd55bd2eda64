package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/pipeline"
)

func sourceOf(obj map[string]any) pipeline.Source {
	return pipeline.Objects(&unstructured.Unstructured{Object: obj})
}

// giveSamples hands each sample to its version, and to the others of its kind that admit it.
func giveSamples(ctx context.Context, versions []*version, srcs []pipeline.Source) error {
	var errs []error
	used := false
	for _, src := range srcs {
		docs, err := src.Documents()
		errs = append(errs, err)
		for _, doc := range docs {
			kind := schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)
			ofKind := slices.DeleteFunc(slices.Clone(versions), func(v *version) bool {
				return v.crd.Spec.Group != kind.Group || v.crd.Spec.Names.Kind != kind.Kind && v.crd.claimKind != kind.Kind
			})
			if len(ofKind) > 0 && !slices.ContainsFunc(ofKind, func(v *version) bool { return v.Name == kind.Version }) {
				errs = append(errs, sampleError(doc, fmt.Errorf("its CRD does not serve %s", doc.APIVersion)))
			}
			for _, v := range ofKind {
				sample := v.plain(doc.Object())
				if err := v.objection(ctx, sample); err == nil {
					v.samples, used = append(v.samples, sample), true
				} else if v.Name == kind.Version {
					errs = append(errs, sampleError(doc, err))
				}
			}
		}
	}
	if err := errors.Join(errs...); err != nil || used || len(srcs) == 0 {
		return err
	}
	return errors.New("no sample is of a kind that the CRDs define")
}

func sampleError(doc pipeline.Document, err error) error {
	return &manifest.Error{Position: manifest.Position(doc.Position), Err: fmt.Errorf("%s %s cannot be a sample: %w", doc.Kind, doc.Name, err)}
}

// plain returns a sample in this version, without what ties it to one cluster.
func (v *version) plain(sample *unstructured.Unstructured) map[string]any {
	metadata := map[string]any{"name": cmp.Or(sample.GetName(), sample.GetGenerateName()+"example")}
	if namespace := sample.GetNamespace(); namespace != "" {
		metadata["namespace"] = namespace
	}
	obj := sample.Object
	if sample.GetKind() == v.crd.claimKind {
		obj["kind"] = v.crd.Spec.Names.Kind
		delete(metadata, "namespace")
		for _, field := range []string{"compositeDeletePolicy", "resourceRef", "writeConnectionSecretToRef"} { // a claim's own
			unstructured.RemoveNestedField(obj, "spec", field)
		}
	}
	if obj["apiVersion"], obj["metadata"] = v.apiVersion(), metadata; v.hasStatus() {
		delete(obj, "status")
	}
	return obj
}

// objection returns why an object cannot be created as it is.
func (v *version) objection(ctx context.Context, obj map[string]any) error {
	result, err := v.server.Admit(ctx, pipeline.Create(sourceOf(obj), strictly))
	if err != nil {
		return err
	}
	return result.Err()
}

// strictly refuses a field that this version lacks. One that only the storage version lacks is no mistake.
var strictly = pipeline.FieldValidation(metav1.FieldValidationStrict)
