// Package shape reads a CRD's schema as decoded JSON, and checks objects against
// whole schemas or single keywords of them.
package shape

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// The extensions of Kubernetes to OpenAPI.
const (
	Preserve    = "x-kubernetes-preserve-unknown-fields"
	Embedded    = "x-kubernetes-embedded-resource"
	IntOrString = "x-kubernetes-int-or-string"
	ListType    = "x-kubernetes-list-type"
	ListMapKeys = "x-kubernetes-list-map-keys"
	MapType     = "x-kubernetes-map-type"
	Rules       = "x-kubernetes-validations"
)

// Junctors are the keywords that combine schemas.
var Junctors = []string{"allOf", "anyOf", "oneOf", "not"}

// A Node is a JSON object that is never modified, most often a schema. Reading a key
// that it lacks gives the zero value, so a nil Node is an empty one.
type Node map[string]any

// Of returns the JSON form of a struct, with whole numbers as int64.
func Of(value any) (Node, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var decoded map[string]any
	err = json.Unmarshal(data, &decoded)
	return decoded, err
}

// JSON returns decoded JSON as text, with sorted keys.
func JSON(value any) string {
	data, _ := json.Marshal(value) // what was decoded can be encoded
	return string(data)
}

// Number returns a JSON number of either Go type.
func Number(value any) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}

// Has reports whether n has the key.
func (n Node) Has(key string) bool { _, ok := n[key]; return ok }

// Text returns the string at key.
func (n Node) Text(key string) string { text, _ := n[key].(string); return text }

// Flag returns the boolean at key.
func (n Node) Flag(key string) bool { return n[key] == true }

// Number returns the number at key, or fallback.
func (n Node) Number(key string, fallback float64) float64 {
	if number, ok := Number(n[key]); ok {
		return number
	}
	return fallback
}

// List returns the list at key.
func (n Node) List(key string) []any { list, _ := n[key].([]any); return list }

// Node returns the object at key.
func (n Node) Node(key string) Node { node, _ := n[key].(map[string]any); return node }

// Nodes returns the list of objects at key.
func (n Node) Nodes(key string) (nodes []Node) {
	for _, item := range n.List(key) {
		node, _ := item.(map[string]any)
		nodes = append(nodes, node)
	}
	return nodes
}

// Texts returns the list of strings at key.
func (n Node) Texts(key string) (texts []string) {
	for _, item := range n.List(key) {
		text, _ := item.(string)
		texts = append(texts, text)
	}
	return texts
}

// With returns a copy of n in which key is set, or for a nil value removed.
func (n Node) With(key string, value any) Node {
	copied := make(Node, len(n)+1)
	maps.Copy(copied, n)
	if node, ok := value.(Node); ok {
		value = map[string]any(node)
	}
	if copied[key] = value; value == nil {
		delete(copied, key)
	}
	return copied
}

// Without returns a copy of n that lacks the keys.
func (n Node) Without(keys ...string) Node {
	copied := maps.Clone(n)
	maps.DeleteFunc(copied, func(key string, _ any) bool { return slices.Contains(keys, key) })
	return copied
}

// Only returns a copy of n that has no other keys.
func (n Node) Only(keys ...string) Node {
	copied := maps.Clone(n)
	maps.DeleteFunc(copied, func(key string, _ any) bool { return !slices.Contains(keys, key) })
	return copied
}

// Type is the schema's type, "int-or-string", or "any".
func (n Node) Type() string {
	switch {
	case n.Flag(IntOrString):
		return "int-or-string"
	case n.Has("type"):
		return n.Text("type")
	}
	return "any"
}

// Names returns the schema's properties, sorted.
func (n Node) Names() []string { return slices.Sorted(maps.Keys(n.Node("properties"))) }

// Property returns the schema of a declared field.
func (n Node) Property(name string) Node { return n.Node("properties").Node(name) }

// Requires reports whether the field is required.
func (n Node) Requires(name string) bool { return slices.Contains(n.List("required"), any(name)) }

// Items returns the schema of a list's items, which keep unknown fields if the list does.
func (n Node) Items() Node {
	if items := n.Node("items"); items == nil || !n.Flag(Preserve) {
		return items
	}
	return n.Node("items").With(Preserve, true)
}

// Values returns the schema of a map's values.
func (n Node) Values() Node {
	if n.Flag("additionalProperties") {
		return Node{"nullable": true}
	}
	return n.Node("additionalProperties")
}

// Field returns the schema of a field, be it declared or a map's.
func (n Node) Field(name string) Node {
	if property := n.Property(name); property != nil {
		return property
	}
	return n.Values()
}

// At returns the schema of the value at path, or nil.
func (n Node) At(path fieldref.Path) Node {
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
func (n Node) Replace(path fieldref.Path, leaf Node) Node {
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
func (n Node) Spine(path fieldref.Path, leaf Node) Node {
	if len(path) == 0 {
		return leaf
	}
	child := n.At(path[:1]).Spine(path[1:], leaf)
	switch key := path[0].Key; {
	case path[0].IsIndex && n.Text(ListType) == "map":
		return n.Only("type", ListType, ListMapKeys).With("items", child)
	case path[0].IsIndex:
		return Node{"type": "array"}.With("items", child)
	case n.Property(key) == nil && n.Values() != nil:
		return Node{"type": "object"}.With("additionalProperties", child)
	default:
		return Node{"type": "object"}.With("properties", Node{}.With(key, child))
	}
}

// Bare returns the types of n and of all below it, with nothing that restricts a value.
func (n Node) Bare() Node {
	bare := n.Only("type", "nullable", Preserve, IntOrString)
	for _, name := range n.Names() {
		bare = bare.With("properties", bare.Node("properties").With(name, n.Property(name).Bare()))
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if child := n.Node(key); child != nil {
			bare = bare.With(key, child.Bare())
		}
	}
	return bare
}

// Contains reports whether n or a schema below it has the keyword.
func (n Node) Contains(keyword string) bool {
	return n != nil && (n.Has(keyword) || n.Node("items").Contains(keyword) || n.Values().Contains(keyword) ||
		slices.ContainsFunc(n.Names(), func(name string) bool { return n.Property(name).Contains(keyword) }))
}

// WithoutRules returns n with no CEL rule in or below it.
func (n Node) WithoutRules() Node {
	stripped := n.Without(Rules)
	for _, name := range n.Names() {
		stripped = stripped.With("properties", stripped.Node("properties").With(name, n.Property(name).WithoutRules()))
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if child := n.Node(key); child != nil {
			stripped = stripped.With(key, child.WithoutRules())
		}
	}
	return stripped
}
