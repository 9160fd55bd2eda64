package fieldref

import (
	"math"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// A Change is one difference between two JSON values. Old and New are parts of those values, not copies.
type Change struct {
	Path           Path
	Old, New       any
	Added, Removed bool
}

// Diff compares decoded JSON, objects by sorted key and lists by index. A subtree that was added or
// removed is one change. Numbers are compared by value, so 3 equals 3.0.
func Diff(before, after any) []Change {
	var d differ
	d.compare(before, after)
	return d.changes
}

type differ struct {
	path    Path
	changes []Change
}

func (d *differ) compare(before, after any) {
	switch old := before.(type) {
	case map[string]any:
		if updated, ok := after.(map[string]any); ok {
			for _, key := range sets.List(sets.KeySet(old).Union(sets.KeySet(updated))) {
				d.compareAt(Step{Key: key}, before, after)
			}
			return
		}
	case []any:
		if updated, ok := after.([]any); ok {
			for i := range max(len(old), len(updated)) {
				d.compareAt(Step{Index: i, IsIndex: true}, before, after)
			}
			return
		}
	}
	if !reflect.DeepEqual(canonical(before), canonical(after)) {
		d.changes = append(d.changes, Change{Path: slices.Clone(d.path), Old: before, New: after})
	}
}

func (d *differ) compareAt(step Step, before, after any) {
	old, had := step.get(before)
	updated, has := step.get(after)
	d.path = append(d.path, step)
	if had && has {
		d.compare(old, updated)
	} else {
		d.changes = append(d.changes, Change{Path: slices.Clone(d.path), Old: old, New: updated, Added: has, Removed: had})
	}
	d.path = d.path[:len(d.path)-1]
}

// canonical turns whole numbers into int64, which unlike float64 keeps all 64 bits.
func canonical(value any) any {
	switch number := value.(type) {
	case int:
		return int64(number)
	case int32:
		return int64(number)
	case float64:
		if number == math.Trunc(number) && number >= -(1<<63) && number < 1<<63 {
			return int64(number)
		}
	}
	return value
}
