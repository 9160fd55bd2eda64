package store

import "context"

// Parent is a stored object without which a request must create nothing, as a CRD is to
// its objects. It is checked in the same step as the create, so no write comes between.
type Parent struct {
	Key string
	// Refuse is given the parent's entry, or nil, and the new key. It must not call the DB.
	Refuse func(parent *Entry, key string) error
}

type parentKey struct{}

// WithParent returns a context whose creates depend on p.
func WithParent(ctx context.Context, p Parent) context.Context {
	return context.WithValue(ctx, parentKey{}, p)
}

// swapFor is Swap for the request of ctx.
func (db *DB) swapFor(ctx context.Context, t Table, key string, expected int64, content *Content) (revision int64, ok bool, err error) {
	parent, depends := ctx.Value(parentKey{}).(Parent)
	db.mu.Lock()
	defer db.mu.Unlock()
	if depends && expected == 0 {
		entry, _ := db.entries.Get(&Entry{Key: parent.Key})
		if err := parent.Refuse(entry, key); err != nil {
			return 0, false, err
		}
	}
	revision, ok = db.swap(t, key, expected, content)
	return revision, ok, nil
}
