package diff

import (
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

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

// junctors are the keywords that combine schemas.
var junctors = []string{"allOf", "anyOf", "oneOf", "not"}

// A fragment is a part of a CRD or of an object as JSON, which is never modified. CRDs are
// compared in this form, so that no key goes unnoticed. Reading a key that it lacks gives
// the zero value, so a nil fragment is an empty one.
type fragment map[string]any

// fragmentOf returns the JSON form of a struct, with whole numbers as int64.
func fragmentOf(value any) (fragment, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var decoded map[string]any
	err = json.Unmarshal(data, &decoded)
	return decoded, err
}

// compile compiles a schema that was put together from fragments.
func compile(root fragment) (*example.Checker, error) {
	var props apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal([]byte(example.JSON(root)), &props); err != nil {
		return nil, err
	}
	return example.NewChecker(&props)
}

func (n fragment) Has(key string) bool { _, ok := n[key]; return ok }

func (n fragment) Text(key string) string { text, _ := n[key].(string); return text }

func (n fragment) Flag(key string) bool { return n[key] == true }

// Number returns the number at key, or fallback.
func (n fragment) Number(key string, fallback float64) float64 {
	if number, ok := example.Number(n[key]); ok {
		return number
	}
	return fallback
}

func (n fragment) List(key string) []any { list, _ := n[key].([]any); return list }

func (n fragment) Node(key string) fragment { node, _ := n[key].(map[string]any); return node }

func (n fragment) Nodes(key string) (nodes []fragment) {
	for _, item := range n.List(key) {
		node, _ := item.(map[string]any)
		nodes = append(nodes, node)
	}
	return nodes
}

func (n fragment) Texts(key string) (texts []string) {
	for _, item := range n.List(key) {
		text, _ := item.(string)
		texts = append(texts, text)
	}
	return texts
}

// With returns a copy of n in which key is set, or for a nil value removed.
func (n fragment) With(key string, value any) fragment {
	copied := make(fragment, len(n)+1)
	maps.Copy(copied, n)
	if node, ok := value.(fragment); ok {
		value = map[string]any(node)
	}
	if copied[key] = value; value == nil {
		delete(copied, key)
	}
	return copied
}

// Without returns a copy of n that lacks the keys.
func (n fragment) Without(keys ...string) fragment {
	copied := maps.Clone(n)
	maps.DeleteFunc(copied, func(key string, _ any) bool { return slices.Contains(keys, key) })
	return copied
}

// Only returns a copy of n that has no other keys.
func (n fragment) Only(keys ...string) fragment {
	copied := maps.Clone(n)
	maps.DeleteFunc(copied, func(key string, _ any) bool { return !slices.Contains(keys, key) })
	return copied
}

// Type is the schema's type, "int-or-string", or "any".
func (n fragment) Type() string {
	switch {
	case n.Flag(xIntOrString):
		return "int-or-string"
	case n.Has("type"):
		return n.Text("type")
	}
	return "any"
}

// Names returns the schema's properties, sorted.
func (n fragment) Names() []string { return slices.Sorted(maps.Keys(n.Node("properties"))) }

// Property returns the schema of a declared field.
func (n fragment) Property(name string) fragment { return n.Node("properties").Node(name) }

func (n fragment) Requires(name string) bool { return slices.Contains(n.List("required"), any(name)) }

// Items returns the schema of a list's items, which keep unknown fields if the list does.
func (n fragment) Items() fragment {
	if items := n.Node("items"); items == nil || !n.Flag(xPreserve) {
		return items
	}
	return n.Node("items").With(xPreserve, true)
}

// Values returns the schema of a map's values.
func (n fragment) Values() fragment {
	if n.Flag("additionalProperties") {
		return fragment{"nullable": true}
	}
	return n.Node("additionalProperties")
}

// Field returns the schema of a field, be it declared or a map's.
func (n fragment) Field(name string) fragment {
	if property := n.Property(name); property != nil {
		return property
	}
	return n.Values()
}

// At returns the schema of the value at path, or nil.
func (n fragment) At(path fieldref.Path) fragment {
	for _, step := range path {
		if step.IsIndex {
			n = n.Items()
		} else {
			n = n.Field(step.Key)
		}
	}
	return n
}

// Replace returns a copy of n with another schema for the value at path.
func (n fragment) Replace(path fieldref.Path, leaf fragment) fragment {
	if len(path) == 0 {
		return leaf
	}
	child := n.At(path[:1]).Replace(path[1:], leaf)
	switch key := path[0].Key; {
	case path[0].IsIndex:
		return n.With("items", child)
	case n.Property(key) == nil && n.Values() != nil:
		return n.With("additionalProperties", child)
	default:
		return n.With("properties", n.Node("properties").With(key, child))
	}
}

// Spine returns a schema that leads to path as n does, and has nothing but leaf to say
// about an object. What pairs a list's items with stored ones stays.
func (n fragment) Spine(path fieldref.Path, leaf fragment) fragment {
	if len(path) == 0 {
		return leaf
	}
	child := n.At(path[:1]).Spine(path[1:], leaf)
	switch key := path[0].Key; {
	case path[0].IsIndex && n.Text(xListType) == "map":
		return n.Only("type", xListType, xListMapKeys).With("items", child)
	case path[0].IsIndex:
		return fragment{"type": "array"}.With("items", child)
	case n.Property(key) == nil && n.Values() != nil:
		return fragment{"type": "object"}.With("additionalProperties", child)
	default:
		return fragment{"type": "object"}.With("properties", fragment{}.With(key, child))
	}
}

// Bare returns the types of n and of all below it, with nothing that restricts a value.
func (n fragment) Bare() fragment {
	return n.everywhere(func(f fragment) fragment { return f.Only("type", "nullable", xPreserve, xIntOrString) })
}

// Contains reports whether n or a schema below it has the keyword.
func (n fragment) Contains(keyword string) bool {
	return n != nil && (n.Has(keyword) || n.Node("items").Contains(keyword) || n.Values().Contains(keyword) ||
		slices.ContainsFunc(n.Names(), func(name string) bool { return n.Property(name).Contains(keyword) }))
}

// WithoutRules returns n with no CEL rule in or below it.
func (n fragment) WithoutRules() fragment {
	return n.everywhere(func(f fragment) fragment { return f.Without(xRules) })
}

// everywhere applies edit, which returns a copy, to n and to each schema below it.
func (n fragment) everywhere(edit func(fragment) fragment) fragment {
	edited, properties := edit(n), map[string]any{}
	for _, name := range n.Names() {
		properties[name], edited["properties"] = map[string]any(n.Property(name).everywhere(edit)), properties
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if child := n.Node(key); child != nil {
			edited[key] = map[string]any(child.everywhere(edit))
		}
	}
	return edited
}
