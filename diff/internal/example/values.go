package example

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/admitsim/admitsim/diff/internal/shape"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// all is a count that asks for every sample.
const all = math.MaxInt

// MapKey is the key of a map's first entry, and the name of an unknown field.
const MapKey = "key"

// samples returns up to count values that are likely to fit the keywords of n, the
// plainest first.
func (f *Finder) samples(n shape.Node, h Hints, count int) []any {
	if enum := n.List("enum"); len(enum) > 0 {
		return enum[:min(count, len(enum))]
	}
	switch n.Type() {
	case "string":
		return f.texts(n, h, count)
	case "integer", "number":
		return numbers(n, h, count)
	case "int-or-string":
		return append(numbers(n, h, count), f.texts(n, h, count)...)
	case "boolean":
		return []any{true, false}
	case "array":
		least := int(min(n.Number("minItems", 0), maxItems))
		if count == 1 {
			return []any{f.list(n, least)}
		}
		var lists []any
		for _, size := range slices.Concat([]int{max(least, 1), least}, h.sizes(maxItems)) {
			lists = append(lists, f.list(n, size))
		}
		return lists
	case "object":
		objects := []any{f.object(n, 0)}
		for _, size := range h.sizes(maxItems) {
			if n.Values() != nil || h.countsFields {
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

// nth returns a small value, and where it can another one for each i.
func (f *Finder) nth(n shape.Node, i int) any {
	if n.Type() == "object" && !n.Has("enum") {
		return f.object(n, i)
	}
	values := f.samples(n, Hints{}, i+1)
	if len(values) == 0 {
		return plainTexts[0]
	}
	return values[min(i, len(values)-1)]
}

// object returns the ith object that has only what n requires.
func (f *Finder) object(n shape.Node, i int) map[string]any {
	obj := map[string]any{}
	if n.Flag(shape.Embedded) {
		obj["apiVersion"], obj["kind"] = "example.com/v1", "Example"
	}
	for _, name := range n.Texts("required") {
		if child := n.Field(name); obj[name] == nil && child.Has("enum") {
			obj[name] = f.nth(child, 0) // rules tie other fields to a discriminator
		} else if obj[name] == nil {
			obj[name] = f.nth(child, i)
		}
	}
	return f.fill(n, obj, int(min(n.Number("minProperties", 0), maxItems)))
}

// fill adds fields to obj until it has size of them, or n has no more.
func (f *Finder) fill(n shape.Node, obj map[string]any, size int) map[string]any {
	for _, name := range n.Names() {
		if _, has := obj[name]; !has && len(obj) < size {
			obj[name] = f.nth(n.Property(name), 0)
		}
	}
	for i := 0; len(obj) < size && (n.Values() != nil || n.Flag(shape.Preserve)); i++ {
		obj[MapKey+strconv.Itoa(i)] = f.nth(n.Values(), 0)
	}
	return obj
}

func (f *Finder) list(n shape.Node, size int) []any {
	list := make([]any, size)
	if items := n.Items(); items.Type() != "object" && size > 0 {
		if values := f.samples(items, Hints{}, size); len(values) > 0 {
			for i := range list {
				list[i] = values[i%len(values)]
			}
			return list
		}
	}
	for i := range list {
		list[i] = f.item(n, i)
	}
	return list
}

// item returns the ith item of a list, with keys of its own.
func (f *Finder) item(n shape.Node, i int) any {
	item := f.nth(n.Items(), i)
	for _, key := range n.Texts(shape.ListMapKeys) {
		item = Set(item, fieldref.Path{{Key: key}}, f.nth(n.Items().Field(key), i))
	}
	return item
}

// reach returns value, which fits n, with as little added as gives it a value at path.
func (f *Finder) reach(n shape.Node, value any, path fieldref.Path) any {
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

// Absent is the value that [Set] takes to remove a field.
type Absent struct{}

// Set returns root with value at path. Only what is on the path is copied, so examples
// share their parts and nobody may modify one.
func Set(root any, path fieldref.Path, value any) any {
	if len(path) == 0 {
		return value
	}
	child, _ := path[:1].Get(root)
	child = Set(child, path[1:], value)
	if path[0].IsIndex {
		list, _ := root.([]any)
		end := min(path[0].Index+1, len(list))
		start := min(path[0].Index, end)
		if child == (Absent{}) {
			return slices.Delete(slices.Clone(list), start, end)
		}
		return slices.Replace(slices.Clone(list), start, end, child)
	}
	fields, _ := root.(map[string]any)
	copied := make(map[string]any, len(fields)+1)
	maps.Copy(copied, fields)
	if copied[path[0].Key] = child; child == (Absent{}) {
		delete(copied, path[0].Key)
	}
	return copied
}

// With is [Set] for a whole object.
func With(obj map[string]any, path fieldref.Path, value any) map[string]any {
	edited, _ := Set(obj, path, value).(map[string]any)
	return edited
}
