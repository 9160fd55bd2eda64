package controllers

import (
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// Deletion reports whether a stored object is being deleted, and if so, whether it is held until these
// controllers or the server have removed other objects.
func Deletion(entry *store.Entry) (deleting, held bool, err error) {
	n, err := nodeOf(*entry)
	if err != nil || !n.deleting {
		return false, false, err
	}
	return true, n.awaits(orphan) || n.awaits(foreground) || n.kind == namespaceKind || n.kind == crd.DefinitionKind.GroupKind(), nil
}
