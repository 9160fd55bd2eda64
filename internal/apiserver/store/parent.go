package store

import (
	"context"
	"slices"
)

// Parent is a stored object without which a request must create nothing, as a CRD is to
// its objects. It is checked in the same step as the create, so no write comes between.
type Parent struct {
	Key string
	// Refuse is given the parent's entry, or nil, and the new key. It must not call the DB.
	Refuse func(parent *Entry, key string) error
}

type parentKey struct{}

// WithParent returns a context whose creates depend on p too.
func WithParent(ctx context.Context, p Parent) context.Context {
	parents, _ := ctx.Value(parentKey{}).([]Parent)
	return context.WithValue(ctx, parentKey{}, append(slices.Clip(parents), p))
}

// swapFor is Swap for the request of ctx.
func (db *DB) swapFor(ctx context.Context, t Table, key string, expected int64, content *Content) (revision int64, ok bool, err error) {
	parents, _ := ctx.Value(parentKey{}).([]Parent)
	if expected != 0 {
		parents = nil
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	for _, parent := range parents {
		entry, _ := db.entries.Get(&Entry{Key: parent.Key})
		if err := parent.Refuse(entry, key); err != nil {
			return 0, false, err
		}
	}
	revision, ok = db.swap(t, key, expected, content)
	return revision, ok, nil
}
