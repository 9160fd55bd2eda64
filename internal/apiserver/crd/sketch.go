package crd

import (
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

// A Sketch is what discovery says of a CRD, which is enough to tell whether a request needs it.
type Sketch struct {
	Group, Kind, Plural string
	Versions            []string
}

// sketched marks content that is not to be decoded until a request needs it.
type sketched struct {
	*apiextensionsv1.CustomResourceDefinition
	// outlined is set if it lacks nothing that discovery says.
	outlined bool
}

// Deferred returns an established CRD that is read when a request first needs it. read returns
// it as Exported takes it, and has to make its own failure known.
func Deferred(sketch Sketch, read func() (runtime.Object, error)) *store.Content {
	return later(sketched{sketch.definition(), false}, func() (*store.Content, error) {
		obj, err := read()
		if err != nil {
			return nil, err
		}
		return Exported(obj)
	})
}

// later returns a CRD that is only a sketch until something needs the whole of it.
func later(sketch sketched, whole func() (*store.Content, error)) *store.Content {
	whole = sync.OnceValues(whole)
	content := store.Lazy(func() []byte {
		content, err := whole()
		if err != nil { // whoever needs more than its metadata meets the error
			content = contentOf(sketch.CustomResourceDefinition, unchanged)
		}
		return content.Data()
	})
	memo.Defer(&content.Derived, from(whole, decode))
	memo.Defer(&content.Derived, from(whole, kindIn))
	memo.Preset(&content.Derived, sketch)
	return content
}

func (s Sketch) definition() *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	crd.Name, crd.Spec.Group, crd.Spec.Names = s.Plural+"."+s.Group, s.Group, names{Plural: s.Plural, Kind: s.Kind}
	for _, version := range s.Versions {
		crd.Spec.Versions = append(crd.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{Name: version, Served: true})
	}
	crd.Status.AcceptedNames, crd.Status.Conditions = crd.Spec.Names, []condition{
		{Type: apiextensionsv1.NamesAccepted, Status: yes}, {Type: apiextensionsv1.Established, Status: yes},
	}
	return crd
}

// definitionOf returns a sketch where there is one.
func definitionOf(entry *store.Entry) (Definition, error) {
	d := Definition{Revision: entry.Revision, content: entry.Content}
	sketch, err := memo.Fill(&entry.Derived, func() (sketched, error) { return sketched{}, nil })
	if d.CustomResourceDefinition, d.sketch, d.outlined = sketch.CustomResourceDefinition, sketch != (sketched{}), sketch.outlined; !d.sketch {
		d.CustomResourceDefinition, err = decode(entry.Content)
	}
	return d, err
}

// whole returns the CRD that d may be only a sketch of. If that cannot be read it returns d, whose
// resources then have the error.
func (d *Definition) whole() *Definition {
	if d == nil || !d.sketch {
		return d
	}
	crd, err := decode(d.content)
	if err != nil {
		return d
	}
	return &Definition{CustomResourceDefinition: crd, Revision: d.Revision, content: d.content}
}

// discoverable is whole for a caller that needs only what discovery says.
func (d *Definition) discoverable() *Definition {
	if d.outlined {
		return d
	}
	return d.whole()
}
