package crd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/schema"
)

// This file is where the OpenAPI and CEL stages sit: around upstream's strategy.

// NotChecked is the cause that the server adds when it skips the rules.
const NotChecked = "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"

type createStrategy struct {
	rest.RESTCreateStrategy
	stages *stages
}

func (s createStrategy) Validate(ctx context.Context, obj runtime.Object) field.ErrorList {
	return s.stages.run(ctx, s.stages.schema.Validate, s.RESTCreateStrategy.Validate(ctx, obj), obj.(*unstructured.Unstructured), nil)
}

type updateStrategy struct {
	rest.RESTUpdateStrategy
	stages *stages
	check  schemaCheck
}

func (s updateStrategy) ValidateUpdate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	return s.stages.run(ctx, s.check, s.RESTUpdateStrategy.ValidateUpdate(ctx, obj, old),
		obj.(*unstructured.Unstructured), old.(*unstructured.Unstructured).Object)
}

type schemaCheck func(ctx context.Context, obj, old map[string]any) schema.Result

// stages validates the objects of one version.
type stages struct {
	crd     string
	version *version
	schema  *schema.Schema
	rules   *cel.Rules
}

func newStages(k *kind, v *version) (*stages, error) {
	rules, err := v.rules()
	if err != nil {
		return nil, err
	}
	compiled, err := v.schema()
	return &stages{crd: k.crd.Name, version: v, schema: compiled, rules: rules}, err
}

// run adds the two stages' errors to upstream's own, in the server's order.
func (s *stages) run(ctx context.Context, check schemaCheck, upstream field.ErrorList, obj *unstructured.Unstructured, old map[string]any) field.ErrorList {
	checked := check(ctx, obj.Object, old)
	if obj.GroupVersionKind() != s.version.gvk {
		checked.Keywords = nil // the server does not look at what says that it is something else
	}
	orderEntries(upstream)
	scaleErrors := slices.IndexFunc(upstream, func(err *field.Error) bool { return strings.HasPrefix(err.Field, ".") })
	if scaleErrors < 0 {
		scaleErrors = len(upstream)
	}
	v := &verdict{
		stages: s, check: check, obj: obj, old: old, origin: s.origin(ctx), checked: checked,
		schemaErrors: slices.Concat(upstream[:scaleErrors], checked.Keywords, upstream[scaleErrors:], checked.Extensions),
	}
	errs := slices.Clone(v.schemaErrors)
	if v.blocked = cel.Blocked(errs); !v.blocked {
		v.ruled = s.rules.Validate(ctx, obj.Object, old)
		errs = append(errs, v.ruled.Violations...)
		for _, text := range v.ruled.Warnings {
			warning.AddWarning(ctx, "", text)
		}
	} else if s.rules.Len() > 0 {
		errs = append(errs, field.Invalid(nil, nil, NotChecked))
	}

	j := trace.From(ctx)
	j.Edit(func(r *trace.Record) { r.Prepared, r.Schema, r.Reached = v.obj, v.origin, trace.CEL })
	j.Later(v.explain)
	return errs
}

// orderEntries sorts the errors about labels and annotations, which come in map order.
func orderEntries(errs field.ErrorList) {
	for start, end := 0, 0; start < len(errs); start = end {
		for end < len(errs) && errs[end].Field == errs[start].Field && errs[end].Type == errs[start].Type {
			end++
		}
		if at := errs[start].Field; at == "metadata.labels" || at == "metadata.annotations" {
			slices.SortStableFunc(errs[start:end], func(a, b *field.Error) int { return strings.Compare(fmt.Sprint(a.BadValue), fmt.Sprint(b.BadValue)) })
		}
	}
}

func (s *stages) origin(ctx context.Context) trace.Origin {
	var origin trace.Origin
	if entry := store.From(ctx).Get(Table.Key("", s.crd)); entry != nil {
		origin.Revision = entry.Revision
	}
	return origin.Field("spec").Field("versions").Item(s.version.index).Field("schema").Field("openAPIV3Schema")
}
