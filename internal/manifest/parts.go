package manifest

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// ObjectsAt returns the object, or the items of the List, that is written at p in a fragment. They
// keep their positions. value is what the fragment's Object has at p, which spares decoding it again.
func (d *Document) ObjectsAt(p fieldref.Path, value any) ([]*Document, error) {
	var b batch
	d.section.collect(&b, value, slices.Concat(d.path, p))
	return b.documents, errors.Join(b.errs...)
}

// FragmentAt is like ObjectsAt, for a value of any shape.
func (d *Document) FragmentAt(p fieldref.Path, value any) (*Document, error) {
	return d.section.document(value, slices.Concat(d.path, p))
}

// Patched returns the object that a patch made of d, given as JSON. A field is located in the patch if
// it is written there, and else in d.
func (d *Document) Patched(patch *Document, result []byte) (*Document, error) {
	doc, err := FromJSON(patch.Position().String(), result)
	if err != nil {
		return nil, err
	}
	doc.section, doc.path = d.section, d.path
	doc.patched = &patched{base: d, patch: patch, before: sync.OnceValue(d.Object), after: sync.OnceValue(doc.Object)}
	return doc, nil
}

// LineAt returns the line of a position from Locate, which may be in the file of a patch, as
// PrintableLines has it.
func (d *Document) LineAt(pos Position) string {
	if d.patched != nil && pos.File != d.section.file.name {
		d = d.patched.patch
	} else if d.locate != nil && pos.File != d.section.file.name {
		return "" // of the files that it was built from, only the base is at hand
	}
	if lines := d.PrintableLines(); pos.Line >= 1 && pos.Line <= len(lines) {
		return lines[pos.Line-1]
	}
	return ""
}

type patched struct {
	base, patch   *Document
	before, after func() map[string]any
}

func (d *patched) locate(p fieldref.Path) (Position, bool) {
	inPatch, exact := d.patch.Locate(p)
	before, _ := p.Get(d.before())
	after, _ := p.Get(d.after())
	// A JSON patch names no field as a key, and may have moved what the base has at p.
	if exact || !reflect.DeepEqual(before, after) {
		return inPatch, exact
	}
	return d.base.Locate(p)
}
