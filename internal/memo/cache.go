// Package memo remembers what is costly to compute and safe to share.
package memo

import (
	"container/list"
	"crypto/sha256"
	"encoding/binary"
	"sync"
)

// Key identifies content.
type Key [sha256.Size]byte

// KeyOf hashes parts so that no two sequences of them share a key.
func KeyOf(parts ...[]byte) Key {
	hash := sha256.New()
	var size [8]byte
	for _, part := range parts {
		binary.BigEndian.PutUint64(size[:], uint64(len(part)))
		hash.Write(size[:])
		hash.Write(part)
	}
	return Key(hash.Sum(nil))
}

// minWeight stands for what even a tiny input costs once it is compiled.
const minWeight = 16 << 10

// Cache holds values by the content that they were made from. When that content
// weighs more than the limit, the least recently used values go.
type Cache[V any] struct {
	limit int

	mu      sync.Mutex
	weight  int
	recent  list.List // of *cached[V], newest first
	entries map[Key]*list.Element
}

type cached[V any] struct {
	key    Key
	weight int
	value  func() (V, error)
}

// NewCache returns a cache for values made from limit bytes of content in all.
func NewCache[V any](limit int) *Cache[V] {
	return &Cache[V]{limit: limit, entries: map[Key]*list.Element{}}
}

// Get returns the value for key, which size bytes of content have. Concurrent
// callers share one call of build. A failure is not kept.
func (c *Cache[V]) Get(key Key, size int, build func() (V, error)) (V, error) {
	element := c.reserve(key, max(size, minWeight), build)
	value, err := element.Value.(*cached[V]).value()
	if err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.entries[key] == element {
			c.drop(element)
		}
	}
	return value, err
}

func (c *Cache[V]) reserve(key Key, weight int, build func() (V, error)) *list.Element {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element, ok := c.entries[key]; ok {
		c.recent.MoveToFront(element)
		return element
	}
	element := c.recent.PushFront(&cached[V]{key: key, weight: weight, value: sync.OnceValues(build)})
	c.entries[key] = element
	c.weight += weight
	if weight > c.limit {
		c.drop(element)
	}
	for c.weight > c.limit {
		c.drop(c.recent.Back())
	}
	return element
}

func (c *Cache[V]) drop(element *list.Element) {
	entry := c.recent.Remove(element).(*cached[V])
	delete(c.entries, entry.key)
	c.weight -= entry.weight
}
