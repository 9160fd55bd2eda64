package crd

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/crd/cost"
	"github.com/admitsim/admitsim/internal/shape"
)

// screenedStrategy is a quicker way to find that a new CRD is valid. Upstream compiles a rule
// wherever it is repeated, and again for each default above it, on one core. Here it judges the
// CRD without its rules, and then each distinct set of rules is compiled once. On the least
// doubt upstream judges the whole CRD, so every refusal is its own.
type screenedStrategy struct{ rest.RESTCreateUpdateStrategy }

func (s screenedStrategy) Validate(ctx context.Context, obj apiruntime.Object) field.ErrorList {
	if s.isSurelyValid(ctx, obj.(*apiextensions.CustomResourceDefinition)) {
		return nil
	}
	return s.RESTCreateUpdateStrategy.Validate(ctx, obj)
}

func (s screenedStrategy) isSurelyValid(ctx context.Context, crd *apiextensions.CustomResourceDefinition) bool {
	var roots []*shape.Node
	withoutRules := func(v *apiextensions.CustomResourceValidation) *apiextensions.CustomResourceValidation {
		if v == nil || v.OpenAPIV3Schema == nil {
			return v
		}
		root := shape.Outline(v.OpenAPIV3Schema)
		roots = append(roots, root)
		// The rules in a junctor stay, to be refused.
		return &apiextensions.CustomResourceValidation{
			OpenAPIV3Schema: root.Rewrite(func(_ *shape.Node, s shape.Props) *shape.Props { s.XValidations = nil; return &s }),
		}
	}
	bare := *crd
	bare.Spec.Validation, bare.Spec.Versions = withoutRules(crd.Spec.Validation), slices.Clone(crd.Spec.Versions)
	for i := range bare.Spec.Versions {
		bare.Spec.Versions[i].Schema = withoutRules(bare.Spec.Versions[i].Schema)
	}
	return len(s.RESTCreateUpdateStrategy.Validate(ctx, &bare)) == 0 && !slices.ContainsFunc(roots, hasDoubtfulRules)
}

// A ruleSite is a schema that has rules.
type ruleSite struct {
	*shape.Node
	types    *validation.CELTypeInfo
	compiled []schemacel.CompilationResult
}

func hasDoubtfulRules(root *shape.Node) bool {
	var sites []*ruleSite
	contexts := cost.Contexts(root)
	for n := range root.All() {
		if len(n.XValidations) == 0 {
			continue
		}
		types, _ := contexts[n].TypeInfo()
		if types == nil || types.DeclType == nil || isInEnvelope(n) {
			return true
		}
		sites = append(sites, &ruleSite{Node: n, types: types})
	}
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for _, site := range sites {
		work.Go(site.compile)
	}
	if work.Wait() != nil {
		return true
	}
	var costs []uint64
	budget := defaultsBudget
	for _, site := range sites {
		for i, compiled := range site.compiled {
			rule, message := cost.Of(compiled, contexts[site.Node])
			if max(rule, message) > cost.ExpressionBudget || !site.isSound(site.XValidations[i], compiled) || !site.passesDefaults(site.XValidations[i], compiled, &budget) {
				return true
			}
			costs = append(costs, rule, message)
		}
	}
	return cost.Total(costs) > cost.SchemaBudget
}

// isInEnvelope is true in the apiVersion, kind and metadata of a resource, which have laws of their own.
func isInEnvelope(n *shape.Node) bool {
	return n.Parent != nil && (n.Parent.IsResource() && shape.IsEnvelope(n.Name) || isInEnvelope(n.Parent))
}

// hasOldSelf reports whether an update can pair the value at n with a stored one.
func hasOldSelf(n *shape.Node) bool {
	switch parent := n.Parent; {
	case parent == nil:
		return true
	case n == parent.Item:
		return ptr.Deref(parent.XListType, "") == "map" && hasOldSelf(parent)
	default:
		return (n == parent.Value || schemacel.MapIsCorrelatable(parent.XMapType)) && hasOldSelf(parent)
	}
}

// defaultsAt returns the values that a default, at n or above it, puts at n.
func defaultsAt(n *shape.Node) (values []any) {
	if n == nil {
		return nil
	}
	for _, above := range defaultsAt(n.Parent) {
		items, _ := above.([]any)
		fields, _ := above.(map[string]any)
		if values = append(values, items...); n.IsElement() {
			values = slices.AppendSeq(values, maps.Values(fields))
		} else {
			values = append(values, fields[n.Name])
		}
	}
	return slices.DeleteFunc(append(values, ptr.Deref(n.Default, nil)), func(value any) bool { return value == nil })
}

var reasons = []apiextensions.FieldValueErrorReason{
	apiextensions.FieldValueInvalid, apiextensions.FieldValueForbidden, apiextensions.FieldValueRequired, apiextensions.FieldValueDuplicate,
}

// isSound reports whether the server has nothing against a rule, cost and defaults apart.
func (site *ruleSite) isSound(r apiextensions.ValidationRule, compiled schemacel.CompilationResult) bool {
	isOneLine := func(text string) bool { return !strings.ContainsAny(strings.TrimSpace(text), "\n\r") }
	if r.FieldPath != "" {
		if _, _, err := schemacel.ValidFieldPath(r.FieldPath, site.types.Schema); err != nil || strings.ContainsAny(r.FieldPath, " \t\n\r") {
			return false
		}
	}
	return compiled.Program != nil && compiled.Error == nil && (r.MessageExpression == "" || compiled.MessageExpression != nil && compiled.MessageExpressionError == nil) &&
		(r.Message == "" && isOneLine(r.Rule) || strings.TrimSpace(r.Message) != "" && isOneLine(r.Message)) &&
		(r.Reason == nil || slices.Contains(reasons, *r.Reason)) &&
		(compiled.UsesOldSelf && hasOldSelf(site.Node) || !compiled.UsesOldSelf && r.OptionalOldSelf == nil)
}
