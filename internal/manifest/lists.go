package manifest

import (
	"cmp"
	"slices"
)

// This file keeps what a client that validates needs to know of a v1 List, whose items are read as documents.

// List returns where the v1 List starts that d is an item of.
func (d *Document) List() (_ Position, isItem bool) {
	if !d.section.isV1List {
		return Position{}, false
	}
	return d.section.content, true
}

// NullLists returns the v1 Lists whose items are null, in the file or stream that d was read from.
func (d *Document) NullLists() []Position {
	read := cmp.Or(d.section.stream, d.section.file)
	read.listsMu.Lock()
	defer read.listsMu.Unlock()
	return slices.SortedFunc(slices.Values(read.nullLists), func(a, b Position) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
}

func (s *section) noteList(list any) {
	items, present := field(list, "items")
	if s.isV1List = stringField(list, "kind") == "List" && stringField(list, "apiVersion") == "v1"; s.isV1List && present && items == nil {
		read := cmp.Or(s.stream, s.file)
		read.listsMu.Lock()
		defer read.listsMu.Unlock()
		read.nullLists = append(read.nullLists, s.content)
	}
}
