package api

import (
	"maps"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
)

// MistypedField finds the value that an error of the JSON decoder is about. The
// decoder leaves list indexes and map keys out of its paths, so this looks for the
// first value of the type that it names.
func MistypedField(message string, obj map[string]any) (fieldref.Path, bool) {
	names, wanted, ok := upstream.Mistyped(message)
	if !ok {
		return nil, false
	}
	return search(obj, nil, names, wanted)
}

func search(value any, at fieldref.Path, names []string, wanted string) (fieldref.Path, bool) {
	if len(names) == 0 && jsonType(value) == wanted {
		return at, true
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			if found, ok := search(item, at.At(i), names, wanted); ok {
				return found, true
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			// An embedded struct adds its Go name to the path.
			rest := names
			if i := slices.Index(names, key); i == 0 || i == 1 && names[0] != strings.ToLower(names[0][:1])+names[0][1:] {
				rest = names[i+1:]
			}
			if found, ok := search(value[key], at.Child(key), rest, wanted); ok {
				return found, true
			}
		}
	}
	return nil, false
}

func jsonType(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "bool"
	case nil:
		return "null"
	}
	return "number"
}
