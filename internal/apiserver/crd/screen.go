package crd

import (
	"context"
	"math/bits"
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
	var screenings []*screening
	withoutRules := func(v *apiextensions.CustomResourceValidation) *apiextensions.CustomResourceValidation {
		if v == nil || v.OpenAPIV3Schema == nil {
			return v
		}
		one := &screening{}
		screenings = append(screenings, one)
		return &apiextensions.CustomResourceValidation{
			OpenAPIV3Schema: one.collect(v.OpenAPIV3Schema, surroundings{context: validation.RootCELContext(v.OpenAPIV3Schema), isRoot: true, hasOldSelf: true}),
		}
	}
	bare := *crd
	bare.Spec.Validation, bare.Spec.Versions = withoutRules(crd.Spec.Validation), slices.Clone(crd.Spec.Versions)
	for i := range bare.Spec.Versions {
		bare.Spec.Versions[i].Schema = withoutRules(bare.Spec.Versions[i].Schema)
	}
	return len(s.RESTCreateUpdateStrategy.Validate(ctx, &bare)) == 0 &&
		!slices.ContainsFunc(screenings, func(one *screening) bool { return !one.passes() })
}

// A screening holds the rules of one schema.
type screening struct{ sites []*ruleSite }

// A ruleSite is a schema that has rules.
type ruleSite struct {
	*apiextensions.JSONSchemaProps
	surroundings
	types    *validation.CELTypeInfo
	compiled []schemacel.CompilationResult
}

// surroundings are what the schemas above say about one.
type surroundings struct {
	context *validation.CELSchemaContext
	isRoot  bool
	// hasOldSelf is set if an update can pair the value with a stored one.
	hasOldSelf bool
	// isSpecial is set in the apiVersion, kind and metadata of a resource, which have laws of their own.
	isSpecial bool
	// defaults are the values that a default, here or above, puts here.
	defaults []any
}

// collect notes the sites in s, and returns s without their rules. Those in a junctor stay, to be refused.
func (sc *screening) collect(s *apiextensions.JSONSchemaProps, at surroundings) *apiextensions.JSONSchemaProps {
	if s.Default != nil && *s.Default != nil {
		at.defaults = append(slices.Clip(at.defaults), *s.Default)
	}
	if len(s.XValidations) > 0 {
		sc.sites = append(sc.sites, &ruleSite{JSONSchemaProps: s, surroundings: at})
	}
	below := func(context *validation.CELSchemaContext, isPaired bool, property *string) surroundings {
		isEnvelope := (at.isRoot || s.XEmbeddedResource) && property != nil && shape.IsEnvelope(*property)
		return surroundings{context: context, hasOldSelf: at.hasOldSelf && isPaired, isSpecial: at.isSpecial || isEnvelope, defaults: partsOf(at.defaults, property)}
	}
	bare := *s
	if bare.XValidations = nil; len(s.Properties) > 0 {
		bare.Properties = make(map[string]apiextensions.JSONSchemaProps, len(s.Properties))
	}
	for name, property := range s.Properties {
		bare.Properties[name] = *sc.collect(&property, below(at.context.ChildPropertyContext(&property, name), schemacel.MapIsCorrelatable(s.XMapType), &name))
	}
	if items := s.Items; items != nil && items.Schema != nil {
		bare.Items = &apiextensions.JSONSchemaPropsOrArray{
			Schema: sc.collect(items.Schema, below(at.context.ChildItemsContext(items.Schema), ptr.Deref(s.XListType, "") == "map", nil)), JSONSchemas: items.JSONSchemas,
		}
	}
	if values := s.AdditionalProperties; values != nil && values.Schema != nil {
		bare.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{
			Schema: sc.collect(values.Schema, below(at.context.ChildAdditionalPropertiesContext(values.Schema), true, nil)), Allows: values.Allows,
		}
	}
	return &bare
}

// partsOf returns one field of each value, or with no name all their items and entries.
func partsOf(values []any, name *string) (parts []any) {
	for _, value := range values {
		if items, isList := value.([]any); isList {
			parts = append(parts, items...)
		}
		fields, _ := value.(map[string]any)
		for key, part := range fields {
			if name == nil || key == *name {
				parts = append(parts, part)
			}
		}
	}
	return slices.DeleteFunc(parts, func(part any) bool { return part == nil })
}

func (sc *screening) passes() bool {
	for _, site := range sc.sites { // the contexts are not safe for concurrent use
		if site.types, _ = site.context.TypeInfo(); site.types == nil || site.types.DeclType == nil || site.isSpecial {
			return false
		}
	}
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for _, site := range sc.sites {
		work.Go(site.compile)
	}
	if work.Wait() != nil {
		return false
	}
	var total validation.TotalCost
	budget := defaultsBudget
	for _, site := range sc.sites {
		for i, compiled := range site.compiled {
			overflow, cost := bits.Mul64(compiled.MaxCost, ptr.Deref(site.context.MaxCardinality, compiled.MaxCardinality))
			if overflow > 0 || max(cost, compiled.MessageExpressionMaxCost) > validation.StaticEstimatedCostLimit ||
				!site.isSound(site.XValidations[i], compiled) || !site.passesDefaults(site.XValidations[i], compiled, &budget) {
				return false
			}
			total.ObserveExpressionCost(nil, cost+compiled.MessageExpressionMaxCost)
		}
	}
	return total.Total <= validation.StaticEstimatedCRDCostLimit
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
		(compiled.UsesOldSelf && site.hasOldSelf || !compiled.UsesOldSelf && r.OptionalOldSelf == nil)
}
