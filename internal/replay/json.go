package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// encodeJSON writes a decoded value as a want.json file holds it.
func encodeJSON(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // it was decoded from JSON
	}
	return out.Bytes()
}

// decodeJSON decodes numbers as json.Number, and refuses text after the value.
func decodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if rest := bytes.TrimSpace(data[decoder.InputOffset():]); len(rest) > 0 {
		return fmt.Errorf("%.20q follows the JSON value", rest)
	}
	return nil
}

// lookup returns the value under the given keys of nested objects, or T's zero.
func lookup[T any](value any, keys ...string) T {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	found, _ := value.(T)
	return found
}
