package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
)

// A Source is manifests and where they came from. Making one never fails: files
// are read, and problems reported, when it is used. A source that holds no object
// is such a problem. The source of a request holds exactly one.
type Source source.Source

// Files reads YAML and JSON files, the manifests directly in folders, and globs in
// which ** stands for any number of folders. A path that leads to no manifest is
// an error. Kustomize's own files in a folder are passed over.
func Files(paths ...string) Source {
	return fromPaths(paths, manifest.FindFiles)
}

// Tree is like [Files], but also reads the folders in folders, unless they are hidden.
func Tree(paths ...string) Source {
	return fromPaths(paths, manifest.FindTree)
}

// FS is like [Files], but reads from fsys.
func FS(fsys fs.FS, patterns ...string) Source {
	return fromPaths(patterns, func(patterns ...string) manifest.Found { return manifest.FindFS(fsys, patterns...) })
}

func fromPaths(paths []string, find func(...string) manifest.Found) Source {
	paths = slices.Clone(paths)
	name := strings.Join(paths, ", ")
	if len(paths) == 0 {
		name = "an empty list of paths"
	}
	return Source(source.OfFiles(name, func() manifest.Found { return find(paths...) }))
}

// YAML is manifests in YAML or JSON. Positions in it have the file name <yaml>.
func YAML(text string) Source { return Source(source.OfText("<yaml>", []byte(text))) }

// Bytes is the content of a file. It is copied, and name is what positions call it.
func Bytes(name string, data []byte) Source { return Source(source.OfText(name, bytes.Clone(data))) }

// Objects is typed or unstructured objects, copied at the time of the call. One with
// no apiVersion and kind must be of a Kubernetes type, or known to [WithScheme].
func Objects[T runtime.Object](objs ...T) Source { return Source(source.OfObjects(objs...)) }

// Edited is a deep copy of base, after edit. It is the row of a typed table: one valid
// object, and what each case changes in it. With a nil edit it is base as it is.
func Edited[T runtime.Object](base T, edit func(T)) Source {
	if value := reflect.ValueOf(base); edit == nil || !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
		return Objects(base)
	}
	copied, ok := base.DeepCopyObject().(T)
	if !ok {
		return Source(source.New("the edited object", func([]*runtime.Scheme) (manifest.Set, error) {
			return manifest.Set{}, fmt.Errorf("the DeepCopyObject of %T returns another type", base)
		}))
	}
	edit(copied)
	return Objects(copied)
}

// Concat is the objects of several sources, in order.
func Concat(srcs ...Source) Source {
	srcs = slices.Clone(srcs)
	names := []string{"an empty list of sources"}
	for i, src := range srcs {
		names = append(names[:i], source.Source(src).Name())
	}
	return Source(source.New(strings.Join(names, ", "), func(schemes []*runtime.Scheme) (all manifest.Set, err error) {
		var errs []error
		for _, src := range srcs {
			set, err := source.Source(src).Read(schemes)
			all.Documents, errs = append(all.Documents, set.Documents...), append(errs, err)
		}
		return all, errors.Join(errs...)
	}))
}

// Stored is, as the old object of an [Update] or an [Apply], the object that is
// stored under the name of the new one.
func Stored() Source { return Source(source.Stored(source.Reference{})) }

// StoredAs is, as an old object, the one that is stored under this name. It serves
// the requests that have no new object to name it.
func StoredAs(apiVersion, kind, namespace, name string) Source {
	return Source(source.Stored(source.Reference{Kind: schema.FromAPIVersionAndKind(apiVersion, kind), Namespace: namespace, Name: name}))
}

// Only returns the objects of s that are of the given kinds, such as
// CustomResourceDefinition.
func (s Source) Only(kinds ...string) Source {
	kinds = slices.Clone(kinds)
	name := fmt.Sprintf("%s (only %s)", source.Source(s).Name(), strings.Join(kinds, ", "))
	return Source(source.Source(s).Map(name, func(doc *manifest.Document) *manifest.Document {
		if !slices.Contains(kinds, doc.Kind) {
			return nil
		}
		return doc
	}))
}

// InNamespace returns s with a namespace in the objects that have none, like kubectl's
// --namespace. The server ignores it in those of a kind that has no namespaces.
func (s Source) InNamespace(namespace string) Source {
	return Source(source.Source(s).Map(source.Source(s).Name(), func(doc *manifest.Document) *manifest.Document {
		return doc.InNamespace(namespace)
	}))
}

// Documents returns the objects of s, in order. Beside an error it returns those
// that could be read.
func (s Source) Documents() ([]Document, error) {
	set, err := source.Source(s).Read(nil)
	docs := make([]Document, len(set.Documents))
	for i, doc := range set.Documents {
		docs[i] = Document{
			APIVersion: doc.APIVersion, Kind: doc.Kind, Namespace: doc.Namespace, Name: doc.Name,
			Position: Position(doc.Position()), Source: Source(source.Of(doc)), doc: doc,
		}
	}
	return docs, err
}

// A Document is one object of a [Source].
type Document struct {
	APIVersion, Kind, Namespace, Name string
	// Position is where the object starts.
	Position Position
	// Source holds this object alone, with its positions.
	Source Source

	doc *manifest.Document
}

// Object returns a copy of the object as it is written.
func (d Document) Object() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: d.doc.Object()}
}

// Locate returns where a field such as spec.ports[0].name is written, or else the
// nearest field above it that is.
func (d Document) Locate(field string) Position {
	path, _ := fieldref.Resolve(field, d.doc.Object())
	position, _ := d.doc.Locate(path)
	return Position(position)
}

// A Position is a place in a file. Lines and columns count from 1, and are 0 where
// they are not known, as for a Go object.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns file:line:column, without the parts that are not known.
func (p Position) String() string { return manifest.Position(p).String() }
