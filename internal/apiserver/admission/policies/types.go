package policies

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	openapi "k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
)

// typeSource gives the mutating dispatcher its type converters, with nothing to poll.
type typeSource struct{ host Host }

func (s typeSource) GetTypeConverter(kind schema.GroupVersionKind) managedfields.TypeConverter {
	return s.host.Types(kind)
}

func (typeSource) Run(context.Context) {}

// A Warning is about a policy, or if Binding is set about that binding.
type Warning struct {
	Policy, Binding string
	Origin          trace.Origin
	Message         string
}

// TypeCheck checks the validating policies that were stored after a revision against the schemas of what they match.
// forResource returns nil for a resource that the cluster does not have.
func TypeCheck(ctx context.Context, host Host, after int64, forResource func(schema.GroupVersionResource) *api.Resource) ([]Warning, error) {
	all, err := policiesIn(store.From(ctx), live.ValidatingPolicies, validating.NewValidatingAdmissionPolicyAccessor)
	if err != nil {
		return nil, err
	}
	kinds := schemas{ctx: ctx, host: host, forResource: forResource}
	checker := validating.TypeChecker{SchemaResolver: kinds, RestMapper: kinds}
	var warnings []Warning
	for _, p := range all {
		if p.origin.Revision <= after {
			continue
		}
		for _, w := range checker.Check(p.object) {
			path, err := fieldref.Parse(w.FieldRef)
			if err != nil {
				return nil, err
			}
			warnings = append(warnings, Warning{p.GetName(), "", trace.Origin{Revision: p.origin.Revision, Path: path}, w.Warning})
		}
	}
	return warnings, nil
}

// schemas has the one method of a RESTMapper that the type checker calls.
type schemas struct {
	meta.RESTMapper
	ctx         context.Context
	host        Host
	forResource func(schema.GroupVersionResource) *api.Resource
}

func (s schemas) KindsFor(resource schema.GroupVersionResource) ([]schema.GroupVersionKind, error) {
	if found := s.forResource(resource); found != nil {
		return []schema.GroupVersionKind{found.Scope.Kind}, nil
	}
	return nil, &meta.NoResourceMatchError{PartialResource: resource}
}

func (s schemas) ResolveSchema(kind schema.GroupVersionKind) (*openapi.Schema, error) {
	if found, err := s.host.ForKind(s.ctx, kind); err == nil && found != nil && found.Model != nil && found.Model() != nil {
		return found.Model(), nil
	}
	return nil, fmt.Errorf("%v: %w", kind, resolver.ErrSchemaNotFound)
}
