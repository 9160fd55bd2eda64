package crd

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// olderStrategy judges a CRD as an older release does. It shows upstream's strategy
// a copy, whose schemas get from today's code the costs or the warnings of then.
type olderStrategy struct{ rest.RESTCreateUpdateStrategy }

// definitionStrategy returns the strategy of the current release.
func definitionStrategy() rest.RESTCreateUpdateStrategy {
	newest := screenedStrategy{customresourcedefinition.NewStrategy(scheme)}
	if older.Any() {
		return olderStrategy{newest}
	}
	return newest
}

func (s olderStrategy) Validate(ctx context.Context, obj runtime.Object) field.ErrorList {
	errs := s.RESTCreateUpdateStrategy.Validate(ctx, obj)
	if costed, differs := edited(obj, forCosts); differs {
		errs = withCostsOf(errs, s.RESTCreateUpdateStrategy.Validate(ctx, costed))
	}
	return orRefusedDefaults(ctx, older.Errors(DefinitionKind.Kind, errs), obj)
}

func (s olderStrategy) ValidateUpdate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	errs := s.RESTCreateUpdateStrategy.ValidateUpdate(ctx, obj, old)
	if costed, differs := edited(obj, forCosts); differs {
		old, _ = edited(old, forCosts)
		errs = withCostsOf(errs, s.RESTCreateUpdateStrategy.ValidateUpdate(ctx, costed, old))
	}
	return orRefusedDefaults(ctx, errs, obj)
}

func orRefusedDefaults(ctx context.Context, errs field.ErrorList, obj runtime.Object) field.ErrorList {
	if len(errs) > 0 {
		return errs
	}
	return refusedDefaults(ctx, obj.(*apiextensions.CustomResourceDefinition))
}

func (s olderStrategy) WarningsOnCreate(ctx context.Context, obj runtime.Object) []string {
	obj, _ = edited(obj, forWarnings)
	return s.RESTCreateUpdateStrategy.WarningsOnCreate(ctx, obj)
}

func (s olderStrategy) WarningsOnUpdate(ctx context.Context, obj, old runtime.Object) []string {
	obj, _ = edited(obj, forWarnings)
	old, _ = edited(old, forWarnings)
	return s.RESTCreateUpdateStrategy.WarningsOnUpdate(ctx, obj, old)
}

func forCosts(s *apiextensions.JSONSchemaProps) bool { return older.ForCosts(upstream.Current(), s) }

func forWarnings(s *apiextensions.JSONSchemaProps) bool {
	older.ForWarnings(s)
	return true
}

// edited returns a copy of a CRD after an edit of each schema, and whether any edit changed something.
func edited(obj runtime.Object, edit func(*apiextensions.JSONSchemaProps) bool) (_ runtime.Object, changed bool) {
	crd := obj.(*apiextensions.CustomResourceDefinition).DeepCopy()
	schemas := []*apiextensions.CustomResourceValidation{crd.Spec.Validation}
	for _, v := range crd.Spec.Versions {
		schemas = append(schemas, v.Schema)
	}
	for _, s := range schemas {
		if s != nil && edit(s.OpenAPIV3Schema) {
			changed = true
		}
	}
	return crd, changed
}

// withCostsOf returns errs with the errors about costs from another list in place of its own.
func withCostsOf(errs, costed field.ErrorList) field.ErrorList {
	aboutCost := func(err *field.Error) bool { return upstream.IsAboutCost(err.ErrorBody()) }
	return append(slices.DeleteFunc(errs, aboutCost), slices.DeleteFunc(costed, func(err *field.Error) bool { return !aboutCost(err) })...)
}
