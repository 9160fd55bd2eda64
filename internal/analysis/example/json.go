package example

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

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
