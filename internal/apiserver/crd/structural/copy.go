package structural

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/json"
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
