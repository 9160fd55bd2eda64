package textsafe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// JSON returns value as indented JSON, with prefix before each line but the first. It also
// escapes what JSON allows and a terminal would obey.
func JSON(value any, prefix string) (string, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	var safe strings.Builder
	for _, r := range strings.TrimSuffix(encoded.String(), "\n") {
		if r > '~' && isUnsafe(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String(), nil
}

// WriteJSON writes value as [JSON] does, and a newline.
func WriteJSON(w io.Writer, value any) error {
	text, err := JSON(value, "")
	if err == nil {
		_, err = io.WriteString(w, text+"\n")
	}
	return err
}
