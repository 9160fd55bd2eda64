package diff

import (
	"cmp"
	"reflect"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// This file reads a schema as pruning does.

// The extensions of Kubernetes to OpenAPI.
const (
	xPreserve    = "x-kubernetes-preserve-unknown-fields"
	xEmbedded    = "x-kubernetes-embedded-resource"
	xIntOrString = "x-kubernetes-int-or-string"
	xListType    = "x-kubernetes-list-type"
	xListMapKeys = "x-kubernetes-list-map-keys"
	xMapType     = "x-kubernetes-map-type"
	xRules       = "x-kubernetes-validations"
)

var (
	// anything describes a field that is kept without being declared.
	anything = shape.Outline(&shape.Props{XPreserveUnknownFields: new(true), Nullable: true})
	// anyEntry describes the values of a map with additionalProperties: true.
	anyEntry = shape.Outline(&shape.Props{Nullable: true})
)

// keywordsOf returns what n says apart from its properties and its items.
func keywordsOf(n *shape.Node) mapping {
	own := *n.JSONSchemaProps
	own.Properties, own.Items = nil, nil
	return mappingOf(shape.Versioned(&own))
}

// typeOf returns the type of n, "int-or-string", or "any".
func typeOf(n *shape.Node) string {
	if n.XIntOrString {
		return "int-or-string"
	}
	return cmp.Or(n.Type, "any")
}

func listType(n *shape.Node) string { return ptr.Deref(n.XListType, "atomic") }

// entriesOf returns the schema of a map's values, or nil.
func entriesOf(n *shape.Node) *shape.Node {
	if n.Value == nil && n.IsMap() {
		return anyEntry
	}
	return n.Value
}

// fieldOf returns the schema of a field, be it declared or a map's, or nil.
func fieldOf(n *shape.Node, name string) *shape.Node { return cmp.Or(n.Property(name), entriesOf(n)) }

// keptField is fieldOf, with anything for an unknown field that is kept.
func keptField(n *shape.Node, name string) *shape.Node {
	if field := fieldOf(n, name); field != nil || !n.KeepsUnknown() {
		return field
	}
	return anything
}

func areSame(a, b *shape.Node) bool {
	return a.KeepsUnknown() == b.KeepsUnknown() && reflect.DeepEqual(a.JSONSchemaProps, b.JSONSchemaProps)
}

func requires(n *shape.Node, name string) bool { return slices.Contains(n.Required, name) }

func hasDefault(n *shape.Node) bool { return n != nil && n.Default != nil }

// somewhere reports whether n, which may be nil, or a schema below it passes a test.
func somewhere(n *shape.Node, test func(*shape.Node) bool) bool {
	return slices.ContainsFunc(slices.Collect(n.All()), test)
}
