package crd

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream/older"
	stage "github.com/admitsim/admitsim/schema"
)

// refusedDefaults returns what an older release has against the defaults of a CRD that today's
// finds valid. The server tries each as an update to itself, with its own sort of optional oldSelf.
func refusedDefaults(ctx context.Context, crd *apiextensions.CustomResourceDefinition) (errs field.ErrorList) {
	if !older.OptionalKeepsSchema.Undone() {
		return nil
	}
	check := func(v *apiextensions.CustomResourceValidation, at *field.Path) {
		var written apiextensionsv1.CustomResourceValidation
		if v == nil || scheme.Convert(v, &written, nil) != nil {
			return
		}
		if root, err := shape.New(written.OpenAPIV3Schema); err == nil {
			errs = append(errs, defaultsBelow(ctx, root, at.Child("openAPIV3Schema"))...)
		}
	}
	check(crd.Spec.Validation, field.NewPath("spec", "validation"))
	for i, v := range crd.Spec.Versions {
		check(v.Schema, field.NewPath("spec", "versions").Index(i).Child("schema"))
	}
	return errs
}

// defaultsBelow passes over the values of a map, as the server does.
func defaultsBelow(ctx context.Context, n *shape.Node, at *field.Path) (errs field.ErrorList) {
	if n == nil {
		return nil
	}
	if n.Default != nil && hasOptionalOldSelf(n) {
		var written apiextensionsv1.JSONSchemaProps
		_ = apiextensionsv1.Convert_apiextensions_JSONSchemaProps_To_v1_JSONSchemaProps(n.JSONSchemaProps, &written, nil) // it came from one
		holder := &apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{"default": written}}
		if compiled, err := stage.Compile(holder); err == nil {
			obj := map[string]any{"default": n.Structural.Default.Object}
			errs = cel.New(compiled).Validate(ctx, obj, obj).Violations
		}
		for _, err := range errs {
			err.Field = fmt.Sprintf("%s.%s", at, err.Field)
		}
	}
	errs = append(errs, defaultsBelow(ctx, n.Item, at.Child("items"))...)
	for _, f := range n.Fields {
		errs = append(errs, defaultsBelow(ctx, f, at.Child("properties").Key(f.Name))...)
	}
	return errs
}

func hasOptionalOldSelf(n *shape.Node) bool {
	for below := range n.All() {
		if slices.ContainsFunc(below.XValidations, func(r apiextensions.ValidationRule) bool { return r.OptionalOldSelf != nil }) {
			return true
		}
	}
	return false
}
