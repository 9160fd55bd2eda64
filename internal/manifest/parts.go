package manifest

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	yamlv3 "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/json"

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
	before, after := sync.OnceValue(d.Object), sync.OnceValue(doc.Object)
	doc.patch, doc.locate = patch, func(p fieldref.Path) (Position, bool) {
		if len(p) == 0 {
			return d.Locate(p)
		}
		inPatch, exact := patch.Locate(p)
		was, _ := p.Get(before())
		is, _ := p.Get(after())
		// A JSON patch names no field as a key, and may have moved what the base has at p.
		if exact || !reflect.DeepEqual(was, is) {
			return inPatch, exact
		}
		return d.Locate(p)
	}
	return doc, nil
}

// LineAt returns the line of a position from Locate, which may be in the file of a patch, as
// PrintableLines has it.
func (d *Document) LineAt(pos Position) string {
	if d.patch != nil && pos.File != d.section.file.name {
		d = d.patch
	} else if d.locate != nil && pos.File != d.section.file.name {
		return "" // of the files that it was built from, only the base is at hand
	}
	if lines := d.PrintableLines(); pos.Line >= 1 && pos.Line <= len(lines) {
		return lines[pos.Line-1]
	}
	return ""
}

// WrittenIn returns d as an object that a tool built from several files. locate takes the place
// of [Document.Locate]. Its text is that of base, which may be nil.
func (d *Document) WrittenIn(base *Document, locate func(fieldref.Path) (Position, bool)) *Document {
	built := *d
	if built.locate = locate; base != nil {
		built.section, built.path = base.section, base.path
	}
	return &built
}

// Rewritten returns what a client or the server made of d, given as decoded JSON. Its fields
// are located where d has them.
func (d *Document) Rewritten(object map[string]any) *Document {
	metadata := object["metadata"]
	rewritten := *d
	rewritten.Namespace, rewritten.Name = stringField(metadata, "namespace"), stringField(metadata, "name")
	rewritten.json, _ = json.Marshal(object) // it was JSON a moment ago
	return &rewritten
}

// AsKustomizeReads returns d as YAML 1.2 has it, in which yes, no, on and off are text. It
// returns d itself if that makes no difference, or if kustomize could not write the result.
func (d *Document) AsKustomizeReads() *Document {
	var value any
	if d.section.isJSON || d.locate != nil || d.patch != nil || yamlv3.NewDecoder(d.section.reader()).Decode(&value) != nil {
		return d
	}
	value, _ = d.path.Get(value)
	data, err := json.Marshal(value)
	var object map[string]any
	if err != nil || json.Unmarshal(data, &object) != nil || object == nil {
		return d
	}
	// The reader may have filled these in, as for the item of a list.
	own := d.Object()
	object["apiVersion"], object["kind"] = own["apiVersion"], own["kind"]
	if metadata, ok := object["metadata"].(map[string]any); ok && d.Namespace != "" {
		metadata["namespace"] = d.Namespace
	}
	if reflect.DeepEqual(object, own) {
		return d
	}
	return d.Rewritten(object)
}
