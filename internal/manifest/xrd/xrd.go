// Package xrd turns Crossplane's CompositeResourceDefinitions into the CRDs that Crossplane 2.5
// makes of them. It is held to recordings of Crossplane's own code, which would raise the
// versions of all who import us; conformance/peers/xcrd makes those.
package xrd

import (
	_ "embed"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
)

// Kind and Resource are those of an XRD.
var (
	Kind     = schema.GroupKind{Group: "apiextensions.crossplane.io", Kind: "CompositeResourceDefinition"}
	Resource = schema.GroupResource{Group: Kind.Group, Resource: "compositeresourcedefinitions"}
)

// Is reports whether a document is an XRD, of whichever version.
func Is(doc *manifest.Document) bool {
	return doc.Kind == Kind.Kind && schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind).Group == Kind.Group
}

// Expand returns docs with the [CRDs] of each XRD in its place.
func Expand(docs []*manifest.Document) (expanded []*manifest.Document) {
	for _, doc := range docs {
		if Is(doc) {
			expanded = append(expanded, CRDs(doc)...)
		} else {
			expanded = append(expanded, doc)
		}
	}
	return expanded
}

// Expanded returns a source of what [Expand] makes of the documents of src.
func Expanded(src source.Source) source.Source {
	return source.New(src.Name(), func(schemes []*runtime.Scheme) (manifest.Set, error) {
		set, err := src.Read(schemes)
		set.Documents = Expand(set.Documents)
		return set, err
	})
}

// CRDs is [Derive] for a document. Each field of a CRD is located where the XRD has it.
func CRDs(doc *manifest.Document) (crds []*manifest.Document) {
	for i, object := range Derive(doc.Object()) {
		crd := doc.Rewritten(object).WrittenIn(nil, func(p fieldref.Path) (manifest.Position, bool) {
			return doc.Locate(WrittenAt(p, i))
		})
		crd.APIVersion, crd.Kind = apiextensionsv1.SchemeGroupVersion.String(), crdKind
		crds = append(crds, crd)
	}
	return crds
}

// WrittenAt returns the path in an XRD of a path in the nth of its CRDs.
func WrittenAt(p fieldref.Path, nth int) fieldref.Path {
	spec := fieldref.Path{}.Child("spec")
	switch isClaim := nth > 0; {
	case isClaim && p.HasPrefix(spec.Child("names")):
		return slices.Concat(spec.Child("claimNames"), p[2:])
	case isClaim && p.String() == "metadata.name":
		return spec.Child("claimNames").Child("plural")
	case p.HasPrefix(fieldref.Path{}.Child("metadata").Child("annotations")):
		return slices.Concat(spec, p)
	case len(p) == 4 && p.HasPrefix(spec.Child("versions")) && p[3].Key == "storage":
		return p[:3].Child("referenceable")
	}
	return p
}

//go:embed standin.yaml
var standInText []byte

// StandIn returns a CRD for XRDs themselves, for a cluster that lacks Crossplane's.
var StandIn = sync.OnceValue(func() *manifest.Document {
	docs, err := manifest.Parse("<Crossplane's CRD for XRDs>", standInText)
	utilruntime.Must(err)
	return docs[0]
})
