// Package source is what a pipeline.Source holds. The two have the same underlying
// type, so the project's other packages can get at a source's documents, and make
// a source of their own documents.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/admitsim/admitsim/internal/manifest"
)

// Source is manifests that can be read, or a reference to a stored object.
type Source struct {
	name    string
	read    func([]*runtime.Scheme) (manifest.Set, error)
	text    func() (name string, data []byte, err error) // nil unless it is files or bytes, as they are
	stored  *Reference
	created bool
	goType  reflect.Type // nil unless it is one Go value
}

// Reference names a stored object. An empty one means the request's namesake.
type Reference struct {
	Kind            schema.GroupVersionKind
	Namespace, Name string
}

// New returns a source that messages call name.
func New(name string, read func([]*runtime.Scheme) (manifest.Set, error)) Source {
	return Source{name: name, read: read}
}

// OfFiles returns a source that looks for its files each time it is used.
func OfFiles(name string, find func() manifest.Found) Source {
	return Source{
		name: name,
		read: func([]*runtime.Scheme) (manifest.Set, error) { return find().Read() },
		text: func() (string, []byte, error) { return find().Only() },
	}
}

// OfText returns a source of the content of a file, which is parsed once.
func OfText(name string, data []byte) Source {
	parse := sync.OnceValues(func() ([]*manifest.Document, error) { return manifest.Parse(name, data) })
	return Source{
		name: name,
		read: func([]*runtime.Scheme) (manifest.Set, error) {
			docs, err := parse()
			return manifest.Set{Documents: docs}, err
		},
		text: func() (string, []byte, error) { return name, data, nil },
	}
}

// Text returns the name and the content of a source that is one file, without parsing it.
func (s Source) Text() (name string, data []byte, err error) {
	if s.text == nil {
		return "", nil, fmt.Errorf("%s is not one file as it is written", cmp.Or(s.name, "the Source"))
	}
	return s.text()
}

// Map returns a source of what change makes of each document. Nil leaves one out.
func (s Source) Map(name string, change func(*manifest.Document) *manifest.Document) Source {
	s, created := s.Plain()
	return Source{name: name, created: created, goType: s.goType, read: func(schemes []*runtime.Scheme) (manifest.Set, error) {
		set, err := s.Read(schemes)
		var mapped manifest.Set
		for _, doc := range set.Documents {
			if doc = change(doc); doc != nil {
				mapped.Documents = append(mapped.Documents, doc)
			}
		}
		return mapped, err
	}}
}

// Of returns a source of documents that are at hand.
func Of(docs ...*manifest.Document) Source {
	name := "the source"
	if len(docs) == 1 {
		name = docs[0].Position().String()
	}
	return New(name, func([]*runtime.Scheme) (manifest.Set, error) { return manifest.Set{Documents: docs}, nil })
}

// OfObjects returns a source of Go values, which it copies.
func OfObjects[T runtime.Object](objs ...T) Source {
	copies := make([]object, len(objs))
	for i, obj := range objs {
		copies[i] = copyOf(obj)
	}
	s := New("the list of objects", func(schemes []*runtime.Scheme) (manifest.Set, error) {
		var (
			set  manifest.Set
			errs []error
		)
		for _, obj := range copies {
			if doc, err := obj.document(schemes); err != nil {
				errs = append(errs, err)
			} else {
				set.Documents = append(set.Documents, doc)
			}
		}
		return set, errors.Join(errs...)
	})
	if len(copies) == 1 {
		s.goType = copies[0].goType
	}
	return s
}

// GoType returns nil unless the source is one Go value.
func (s Source) GoType() reflect.Type { return s.goType }

// Stored returns a source that refers to a stored object.
func Stored(ref Reference) Source { return Source{stored: &ref} }

// Created returns s, marked as objects that are to be created before a request.
func (s Source) Created() Source {
	s.created = true
	return s
}

// Plain returns s without that mark, so that it can be read, and whether it had it.
func (s Source) Plain() (plain Source, created bool) {
	created, s.created = s.created, false
	return s, created
}

// Name is what messages call the source.
func (s Source) Name() string { return s.name }

// Reference returns nil unless the source refers to a stored object.
func (s Source) Reference() *Reference { return s.stored }

// ErrNoObjects ends the error for an empty source.
var ErrNoObjects = errors.New("holds no object")

// Read returns what could be read beside the errors. Finding no object is one.
func (s Source) Read(schemes []*runtime.Scheme) (manifest.Set, error) {
	switch {
	case s.stored != nil:
		return manifest.Set{}, errors.New("a stored object can only be the old object of a request")
	case s.created:
		return manifest.Set{}, errors.New("a Created source can only be the old object of a request, or be given to Given or Seed")
	case s.read == nil:
		return manifest.Set{}, errors.New("the Source is the zero value")
	}
	set, err := s.read(schemes)
	if err == nil && len(set.Documents) == 0 {
		err = fmt.Errorf("%s %w", s.name, ErrNoObjects)
	}
	return set, err
}

// One returns the only document of a source.
func (s Source) One(schemes []*runtime.Scheme) (*manifest.Document, error) {
	set, err := s.Read(schemes)
	if err != nil {
		return nil, err
	}
	if len(set.Documents) > 1 {
		return nil, fmt.Errorf("%s holds %d objects where one is wanted, the second at %s; choose with Source.Only or Source.Documents",
			s.name, len(set.Documents), set.Documents[1].Position())
	}
	return set.Documents[0], nil
}

// object is a copy of a Go object, whose kind may still have to be looked up.
type object struct {
	goType reflect.Type
	fields map[string]any
	err    error
}

// copyOf copies obj as a client would send it.
func copyOf(obj runtime.Object) object {
	o := object{goType: reflect.TypeOf(obj)}
	if value := reflect.ValueOf(obj); !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
		o.err = errors.New("the object is nil")
		return o
	}
	var data []byte
	if data, o.err = json.Marshal(obj); o.err == nil {
		o.err = json.Unmarshal(data, &o.fields)
	}
	return o
}

// document fills in the object's kind, from the schemes or from Kubernetes' own types.
func (o object) document(schemes []*runtime.Scheme) (*manifest.Document, error) {
	if o.err != nil {
		return nil, fmt.Errorf("%v: %w", o.goType, o.err)
	}
	u := unstructured.Unstructured{Object: maps.Clone(o.fields)}
	if u.GetKind() == "" || u.GetAPIVersion() == "" {
		kind, err := o.kind(schemes)
		if err != nil {
			return nil, err
		}
		u.SetGroupVersionKind(kind)
	}
	return manifest.FromValue(o.goType.String(), u.Object)
}

func (o object) kind(schemes []*runtime.Scheme) (schema.GroupVersionKind, error) {
	if o.goType == reflect.TypeFor[*apiextensionsv1.CustomResourceDefinition]() {
		return apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"), nil
	}
	for _, scheme := range append(slices.Clone(schemes), clientgoscheme.Scheme) {
		if o.goType.Kind() != reflect.Pointer {
			break
		}
		switch kinds, _, err := scheme.ObjectKinds(reflect.New(o.goType.Elem()).Interface().(runtime.Object)); {
		case err != nil:
		case len(kinds) > 1:
			return schema.GroupVersionKind{}, fmt.Errorf("%v is registered as %v; set its apiVersion and kind to say which", o.goType, kinds)
		default:
			return kinds[0], nil
		}
	}
	return schema.GroupVersionKind{}, fmt.Errorf("%v has no apiVersion and kind; set them, or register its type with pipeline.WithScheme", o.goType)
}
