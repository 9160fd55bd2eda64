package spelling

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClosest(t *testing.T) {
	known := []string{"minLength", "maxLength", "replicas", "name", "id", "port", "host"}
	for word, want := range map[string]string{
		"maxlength": "maxLength",
		"ID":        "id",
		"replcias":  "replicas",
		"replica":   "replicas",
		"hsot":      "host",
		"post":      "host",
		"ip":        "",
		"image":     "",
		"name":      "",
		"":          "",
	} {
		got, found := Closest(word, known)
		assert.Equal(t, want, got, word)
		assert.Equal(t, want != "", found, word)
	}
}
