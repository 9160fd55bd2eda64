package snapshotfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"

	"github.com/admitsim/admitsim/internal/manifest"
)

// File is a snapshot whose objects are not yet parsed. It is safe for concurrent use.
type File struct {
	Header
	// Position is that of the header.
	Position manifest.Position
	Objects  []manifest.Outline

	byName map[identity]manifest.Outline
	broken atomic.Pointer[error]
}

type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

// Parse refuses a file that is no snapshot, is cut off, or is of a later format.
func Parse(name string, data []byte) (*File, error) {
	outlines, err := manifest.Outlines(name, data)
	if err != nil {
		return nil, err
	}
	f := &File{Position: manifest.Position{File: name}, byName: map[identity]manifest.Outline{}}
	if len(outlines) == 0 {
		return nil, f.Problem(errors.New("it is empty, and so no snapshot; admitsim snapshot writes one"))
	}
	f.Position = outlines[0].Position
	last := outlines[len(outlines)-1]
	if err := f.readHeader(outlines[0], last); err != nil {
		return nil, err
	}
	f.Objects = outlines[1 : len(outlines)-1]
	var problems []error
	for _, o := range f.Objects {
		problems = append(problems, f.index(o))
	}
	return f, errors.Join(problems...)
}

func (f *File) readHeader(first, last manifest.Outline) error {
	var header struct {
		APIVersion    string `json:"apiVersion"`
		Kind          string `json:"kind"`
		FormatVersion int    `json:"formatVersion"`
		Header
	}
	var unknown []error
	doc, err := first.Document()
	if err == nil {
		if unknown, err = kjson.UnmarshalStrict(doc.JSON(), &header); err != nil {
			err = f.Problem(err)
		}
	}
	group, _, _ := strings.Cut(APIVersion, "/")
	switch {
	case doc != nil && (doc.Kind != Kind || !strings.HasPrefix(doc.APIVersion, group+"/")):
		return f.Problem(fmt.Errorf("it is no snapshot, since it does not start with a %s; admitsim snapshot writes one", Kind))
	case doc != nil && (doc.APIVersion != APIVersion || header.FormatVersion > formatVersion):
		return f.Problem(fmt.Errorf("the snapshot is of a newer format (%s, formatVersion %d) than this admitsim reads (%s, formatVersion %d); upgrade admitsim",
			doc.APIVersion, header.FormatVersion, APIVersion, formatVersion))
	case last.APIVersion != APIVersion || last.Kind != endKind:
		return &manifest.Error{Position: last.Position, Err: fmt.Errorf("the snapshot is cut off, since it does not end with an %s; take it again", endKind)}
	case err != nil:
		return err
	case len(unknown) > 0:
		return f.Problem(errors.Join(unknown...))
	case header.FormatVersion != formatVersion || header.Release == "" || len(header.Served) == 0:
		return f.Problem(fmt.Errorf("a snapshot needs formatVersion: %d, a release and the kinds that are served", formatVersion))
	}
	f.Header = header.Header
	f.sort()
	return nil
}

func (f *File) index(o manifest.Outline) error {
	if o.Kind == "" {
		_, err := o.Document()
		return err
	}
	kind := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind)
	id := identity{kind.GroupKind(), o.Namespace, o.Name}
	earlier, twice := f.byName[id]
	var err error
	switch _, served := f.ResourceOf(kind); {
	case !served:
		err = fmt.Errorf("the snapshot holds a %s %s, which is not among the kinds that it serves", o.APIVersion, o.Kind)
	case o.Name == "":
		err = fmt.Errorf("the %s has no name", o.Kind)
	case twice:
		err = fmt.Errorf("the %s %s is a duplicate of the one at %s", o.Kind, o.Name, earlier.Position)
	default:
		f.byName[id] = o
		return nil
	}
	return &manifest.Error{Position: o.Position, Err: err}
}

// Problem returns an error about the snapshot as a whole.
func (f *File) Problem(err error) error { return &manifest.Error{Position: f.Position, Err: err} }

// Find returns the object of a name, in whichever version the snapshot has it.
func (f *File) Find(kind schema.GroupKind, namespace, name string) (manifest.Outline, bool) {
	o, found := f.byName[identity{kind, namespace, name}]
	return o, found
}

// ShowsControllers reports whether the cluster has an account that only its controller manager would have made.
func (f *File) ShowsControllers() bool {
	return slices.ContainsFunc(f.Objects, func(o manifest.Outline) bool {
		return o.APIVersion == "v1" && o.Kind == "ServiceAccount" && o.Name == "default"
	})
}

// Fail records that an object has turned out to be unreadable. Objects are read deep inside
// upstream's code, which could take the error for a verdict.
func (f *File) Fail(err error) { f.broken.CompareAndSwap(nil, &err) }

// Err returns the first error that Fail was given. No verdict can be trusted after one.
func (f *File) Err() error {
	if err := f.broken.Load(); err != nil {
		return *err
	}
	return nil
}
