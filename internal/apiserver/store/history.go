package store

import (
	"maps"
	"slices"
	"sort"
	"strings"
)

// A table's history is cut at whichever of these comes first.
const (
	historyEvents = 10_000
	historyBytes  = 64 << 20
)

// event is one write. before is nil for a create, and after for a delete.
type event struct {
	key           string
	revision      int64
	before, after *Entry
	// weight is the size of what only the history still holds.
	weight int
}

// history is the recent writes to one table. Every watcher reads it at its own
// pace, so a writer never waits. The DB's lock guards it.
type history struct {
	events []event
	bytes  int
	// compacted is the oldest revision that the events can be undone to.
	compacted int64
	// changed is closed at the next write or end.
	changed chan struct{}
	// epoch counts the times that the watches were ended.
	epoch int
}

// history needs the write lock.
func (db *DB) history(t Table) *history {
	h := db.histories[t]
	if h == nil {
		if db.histories == nil {
			db.histories = map[Table]*history{}
		}
		h = &history{compacted: db.born}
		db.histories[t] = h
	}
	return h
}

func (h *history) add(e event) {
	e.before, e.after = bare(e.before), bare(e.after)
	h.events = append(h.events, e)
	h.bytes += e.weight
	for len(h.events) > historyEvents || h.bytes > historyBytes {
		h.bytes -= h.events[0].weight
		h.compacted = h.events[0].revision
		h.events[0], h.events = event{}, h.events[1:] // or the array would keep the objects
	}
	h.wake()
}

// bare returns an entry's bytes without what is compiled from them, which can be a
// hundred times their size and would escape the history's bound.
func bare(entry *Entry) *Entry {
	if entry == nil {
		return nil
	}
	return &Entry{Key: entry.Key, Revision: entry.Revision, Content: &Content{Data: entry.Data}}
}

func (h *history) wake() {
	if h.changed != nil {
		close(h.changed)
		h.changed = nil
	}
}

func (h *history) endWatches() {
	h.epoch++
	h.wake()
}

func (h *history) since(revision int64) []event {
	return h.events[sort.Search(len(h.events), func(i int) bool { return h.events[i].revision > revision }):]
}

// EndWatches ends the watches of a table, once they have sent what was written.
func (db *DB) EndWatches(t Table) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.history(t).endWatches()
}

// Forget is EndWatches for a table that is gone. Its history is freed with the last of them.
func (db *DB) Forget(t Table) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.history(t).endWatches()
	db.histories[t] = &history{compacted: db.revision}
}

// snapshot is the entries of a span as they were at a revision.
type snapshot struct {
	entries  []*Entry
	revision int64
}

// at returns the snapshot at a revision that is not in the future, or with 0 the
// current one. It reports false if the history no longer reaches back so far.
func (db *DB) at(t Table, s span, revision int64) (snapshot, bool) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	if revision == 0 {
		return snapshot{db.list(s), db.revision}, true
	}
	h := db.histories[t]
	if h == nil {
		h = &history{compacted: db.born}
	}
	if revision < h.compacted {
		return snapshot{}, false
	}
	entries, undone := db.list(s), h.since(revision)
	if len(undone) == 0 {
		return snapshot{entries, revision}, true
	}
	byKey := make(map[string]*Entry, len(entries))
	for _, entry := range entries {
		byKey[entry.Key] = entry
	}
	for _, e := range slices.Backward(undone) {
		if delete(byKey, e.key); e.before != nil && s.contains(e.key) {
			byKey[e.key] = e.before
		}
	}
	entries = slices.SortedFunc(maps.Values(byKey), func(a, b *Entry) int { return strings.Compare(a.Key, b.Key) })
	return snapshot{entries, revision}, true
}
