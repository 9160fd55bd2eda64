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
// a copy, whose schemas get from today's code the errors or the warnings of then.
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
	today := validator(func(obj, _ runtime.Object) field.ErrorList { return s.RESTCreateUpdateStrategy.Validate(ctx, obj) })
	return older.Errors(DefinitionKind.Kind, today.withOlderDefaults(ctx, obj, nil))
}

func (s olderStrategy) ValidateUpdate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	today := validator(func(obj, old runtime.Object) field.ErrorList {
		return s.RESTCreateUpdateStrategy.ValidateUpdate(ctx, obj, old)
	})
	return today.withOlderDefaults(ctx, obj, old)
}

// A validator is today's validation of a CRD. old is nil for a create.
type validator func(obj, old runtime.Object) field.ErrorList

func (today validator) withOlderDefaults(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	errs := today.withOlderCosts(obj, old)
	judged := olderDefaults{ctx: ctx, all: len(errs) > 0}
	shown, differs := edited(obj, judged.takeOver)
	if !differs {
		return errs
	}
	refusals := judged.refusals
	old, _ = edited(old, judged.takeOver) // so that a schema which has not changed is still equal to it
	return slices.Concat(refusals, today.withOlderCosts(shown, old))
}

// withOlderCosts judges a copy whose rules cost what they did, which is never less than today. The
// copy declares more fields. If that hides a mistake of the CRD's, today's refusal stands.
func (today validator) withOlderCosts(obj, old runtime.Object) field.ErrorList {
	errs := today(obj, old)
	costed, differs := edited(obj, forCosts)
	if !differs {
		return errs
	}
	old, _ = edited(old, forCosts)
	then := today(costed, old)
	for _, err := range errs {
		if !slices.ContainsFunc(then, func(e *field.Error) bool { return e.Field == err.Field }) {
			return errs
		}
	}
	return then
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

func forCosts(s *apiextensions.JSONSchemaProps, _ *field.Path) bool {
	return older.ForCosts(upstream.Current(), s)
}

func forWarnings(s *apiextensions.JSONSchemaProps, _ *field.Path) bool {
	older.ForWarnings(s)
	return true
}

// edited returns a copy of a CRD, if there is one, after an edit of each schema, and whether any edit changed something.
func edited(obj runtime.Object, edit func(*apiextensions.JSONSchemaProps, *field.Path) bool) (_ runtime.Object, changed bool) {
	if obj == nil {
		return nil, false
	}
	crd := obj.(*apiextensions.CustomResourceDefinition).DeepCopy()
	apply := func(v *apiextensions.CustomResourceValidation, at *field.Path) {
		if v != nil && v.OpenAPIV3Schema != nil && edit(v.OpenAPIV3Schema, at.Child("openAPIV3Schema")) {
			changed = true
		}
	}
	apply(crd.Spec.Validation, field.NewPath("spec", "validation"))
	for i, v := range crd.Spec.Versions {
		apply(v.Schema, field.NewPath("spec", "versions").Index(i).Child("schema"))
	}
	return crd, changed
}
