package example

import (
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// editsPerField keeps one field from using up a search of the object that has it.
const editsPerField = 12

// maxShallowEdits keeps an object with very many fields from being copied for each.
const maxShallowEdits = 200

// maxGrown is as long as edits make a list. Rules relate items in pairs, and those that
// count them give their number as a hint.
const maxGrown = 2

// edits returns the values that are one step from value: a hinted field is set, changed
// or removed, or a list gains or loses an item.
func (f *Finder) edits(n *shape.Node, value any, h Hints, count int) []any {
	if len(n.Enum) > 0 {
		return n.OpenAPI.Enum
	}
	switch value := value.(type) {
	case map[string]any:
		return f.objectEdits(n, value, h)
	case []any:
		return f.listEdits(n, value, h)
	}
	return f.samples(n, h, count)
}

func (f *Finder) objectEdits(n *shape.Node, obj map[string]any, h Hints) (edits []any) {
	var names []string
	for _, field := range n.Fields {
		if h.shallow || h.Mentions(field.Name) {
			names = append(names, field.Name)
		}
	}
	if n.IsMap() {
		names = slices.Concat(slices.Sorted(maps.Keys(obj)), []string{MapKey}, h.texts, plainTexts[1:])
		names = names[:min(len(names), 2*editsPerField)]
	}
	for _, name := range names {
		if h.shallow && len(edits) > maxShallowEdits {
			break
		}
		step, child := fieldref.Path{{Key: name}}, n.Child(name)
		value, found := obj[name]
		var values []any
		switch {
		case !found:
			values = f.samples(child, h, editsPerField)
			if isComposite(child) && !h.shallow && len(values) > 0 {
				values = slices.Concat(values, f.edits(child, values[0], h, editsPerField))
			}
		case !h.shallow || !isComposite(child):
			values = f.edits(child, value, h, editsPerField)
		}
		if found && !slices.Contains(n.Required, name) {
			values = append(slices.Clip(values), Absent{})
		}
		for _, value := range values {
			edits = append(edits, Set(obj, step, value))
		}
	}
	return edits
}

func (f *Finder) listEdits(n *shape.Node, list []any, h Hints) []any {
	if len(list) == 0 || h.shallow {
		return []any{append(slices.Clip(list), f.item(n, len(list)))}
	}
	last := len(list) - 1
	edits := []any{list[:last]}
	if len(list) < maxGrown {
		edits = []any{append(slices.Clip(list), list[last]), append(slices.Clip(list), f.item(n, len(list))), list[:last]}
	}
	for i := max(last-1, 0); i <= last; i++ {
		for _, item := range f.edits(n.At(firstItem), list[i], h, editsPerField) {
			edits = append(edits, Set(list, fieldref.Path{}.At(i), item))
		}
	}
	return edits
}

func isComposite(n *shape.Node) bool { return n.Type == "object" || n.Type == "array" }
