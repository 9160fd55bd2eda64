package store

import (
	"sync"

	"github.com/admitsim/admitsim/internal/memo"
)

// Derive returns what build makes of a table's entries. It calls build again only
// after a write to the table, and forks share the value until they write to it.
// That is how configuration is in force for the next request at no cost to the rest.
func Derive[V any](db *DB, t Table, build func([]*Entry) (V, error)) (V, error) {
	for {
		db.mu.RLock()
		slots := db.derived[t]
		db.mu.RUnlock()
		if slots == nil {
			return build(nil)
		}
		value, _ := memo.Fill(slots, func() (*derivation[V], error) { return &derivation[V]{}, nil })
		if value.complete(db, t, slots, build) {
			return value.value, value.err
		}
	}
}

type derivation[V any] struct {
	mu    sync.Mutex
	done  bool
	value V
	err   error
}

// complete reports false if db's table has moved on from the state that slots
// stands for. Its entries must then not be used: forks still see that state.
func (d *derivation[V]) complete(db *DB, t Table, slots *memo.Slots, build func([]*Entry) (V, error)) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.done {
		return true
	}
	db.mu.RLock()
	current, entries := db.derived[t] == slots, db.list(span{prefix: t.Prefix("")})
	db.mu.RUnlock()
	if current {
		d.value, d.err = build(entries)
		d.done = true
	}
	return current
}
