package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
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
	if n.nullable && d.percent(15) {
		return nil
	}
	switch n.shape {
	case objectShape:
		object := map[string]any{}
		side := pick(d, []string{leftField, rightField})
		for _, f := range n.fields {
			wanted := f.required || f.name == "spec" || f.name == "max" || d.percent(65)
			if f.name == leftField || f.name == rightField {
				wanted = f.name == side
			}
			if wanted && f.name != serialsField {
				object[f.name] = d.value(f.node)
			}
		}
		return object
	case mapShape:
		entries := map[string]any{}
		for range d.IntN(maxEntries) {
			entries[pick(d, []string{"a", "b", "c.d", "e/f"})] = d.value(n.elem)
		}
		return entries
	case listShape:
		items, seen := []any{}, map[string]bool{}
		for range d.IntN(maxEntries) {
			item := d.value(n.elem)
			if key := n.identity(item); key == "" || !seen[key] {
				items, seen[key] = append(items, item), true
			}
		}
		return items
	}
	return pick(d, n.leaf.good)
}

// identity is what must be unique about an item of the list, or "".
func (n *node) identity(item any) string {
	switch n.listType {
	case "map":
		return fmt.Sprint(child(item, "name"))
	case "set":
		if number, err := strconv.ParseFloat(fmt.Sprint(item), 64); err == nil {
			item = number // 2 and 2.0 are one item
		}
		return fmt.Sprintf("%#v", item)
	}
	return ""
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
