package structural

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Copy returns obj as the server would decode it. Unlike a deep copy it accepts
// the ints and string slices of an object that was written as a Go literal.
func Copy(obj map[string]any) (map[string]any, error) {
	if obj == nil {
		return map[string]any{}, nil
	}
	data, err := json.Marshal(obj)
	if err != nil {
		return nil, fmt.Errorf("the object is not JSON: %w", err)
	}
	var decoded map[string]any
	if err := json.Unmarshal(data, &decoded); err != nil {
		return nil, fmt.Errorf("the object is not JSON: %w", err)
	}
	return decoded, nil
}

// Decoded returns an object and its old one, which may be nil, as decoded JSON. It copies only one that
// holds other Go types, since upstream's walks pass over those and over all that is in them.
func Decoded(obj, old map[string]any) (_, _ map[string]any, violations field.ErrorList) {
	pair := [...]map[string]any{obj, old}
	for i := range pair {
		if isDecoded(pair[i]) {
			continue
		}
		var err error
		if pair[i], err = Copy(pair[i]); err != nil {
			return nil, nil, field.ErrorList{field.TypeInvalid(nil, field.OmitValueType{}, err.Error())}
		}
	}
	return pair[0], pair[1], nil
}

func isDecoded(value any) bool {
	switch value := value.(type) {
	case nil, bool, string, int64, float64:
		return true
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !isDecoded(item) })
	case map[string]any:
		for _, entry := range value {
			if !isDecoded(entry) {
				return false
			}
		}
		return true
	}
	return false
}
