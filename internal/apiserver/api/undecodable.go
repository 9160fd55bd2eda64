package api

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// DecodeError is a decoder's error, with the value that it is about. Path may be empty.
type DecodeError struct {
	Path fieldref.Path
	Err  error
}

func (e *DecodeError) Error() string { return e.Err.Error() }
func (e *DecodeError) Unwrap() error { return e.Err }

// Undecodable implements trace.Reader.
func (r *Resource) Undecodable(obj map[string]any, message string) fieldref.Path {
	whole := map[string]any{"apiVersion": r.Scope.Kind.GroupVersion().String(), "kind": r.Scope.Kind.Kind} // a patch has neither
	maps.Copy(whole, obj)
	return Undecodable(whole, message, func(data []byte) error {
		_, _, err := r.decode(data)
		return err
	})
}

// Undecodable returns the value in obj for which decode failed with a message, or nil.
//
// The errors of a quantity, a time or base64 name no field, and those of a wrong type no list
// item. So each part is decoded alone, going down into the one that fails.
func Undecodable(obj map[string]any, message string, decode func([]byte) error) fieldref.Path {
	failure := func(path fieldref.Path, value any) error {
		for _, step := range slices.Backward(path) {
			if step.IsIndex {
				value = []any{value}
			} else {
				value = map[string]any{step.Key: value}
			}
		}
		alone := map[string]any{"apiVersion": obj["apiVersion"], "kind": obj["kind"]}
		maps.Copy(alone, value.(map[string]any))
		data, _ := json.Marshal(alone) // it was decoded from JSON
		return decode(data)
	}
	var path fieldref.Path
	for {
		value, _ := path.Get(obj)
		parts, empty := partsOf(path, value)
		if len(parts) == 0 || failure(path, empty) != nil {
			return path
		}
		// Of several parts that fail, the message is about one. A patch may word it in its own way.
		var found fieldref.Path
		for _, part := range parts {
			value, _ := part.Get(obj)
			if err := failure(part, value); err != nil && strings.Contains(message, err.Error()) {
				found = part
				break
			} else if err != nil && found == nil {
				found = part
			}
		}
		if found == nil {
			return path
		}
		path = found
	}
}

// partsOf returns the paths of what a map or a list holds, and the same without them.
func partsOf(path fieldref.Path, value any) (parts []fieldref.Path, empty any) {
	if items, isList := value.([]any); isList {
		for i := range items {
			parts = append(parts, path.At(i))
		}
		return parts, []any{}
	}
	fields, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, path.Child(key))
	}
	return parts, map[string]any{}
}
