// Package random makes up values for a schema. It builds the objects, lists and maps, and leaves
// the choice of fields and scalars to its caller, who knows which are worth trying.
package random

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// MaxEntries is more than any list or map has that a Generator makes.
const MaxEntries = 4

const percentNull = 15

var mapKeys = []string{"a", "b", "c.d", "e/f"}

// A Generator makes the same values from the same source of randomness.
type Generator struct {
	Rand *rand.Rand
	// Whole returns values for a schema that is not to be looked into, and nil for any other.
	Whole func(*shape.Node) []any
	// Fields yields those that one object is to have.
	Fields func(object *shape.Node) iter.Seq[*shape.Node]
}

// Value returns a value that n is likely to admit. Values share their parts, so nobody may modify one.
func (g Generator) Value(n *shape.Node) any {
	if n.Nullable && g.Rand.IntN(100) < percentNull {
		return nil
	}
	if values := g.Whole(n); len(values) > 0 {
		return values[g.Rand.IntN(len(values))]
	}
	if n.Item != nil {
		return g.list(n)
	}
	entries := map[string]any{}
	if n.Value != nil {
		for range g.Rand.IntN(MaxEntries) {
			entries[mapKeys[g.Rand.IntN(len(mapKeys))]] = g.Value(n.Value)
		}
		return entries
	}
	for field := range g.Fields(n) {
		entries[field.Name] = g.Value(field)
	}
	return entries
}

func (g Generator) list(n *shape.Node) []any {
	items, seen := []any{}, map[string]bool{}
	for range g.Rand.IntN(MaxEntries) {
		item := g.Value(n.Item)
		if key := Identity(n, item); key == "" || !seen[key] {
			items, seen[key] = append(items, item), true
		}
	}
	return items
}

// Identity is what must be unique about an item of a list, or empty if nothing must.
func Identity(list *shape.Node, item any) string {
	switch ptr.Deref(list.XListType, "") {
	case "map":
		fields, _ := item.(map[string]any)
		var keys []any
		for _, key := range list.XListMapKeys {
			keys = append(keys, fields[key])
		}
		return fmt.Sprintf("%#v", keys)
	case "set":
		if _, isText := item.(string); !isText {
			if number, err := strconv.ParseFloat(fmt.Sprint(item), 64); err == nil {
				item = number // 2 and 2.0 are one item
			}
		}
		return fmt.Sprintf("%#v", item)
	}
	return ""
}
