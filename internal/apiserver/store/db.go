// Package store stands where etcd does. A DB holds encoded objects with their
// revisions and recent history, and Storage puts upstream's storage.Interface on it.
package store

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"

	"k8s.io/utils/third_party/forked/golang/btree"

	"github.com/admitsim/admitsim/internal/memo"
)

// Table is the key prefix of one resource, such as /pods or /example.com/apps.
type Table string

// Key returns the key of an object in the table.
func (t Table) Key(namespace, name string) string { return t.Prefix(namespace) + name }

// Prefix returns what the keys in a namespace start with, or with none, all keys.
func (t Table) Prefix(namespace string) string {
	if namespace == "" {
		return string(t) + "/"
	}
	return string(t) + "/" + namespace + "/"
}

// Content is an encoded object. It never changes, so databases share it, and with
// it whatever was derived from it.
type Content struct {
	// Data returns the bytes. Callers do not modify them.
	Data func() []byte
	// Derived holds the decoded and compiled forms.
	Derived memo.Slots
}

// Bytes returns data as Content.
func Bytes(data []byte) *Content { return &Content{Data: func() []byte { return data }} }

// Lazy returns Content that is encoded when it is first read.
func Lazy(encode func() []byte) *Content { return &Content{Data: sync.OnceValue(encode)} }

// Entry is one revision of an object.
type Entry struct {
	Key      string
	Revision int64
	*Content
}

// Any is the revision to expect when a write is unconditional.
const Any = -1

// DB is the state of one cluster. It is safe for concurrent use.
type DB struct {
	// Local holds state that follows the DB's objects and that a fork does not inherit.
	Local memo.Slots

	mu       sync.RWMutex
	revision int64
	entries  *btree.BTree[*Entry]
	// derived is replaced for a table at each write to it.
	derived map[Table]*memo.Slots
	// born is the revision that the DB started at, and so where its history starts.
	born      int64
	histories map[Table]*history
	expiries  map[string]*time.Timer
	closed    bool
	// changes are kept for Changes, once it has been called.
	changes  []Entry
	followed bool
}

// New returns an empty DB.
func New() *DB {
	const degree = 16
	byKey := func(a, b *Entry) bool { return a.Key < b.Key }
	return &DB{revision: 1, born: 1, entries: btree.New(degree, byKey), derived: map[Table]*memo.Slots{}}
}

// Fork returns a DB that starts with db's objects, in a time that does not depend
// on their number. Neither sees the other's later writes.
func (db *DB) Fork() *DB {
	db.mu.Lock() // Clone marks the original's nodes as shared
	defer db.mu.Unlock()
	return &DB{revision: db.revision, born: db.revision, entries: db.entries.Clone(), derived: maps.Clone(db.derived)}
}

// Close ends every watch, and every expiry that is pending.
func (db *DB) Close() {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.closed = true
	for _, h := range db.histories {
		h.endWatches()
	}
	for _, timer := range db.expiries {
		timer.Stop()
	}
}

// Revision returns the revision of the last write.
func (db *DB) Revision() int64 {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.revision
}

// Get returns the entry at key, or nil.
func (db *DB) Get(key string) *Entry {
	db.mu.RLock()
	defer db.mu.RUnlock()
	entry, _ := db.entries.Get(&Entry{Key: key})
	return entry
}

// List returns the entries whose keys start with prefix, in the order of their keys.
func (db *DB) List(prefix string) []*Entry {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.list(span{prefix: prefix})
}

// Has reports whether any key starts with prefix.
func (db *DB) Has(prefix string) (found bool) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	db.entries.AscendGreaterOrEqual(&Entry{Key: prefix}, func(first *Entry) bool {
		found = strings.HasPrefix(first.Key, prefix)
		return false
	})
	return found
}

// span is a set of keys: one key, or those that have a prefix and are not before from.
type span struct {
	prefix, from string
	exact        bool
}

func (s span) contains(key string) bool {
	if s.exact {
		return key == s.prefix
	}
	return strings.HasPrefix(key, s.prefix) && key >= s.from
}

func (db *DB) list(s span) []*Entry {
	var entries []*Entry
	db.entries.AscendGreaterOrEqual(&Entry{Key: max(s.prefix, s.from)}, func(entry *Entry) bool {
		if !s.contains(entry.Key) {
			return false
		}
		entries = append(entries, entry)
		return true
	})
	return entries
}

// Swap puts content at key, or with nil deletes it, if the key is at the expected
// revision; that of an absent key is 0. It returns the revision of the write.
func (db *DB) Swap(t Table, key string, expected int64, content *Content) (revision int64, ok bool) {
	db.mu.Lock()
	defer db.mu.Unlock()
	return db.swap(t, key, expected, content)
}

// swap needs the write lock.
func (db *DB) swap(t Table, key string, expected int64, content *Content) (revision int64, ok bool) {
	previous, exists := db.entries.Get(&Entry{Key: key})
	var current int64
	if exists {
		current = previous.Revision
	}
	if expected != Any && expected != current || content == nil && !exists {
		return 0, false
	}
	db.revision++
	change := event{key: key, revision: db.revision, before: previous}
	if exists && previous.Revision > db.born { // an older one is the original's too, and may not be encoded yet
		change.weight = len(previous.Data())
	}
	if content == nil {
		db.entries.Delete(previous)
	} else {
		change.after = &Entry{Key: key, Revision: db.revision, Content: content}
		db.entries.ReplaceOrInsert(change.after)
	}
	if timer, ok := db.expiries[key]; ok {
		timer.Stop()
		delete(db.expiries, key)
	}
	db.derived[t] = &memo.Slots{}
	db.history(t).add(change)
	if db.followed {
		db.changes = append(db.changes, Entry{Key: key, Revision: db.revision, Content: content})
	}
	return db.revision, true
}

// expire deletes a revision of an object after ttl, unless it was replaced by then.
func (db *DB) expire(t Table, key string, revision int64, ttl time.Duration) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if entry, ok := db.entries.Get(&Entry{Key: key}); db.closed || !ok || entry.Revision != revision {
		return
	}
	if db.expiries == nil {
		db.expiries = map[string]*time.Timer{}
	}
	db.expiries[key] = time.AfterFunc(ttl, func() { db.Swap(t, key, revision, nil) })
}

type dbKey struct{}

// WithDB returns a context whose storage calls go to db.
func WithDB(ctx context.Context, db *DB) context.Context {
	return context.WithValue(ctx, dbKey{}, db)
}

// From returns the DB of a context that WithDB made.
func From(ctx context.Context) *DB { return ctx.Value(dbKey{}).(*DB) }
