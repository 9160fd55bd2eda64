package memo

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	cache, built := NewCache[string](2*minWeight), ""
	for _, name := range []string{"a", "b", "a", "c", "a", "b"} {
		value, err := cache.Get(KeyOf([]byte(name)), 1, func() (string, error) { built += name; return name, nil })
		assert.NoError(t, err)
		assert.Equal(t, name, value)
	}
	assert.Equal(t, "abcb", built)
}

func TestCacheKeepsNeitherFailuresNorWhatIsTooLarge(t *testing.T) {
	cache, builds := NewCache[int](minWeight), 0
	for range 2 {
		_, err := cache.Get(KeyOf(nil), 1, func() (int, error) { builds++; return 0, errors.ErrUnsupported })
		assert.ErrorIs(t, err, errors.ErrUnsupported)
		_, err = cache.Get(KeyOf(), minWeight+1, func() (int, error) { builds++; return 0, nil })
		assert.NoError(t, err)
	}
	assert.Equal(t, 4, builds)
}

func TestKeyOfKeepsPartsApart(t *testing.T) {
	assert.NotEqual(t, KeyOf([]byte("ab"), []byte("c")), KeyOf([]byte("a"), []byte("bc")))
}
