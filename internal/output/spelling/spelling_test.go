package spelling

import (
	"math/rand/v2"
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

func TestAmongIsClosest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string {
		letters := make([]rune, random.IntN(12))
		for i := range letters {
			letters[i] = []rune("abAé-")[random.IntN(5)]
		}
		return string(letters)
	}
	suggested := 0
	for range 40 {
		candidates := make([]string, random.IntN(200))
		for i := range candidates {
			candidates[i] = word()
		}
		closest := Among(candidates)
		for range 20 {
			typed := word()
			want, found := Closest(typed, candidates)
			got, _ := closest(typed)
			assert.Equal(t, want, got, typed)
			if found {
				suggested++
			}
		}
	}
	assert.Greater(t, suggested, 100)
}
