package memo

import (
	"reflect"
	"sync"
)

// Slots holds at most one value of each type, for as long as its owner lives.
// The zero value is empty.
type Slots struct{ values sync.Map }

// Fill returns the slot's value of type V, and calls build once to make it.
func Fill[V any](s *Slots, build func() (V, error)) (V, error) {
	return FillAs(s, reflect.TypeFor[V](), build)
}

// FillAs is Fill for a value whose own type, the key, is known only at run time.
func FillAs[V any](s *Slots, key reflect.Type, build func() (V, error)) (V, error) {
	return once(&s.values, key, build)
}

func once[V any](values *sync.Map, key any, build func() (V, error)) (V, error) {
	value, ok := values.Load(key)
	if !ok {
		value, _ = values.LoadOrStore(key, sync.OnceValues(build))
	}
	return value.(func() (V, error))()
}

// Preset fills the slot of type V with a value that is at hand.
func Preset[V any](s *Slots, value V) {
	s.values.Store(reflect.TypeFor[V](), func() (V, error) { return value, nil })
}

// Defer fills the slot of type V with a value that build makes when it is first asked for.
func Defer[V any](s *Slots, build func() (V, error)) {
	s.values.Store(reflect.TypeFor[V](), sync.OnceValues(build))
}

// A Map makes one value for each key, and keeps it. The zero value is empty.
type Map[K comparable, V any] struct{ values sync.Map }

// Get returns the value of a key, and calls build once to make it.
func (m *Map[K, V]) Get(key K, build func() (V, error)) (V, error) {
	return once(&m.values, key, build)
}
