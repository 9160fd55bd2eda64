package live

import (
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

type assumed bool

// MarkAssumed marks an object as one that nobody gave. The mark lasts until the object is written.
func MarkAssumed(content *store.Content) *store.Content {
	memo.Preset(&content.Derived, assumed(true))
	return content
}

// IsAssumed reports whether there is an object at a key, with the mark of MarkAssumed.
func IsAssumed(db *store.DB, key string) bool {
	entry := db.Get(key)
	if entry == nil {
		return false
	}
	marked, _ := memo.Fill(&entry.Derived, func() (assumed, error) { return false, nil })
	return bool(marked)
}
