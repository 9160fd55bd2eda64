package manifest

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A Document is one object and the place where it is written. It is immutable and safe for
// concurrent use.
type Document struct {
	// A field that the object lacks, or that is not a string, is empty.
	APIVersion, Kind, Namespace, Name string

	json    []byte
	section *section
	path    fieldref.Path // leads from the section's root to an item of a List
	patch   *Document     // set if json is not what the section says, but that with this patch
	// locate is set if json was made from several documents.
	locate func(fieldref.Path) (Position, bool)
}

// JSON returns what kubectl would send. The caller must not modify it.
func (d *Document) JSON() []byte { return d.json }

// Object returns a fresh copy of the object, with integers as int64. It is nil for a fragment that
// is not a mapping.
func (d *Document) Object() map[string]any {
	var object map[string]any
	if err := json.Unmarshal(d.json, &object); err != nil {
		return nil
	}
	return object
}

// InNamespace returns d with a namespace, unless it has one. Its positions stay.
func (d *Document) InNamespace(namespace string) *Document {
	if d.Namespace != "" {
		return d
	}
	object := d.Object()
	metadata, ok := object["metadata"].(map[string]any)
	if written := metadata["namespace"]; !ok || written != nil && written != "" {
		return d // for the server to refuse
	}
	metadata["namespace"] = namespace
	return d.Rewritten(object)
}

// Position returns where the document's content starts.
func (d *Document) Position() Position {
	pos, _ := d.Locate(nil)
	return pos
}

// Locate returns the position of the key or list item of the deepest part of p that is written in
// the document, and whether that is all of p. What comes from an alias is found at its anchor.
func (d *Document) Locate(p fieldref.Path) (pos Position, exact bool) {
	if d.locate != nil {
		return d.locate(p)
	}
	return d.section.locate(slices.Concat(d.path, p))
}

// Extent returns the lines from the key at p to the end of its value, or zeros if p is not written
// in the document.
func (d *Document) Extent(p fieldref.Path) (first, last int) {
	found, exact := d.section.find(slices.Concat(d.path, p))
	if !exact {
		return 0, 0
	}
	return found.line, found.lastLine
}

// Line returns line n of the document's file without its line break, or "" if there is none.
func (d *Document) Line(n int) string { return d.section.file.line(n) }

// Text returns the whole file as UTF-8, with "\n" for every line break and no byte order marks.
func (d *Document) Text() string { return d.section.file.text }
