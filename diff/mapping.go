package diff

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/internal/analysis/example"
)

// A mapping is a JSON object, which is never modified. The parts of two CRDs are compared in this
// form, so that no key goes unnoticed. Reading a key that it lacks gives the zero value.
type mapping map[string]any

// mappingOf returns the JSON form of a part of a CRD, with whole numbers as int64.
func mappingOf[T any](part T) mapping {
	var decoded map[string]any
	utilruntime.Must(json.Unmarshal([]byte(example.JSON(part)), &decoded))
	return decoded
}

func (m mapping) Has(key string) bool { _, ok := m[key]; return ok }

func (m mapping) Text(key string) string { text, _ := m[key].(string); return text }

func (m mapping) Flag(key string) bool { return m[key] == true }

// Number returns the number at key, or fallback.
func (m mapping) Number(key string, fallback float64) float64 {
	if number, ok := example.Number(m[key]); ok {
		return number
	}
	return fallback
}

func (m mapping) List(key string) []any { list, _ := m[key].([]any); return list }

func (m mapping) Mapping(key string) mapping { inner, _ := m[key].(map[string]any); return inner }

func (m mapping) Mappings(key string) (all []mapping) {
	for _, item := range m.List(key) {
		all = append(all, item.(map[string]any))
	}
	return all
}

// Without returns a copy of m that lacks the keys.
func (m mapping) Without(keys ...string) mapping {
	copied := maps.Clone(m)
	maps.DeleteFunc(copied, func(key string, _ any) bool { return slices.Contains(keys, key) })
	return copied
}

// Only returns a copy of m that has no other keys.
func (m mapping) Only(keys ...string) mapping {
	copied := maps.Clone(m)
	maps.DeleteFunc(copied, func(key string, _ any) bool { return !slices.Contains(keys, key) })
	return copied
}
