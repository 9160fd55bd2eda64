package store

// Changes returns the writes since the last call, in order, and the revision that
// they lead to. That of a delete has no Content. The first call returns every object,
// and makes the DB keep its writes from then on. There can be only one caller.
func (db *DB) Changes() ([]Entry, int64) {
	db.mu.Lock()
	defer db.mu.Unlock()
	changes := db.changes
	if !db.followed {
		for _, entry := range db.list(span{}) {
			changes = append(changes, *entry)
		}
	}
	db.followed, db.changes = true, nil
	return changes, db.revision
}
