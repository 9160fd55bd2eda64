package shape

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Property returns a declared field, or nil.
func (n *Node) Property(name string) *Node {
	if i, found := slices.BinarySearchFunc(n.Fields, name, func(f *Node, name string) int { return strings.Compare(f.Name, name) }); found {
		return n.Fields[i]
	}
	return nil
}

// Child returns the schema of a field, be it declared or a map's, or else Any.
func (n *Node) Child(name string) *Node { return cmp.Or(n.Property(name), n.Value, Any) }

// Element returns the schema of a list's items or of a map's values, or nil.
func (n *Node) Element() *Node { return cmp.Or(n.Item, n.Value) }

// At returns the schema of the value at path, or Any.
func (n *Node) At(path fieldref.Path) *Node {
	for _, step := range path {
		if step.IsIndex {
			n = cmp.Or(n.Item, Any)
		} else {
			n = n.Child(step.Key)
		}
	}
	return n
}

// In returns the node that stands in another tree where n does in its own, or nil.
func (n *Node) In(root *Node) *Node {
	if n.Parent == nil {
		return root
	}
	switch parent := n.Parent.In(root); {
	case parent == nil:
		return nil
	case n.IsElement():
		return parent.Element()
	default:
		return parent.Property(n.Name)
	}
}

// All yields n and what is below it: parents first, then elements, then fields.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.all(yield) }
}

func (n *Node) all(yield func(*Node) bool) bool {
	return n == nil || yield(n) && n.Item.all(yield) && n.Value.all(yield) &&
		!slices.ContainsFunc(n.Fields, func(f *Node) bool { return !f.all(yield) })
}

// Walk visits value and each part of it that has a schema, until visit returns false. It takes
// an object's fields in no order, and reuses the path that it passes.
func (n *Node) Walk(value any, visit func(n *Node, value any, path fieldref.Path) bool) bool {
	return n.walk(value, make(fieldref.Path, 0, 8), visit)
}

func (n *Node) walk(value any, path fieldref.Path, visit func(*Node, any, fieldref.Path) bool) bool {
	if n == nil || n == Any {
		return true
	}
	if !visit(n, value, path) {
		return false
	}
	switch value := value.(type) {
	case map[string]any:
		for name, child := range value {
			if !n.Child(name).walk(child, append(path, fieldref.Step{Key: name}), visit) {
				return false
			}
		}
	case []any:
		for i, item := range value {
			if !n.Item.walk(item, append(path, fieldref.Step{Index: i, IsIndex: true}), visit) {
				return false
			}
		}
	}
	return true
}

// Line returns the nodes from the root down to n.
func (n *Node) Line() []*Node {
	if n == nil {
		return nil
	}
	return append(n.Parent.Line(), n)
}

// Written returns where the root's schema holds n, such as properties.spec.items.
func (n *Node) Written() fieldref.Path {
	switch {
	case n.Parent == nil:
		return nil
	case n == n.Parent.Item:
		return n.Parent.Written().Child("items")
	case n == n.Parent.Value:
		return n.Parent.Written().Child("additionalProperties")
	}
	return n.Parent.Written().Child("properties").Child(n.Name)
}

// RulePath returns where a schema holds one of its rules.
func RulePath(index int) fieldref.Path {
	return fieldref.Path{}.Child("x-kubernetes-validations").At(index)
}

// Field names the values that n describes, with [*] for any item or entry.
func (n *Node) Field() string {
	field, _ := FieldAt(n.Written())
	return field
}

// FieldAt is Field for a path into a schema that may be broken. It also returns the start
// of the path that leads from schema to schema.
func FieldAt(written fieldref.Path) (field string, schema fieldref.Path) {
	i := 0
	for ; i < len(written); i++ {
		if key := written[i].Key; key == "properties" && i+1 < len(written) {
			i++
			field += "." + written[i].Key
		} else if key == "items" || key == "additionalProperties" {
			field += "[*]"
		} else {
			break
		}
	}
	return strings.TrimPrefix(field, "."), written[:i]
}

// IsElement reports whether n describes the items of a list or the values of a map.
func (n *Node) IsElement() bool {
	return n.Parent != nil && (n == n.Parent.Item || n == n.Parent.Value)
}

// IsTopLevel reports whether n is the named field of the root.
func (n *Node) IsTopLevel(name string) bool {
	return n.Parent != nil && n.Parent.Parent == nil && n.Name == name
}

// IsResource reports whether the server keeps apiVersion, kind and metadata at n by itself.
func (n *Node) IsResource() bool { return n.Parent == nil || n.XEmbeddedResource }

// IsEnvelope reports whether every resource has a field of this name.
func IsEnvelope(name string) bool {
	return name == "apiVersion" || name == "kind" || name == "metadata"
}

// IsRequired reports whether the server refuses a parent without the property n.
func (n *Node) IsRequired() bool {
	return slices.Contains(n.Parent.Required, n.Name) || (n.Name == "apiVersion" || n.Name == "kind") && n.Parent.IsResource() ||
		n.IsTopLevel("metadata") || n.Name == "name" && n.Parent.IsTopLevel("metadata")
}

// IsOptional reports whether a rule can find the parent without the property n. To CEL
// a null is absent, and a nullable one gets no default.
func (n *Node) IsOptional() bool { return n.Nullable || n.Default == nil && !n.IsRequired() }

// IsMap reports whether the fields of n have names of the user's choosing.
func (n *Node) IsMap() bool {
	return n.Value != nil || n.AdditionalProperties != nil && n.AdditionalProperties.Allows
}

// KeepsUnknown reports whether n keeps the fields that it does not declare. Items do if their list does.
func (n *Node) KeepsUnknown() bool {
	return ptr.Deref(n.XPreserveUnknownFields, false) || n.Parent != nil && n == n.Parent.Item && n.Parent.KeepsUnknown()
}

// Branches returns the schemas in the junctors of s.
func Branches(s *Props) []Props {
	branches := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	if s.Not != nil {
		branches = append(branches, *s.Not)
	}
	return branches
}
