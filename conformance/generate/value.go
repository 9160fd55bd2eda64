package generate

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"

	"github.com/admitsim/admitsim/internal/analysis/random"
	tree "github.com/admitsim/admitsim/internal/shape"
)

// An object that has these two fields is valid with exactly one of them.
const (
	leftField  = "left"
	rightField = "right"
)

type dice struct{ *rand.Rand }

func (d dice) percent(chance int) bool { return d.IntN(100) < chance }

func pick[T any](d dice, choices []T) T { return choices[d.IntN(len(choices))] }

// value returns a value that the schema very likely admits. Values share
// their parts, so nothing changes one in place.
func (d dice) value(n *node) any {
	leaves := map[*tree.Node][]any{}
	generator := random.Generator{Rand: d.Rand, Whole: func(n *tree.Node) []any { return leaves[n] }, Fields: d.someFields}
	return generator.Value(n.asTree(leaves))
}

// someFields keeps to the rules that objects are given: one side of two, and a max beside a min.
func (d dice) someFields(object *tree.Node) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		side := pick(d, []string{leftField, rightField})
		for _, f := range object.Fields {
			wanted := slices.Contains(object.Required, f.Name) || f.Name == "spec" || f.Name == "max" || d.percent(65)
			if f.Name == leftField || f.Name == rightField {
				wanted = f.Name == side
			}
			if wanted && f.Name != serialsField && !yield(f) {
				return
			}
		}
	}
}

// asTree returns as much of n as the generator of values reads, and notes the good values of its leaves.
func (n *node) asTree(leaves map[*tree.Node][]any) *tree.Node {
	t := &tree.Node{JSONSchemaProps: &apiextensions.JSONSchemaProps{Nullable: n.nullable, XListType: &n.listType, XListMapKeys: []string{"name"}}}
	switch n.shape {
	case leafShape:
		leaves[t] = n.leaf.good
	case listShape:
		t.Item = n.elem.asTree(leaves)
	case mapShape:
		t.Value = n.elem.asTree(leaves)
	case objectShape:
		for _, f := range n.fields {
			child := f.node.asTree(leaves)
			if child.Name, t.Fields = f.name, append(t.Fields, child); f.required {
				t.Required = append(t.Required, f.name)
			}
		}
	}
	return t
}

// A site is a place in a value that the schema describes. It may be empty.
type site struct {
	path    []any // of keys and indexes
	node    *node
	value   any
	present bool
}

func (s site) withDescendants() []site {
	found := []site{s}
	add := func(step any, n *node, value any, present bool) {
		found = append(found, site{append(slices.Clip(s.path), step), n, value, present}.withDescendants()...)
	}
	switch value := s.value.(type) {
	case []any:
		if s.node.shape == listShape {
			for i, item := range value {
				add(i, s.node.elem, item, true)
			}
		}
	case map[string]any:
		if s.node.shape == mapShape {
			for _, key := range slices.Sorted(maps.Keys(value)) {
				add(key, s.node.elem, value[key], true)
			}
		}
		for _, f := range s.node.fields {
			if item, present := value[f.name]; f.name != serialsField {
				add(f.name, f.node, item, present)
			}
		}
	}
	return found
}

// A change sets or removes the value at one path.
type change struct {
	path   []any
	value  any
	remove bool
	// undecodable changes may be refused before validation, as malformed metadata.
	undecodable bool
}

// edit returns a change that the schema is likely to admit.
func (d dice) edit(s site) change {
	if s.present && d.percent(15) {
		return change{path: s.path, remove: true}
	}
	if items, ok := s.value.([]any); ok && d.percent(40) {
		items = slices.Clone(items)
		slices.Reverse(items)
		return change{path: s.path, value: items}
	}
	return change{path: s.path, value: d.value(s.node)}
}

// fault returns a change that makes one mistake. With two, server-side apply
// would report whichever it met first in map order.
func (d dice) fault(s site) change {
	value := d.value(s.node)
	object, _ := value.(map[string]any)
	items, _ := value.([]any)
	switch roll := d.IntN(100); {
	case roll < 20:
		return change{path: s.path, value: pick(d, strangers)}
	case roll < 30 && s.present:
		return change{path: s.path, remove: true}
	case s.node.shape == leafShape:
		_, embedded := s.node.leaf.schema["x-kubernetes-embedded-resource"]
		return change{path: s.path, value: pick(d, s.node.leaf.bad), undecodable: embedded}
	case s.node.shape == objectShape && object != nil:
		object["typo"] = "a"
	case s.node.shape == mapShape && object != nil:
		for _, key := range []string{"typo", "v", "w", "x", "y"}[:1+d.IntN(maxEntries+1)] {
			object[key] = d.value(s.node.elem)
		}
	case len(items) > 0 && (s.node.listType == "set" || s.node.listType == "map"):
		value = append(items, items[0])
	case len(items) > 0:
		value = slices.Repeat(items[:1], maxEntries+1)
	}
	return change{path: s.path, value: value}
}

// applyTo returns a changed copy of the value.
func (c change) applyTo(value any) any {
	if len(c.path) == 0 {
		return c.value
	}
	rest := change{path: c.path[1:], value: c.value, remove: c.remove}
	removesChild := c.remove && len(rest.path) == 0
	if i, isIndex := c.path[0].(int); isIndex {
		items := slices.Clone(value.([]any))
		if removesChild {
			return slices.Delete(items, i, i+1)
		}
		items[i] = rest.applyTo(items[i])
		return items
	}
	key, object := c.path[0].(string), map[string]any{}
	if old, ok := value.(map[string]any); ok {
		maps.Copy(object, old)
	}
	if removesChild {
		delete(object, key)
	} else {
		object[key] = rest.applyTo(object[key])
	}
	return object
}

// child returns the value under the given keys, or nil.
func child(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}
