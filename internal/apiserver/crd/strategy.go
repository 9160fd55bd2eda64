package crd

import (
	"context"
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
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/maporder"
	"github.com/admitsim/admitsim/internal/upstream/older"
	"github.com/admitsim/admitsim/schema"
)

// This file is where the OpenAPI and CEL stages sit: around upstream's strategy.

type createStrategy struct {
	rest.RESTCreateStrategy
	stages *stages
}

func (s createStrategy) Validate(ctx context.Context, obj runtime.Object) field.ErrorList {
	u := obj.(*unstructured.Unstructured)
	return s.stages.run(ctx, s.stages.schema.Validate, s.RESTCreateStrategy.Validate(ctx, older.Metadata(u)), u, nil)
}

type updateStrategy struct {
	rest.RESTUpdateStrategy
	stages *stages
	check  schemaCheck
}

func (s updateStrategy) ValidateUpdate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	u := obj.(*unstructured.Unstructured)
	return s.stages.run(ctx, s.check, s.RESTUpdateStrategy.ValidateUpdate(ctx, older.Metadata(u), old), u, old.(*unstructured.Unstructured).Object)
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

// run adds the two stages' errors to those of upstream's strategy about metadata and scale, in the server's order.
func (s *stages) run(ctx context.Context, check schemaCheck, metadata field.ErrorList, obj *unstructured.Unstructured, old map[string]any) field.ErrorList {
	j := trace.From(ctx)
	j.Enter(trace.OpenAPI)
	checked := check(ctx, obj.Object, old)
	if obj.GroupVersionKind() != s.version.gvk {
		checked.Keywords = nil // the server does not look at what says that it is something else
	}
	metadata = older.MetadataErrors(metadata)
	maporder.Errors(metadata)
	scaleErrors := slices.IndexFunc(metadata, func(err *field.Error) bool { return strings.HasPrefix(err.Field, ".") })
	if scaleErrors < 0 {
		scaleErrors = len(metadata)
	}
	v := &verdict{
		stages: s, check: check, obj: obj, old: old, origin: s.origin(ctx), checked: checked,
		schemaErrors: slices.Concat(metadata[:scaleErrors], checked.Keywords, metadata[scaleErrors:], checked.Extensions),
	}
	errs := slices.Clone(v.schemaErrors)
	j.Enter(trace.CEL)
	if v.blocked = cel.Blocked(errs); !v.blocked {
		v.ruled = s.rules.Validate(ctx, obj.Object, old)
		errs = append(errs, v.ruled.Violations...)
		for _, text := range v.ruled.Warnings {
			warning.AddWarning(ctx, "", text)
		}
	} else if s.rules.Len() > 0 {
		errs = append(errs, field.Invalid(nil, nil, upstream.RulesNotChecked))
	}

	j.Edit(func(r *trace.Record) { r.Prepared, r.Schema = v.obj, v.origin })
	j.Later(v.explain)
	return errs
}

func (s *stages) origin(ctx context.Context) trace.Origin {
	var origin trace.Origin
	if entry := store.From(ctx).Get(Table.Key("", s.crd)); entry != nil {
		origin.Revision = entry.Revision
	}
	return origin.Field("spec").Field("versions").Item(s.version.index).Field("schema").Field("openAPIV3Schema")
}
