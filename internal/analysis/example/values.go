package example

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// all is a count that asks for every sample.
const all = math.MaxInt

// MapKey is the key of a map's first entry, and the name of an unknown field.
const MapKey = "key"

var firstItem = fieldref.Path{}.At(0)

// samples returns up to count values that are likely to fit the keywords of n, the
// plainest first.
func (f *Finder) samples(n *shape.Node, h Hints, count int) []any {
	if enum := n.OpenAPI.Enum; len(enum) > 0 {
		return enum[:min(count, len(enum))]
	}
	if n.XIntOrString {
		return append(numbers(n, h, count), f.texts(n, h, count)...)
	}
	switch n.Type {
	case "string":
		return f.texts(n, h, count)
	case "integer", "number":
		return numbers(n, h, count)
	case "boolean":
		return []any{true, false}
	case "array":
		least := int(min(ptr.Deref(n.MinItems, 0), maxItems))
		if count == 1 {
			return []any{f.list(n, least)}
		}
		var lists []any
		for _, size := range slices.Compact(slices.Concat([]int{max(least, 1), least}, h.sizes(maxItems))) {
			lists = append(lists, f.list(n, size))
		}
		return lists
	case "object":
		objects := []any{f.object(n, 0)}
		for _, size := range h.sizes(maxItems) {
			if n.IsMap() || h.countsFields {
				objects = append(objects, f.fill(n, f.object(n, 0), size))
			}
		}
		return objects
	}
	untyped := []any{"a", int64(1), true, 1.5, map[string]any{MapKey: "a"}, []any{"a"}, map[string]any{}}
	if count == all {
		return slices.Concat(untyped, numbers(n, h, count), f.texts(n, h, count))
	}
	return untyped
}

type nthOf struct {
	n *shape.Node
	i int
}

// nth returns a small value, and where it can another one for each i.
func (f *Finder) nth(n *shape.Node, i int) any {
	if n.Type == "object" && len(n.Enum) == 0 {
		return f.object(n, i)
	}
	if text, known := f.nthTexts[nthOf{n, i}]; known {
		return text
	}
	value := any(plainTexts[0])
	if values := f.samples(n, Hints{}, i+1); len(values) > 0 {
		value = values[min(i, len(values)-1)]
	}
	if n.Type == "string" { // each takes all that come before it
		f.nthTexts[nthOf{n, i}] = value
	}
	return value
}

// object returns the ith object that has only what n requires.
func (f *Finder) object(n *shape.Node, i int) map[string]any {
	obj := map[string]any{}
	if f.room(n, 1) == 0 {
		return obj
	}
	if n.XEmbeddedResource {
		obj["apiVersion"], obj["kind"] = "example.com/v1", "Example"
	}
	for _, name := range n.Required {
		if child := n.Child(name); obj[name] == nil && len(child.Enum) > 0 {
			obj[name] = f.nth(child, 0) // rules tie other fields to a discriminator
		} else if obj[name] == nil {
			obj[name] = f.nth(child, i)
		}
	}
	return f.fill(n, obj, int(min(ptr.Deref(n.MinProperties, 0), maxItems)))
}

// fill adds fields to obj until it has size of them, or n has no more.
func (f *Finder) fill(n *shape.Node, obj map[string]any, size int) map[string]any {
	for _, field := range n.Fields {
		if _, has := obj[field.Name]; !has && len(obj) < size {
			obj[field.Name] = f.nth(field, 0)
		}
	}
	size = f.room(cmp.Or(n.Value, shape.Any), size)
	for i := 0; len(obj) < size && (n.IsMap() || n.KeepsUnknown()); i++ {
		obj[MapKey+strconv.Itoa(i)] = f.nth(cmp.Or(n.Value, shape.Any), 0)
	}
	return obj
}

func (f *Finder) list(n *shape.Node, size int) []any {
	size = f.room(n.At(firstItem), size)
	list := make([]any, size)
	var values []any
	if items := n.At(firstItem); items.Type != "object" && size > 0 {
		values = f.samples(items, Hints{}, size)
	}
	for i := range list {
		if len(values) > 0 {
			list[i] = values[i%len(values)]
		} else {
			list[i] = f.item(n, i)
		}
	}
	return list
}

// item returns the ith item of a list, with keys of its own.
func (f *Finder) item(n *shape.Node, i int) any {
	item := f.nth(n.At(firstItem), i)
	for _, key := range n.XListMapKeys {
		item = Set(item, fieldref.Path{{Key: key}}, f.nth(n.At(firstItem).Child(key), i))
	}
	return item
}

// reach returns value, which fits n, with as little added as gives it a value at path.
func (f *Finder) reach(n *shape.Node, value any, path fieldref.Path) any {
	if len(path) == 0 {
		return value
	}
	step := path[:1]
	child, found := step.Get(value)
	if !found && step[0].IsIndex {
		value, child = f.list(n, 1), f.item(n, 0)
	} else if !found {
		child = f.nth(n.At(step), 0)
	}
	return Set(value, step, f.reach(n.At(step), child, path[1:]))
}
