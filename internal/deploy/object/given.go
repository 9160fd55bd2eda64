// Package object has the three forms that an object takes in a check: as it was [Given], as an
// [Item] that meets the cluster, and as the [Outcome] of that.
package object

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace/secret"
	"github.com/admitsim/admitsim/pipeline"
)

// Given is an object of the user's: an input, or one that is loaded or old.
type Given struct {
	pipeline.Document
	Doc *manifest.Document
	GVK schema.GroupVersionKind
	// Home is the namespace that it goes to, if its kind has namespaces.
	Home string
	// Exported is set for an old object that a server returned.
	Exported bool
	// CopyOf is the earlier input that has the same name, or nil.
	CopyOf *Given
	// Amend, if set, adds to an outcome what became of the manifest when its client built it.
	Amend func(*Outcome)
	Origin
	// Borrowed is set for a loaded object, and Spared for an old one, that belongs to another deployment.
	Borrowed, Spared bool
}

// An Origin says which of Flux's Kustomizations applies an object.
type Origin struct {
	// Part is nil unless Kustomizations are followed.
	Part *Part
	// Lacks are the variables in the object that only the cluster has.
	Lacks []string
	// NeedsFlux is set for an object that Flux would decrypt or put variables in, if Flux is not the client.
	NeedsFlux bool
}

// A Part is the settings of one of the runs of a client that a deployment is made of.
type Part struct {
	// Name is that of the release, with its namespace. It is empty for the manifests that lead to the other parts.
	Name           string
	Vars           map[string]string
	Prunes, Forces bool
}

// Identity names an object in a cluster.
type Identity struct {
	Kind            schema.GroupKind
	Namespace, Name string
}

// Identity returns the object's name in the namespace that it goes to.
func (o *Given) Identity() Identity { return Identity{o.GVK.GroupKind(), o.Home, o.Name} }

// Anywhere returns the object's name in no namespace.
func (o *Given) Anywhere() Identity { return Identity{Kind: o.GVK.GroupKind(), Name: o.Name} }

// Is reports whether the object is of a kind.
func (o *Given) Is(kind schema.GroupKind) bool { return o.GVK.GroupKind() == kind }

// Mentions reports whether the object may have a key, without decoding it.
func (o *Given) Mentions(key string) bool { return bytes.Contains(o.Doc.JSON(), []byte(key)) }

// IsExport reports whether a server returned the object. Of its marks, at least one is among these.
func (o *Given) IsExport() bool {
	return (o.Mentions(`"uid"`) || o.Mentions(`"resourceVersion"`) || o.Mentions(`"managedFields"`)) && apiserver.IsExport(o.Object())
}

// Problem returns an error about the object.
func (o *Given) Problem(err error) error { return apiserver.Locate(o.Doc, err) }

// Equal compares two objects as they are written, but for their namespaces.
func (o *Given) Equal(other *Given) bool {
	mine, theirs := o.Object(), other.Object()
	mine.SetNamespace("")
	theirs.SetNamespace("")
	return reflect.DeepEqual(mine, theirs)
}

// AtHome returns a source that holds the object, in the namespace that it goes to.
func (o *Given) AtHome() pipeline.Source {
	if o.Home == "" || o.Home == metav1.NamespaceDefault {
		return o.Source
	}
	return o.Source.InNamespace(o.Home)
}

// Rewritten returns a source that holds obj, with the positions of o.
func (o *Given) Rewritten(obj *unstructured.Unstructured) pipeline.Source {
	return pipeline.Source(source.Of(o.Doc.Rewritten(obj.Object)))
}

// An Item is an object as it meets the cluster.
type Item struct {
	*Given
	// Resource and Types are what discovery and OpenAPI tell of its kind.
	Resource *api.Resource
	Types    func() managedfields.TypeConverter
	// SentTo is the namespace of its requests.
	SentTo string
	// Manifest is what is to be sent, which a client may add to. Current is what is stored, or nil.
	Manifest, Current *unstructured.Unstructured
	// Malformed says that its metadata has a value of the wrong type.
	Malformed bool
}

// Identity is the item's, with no namespace if its kind has none.
func (it *Item) Identity() Identity { return Identity{it.GVK.GroupKind(), it.SentTo, it.Name} }

// Operation is what a write of the item amounts to.
func (it *Item) Operation() Operation {
	if it.Current == nil {
		return Create
	}
	return Update
}

// Masker hides the values of the object, if it is a Secret, and the copies of those of other Secrets.
func (it *Item) Masker(others ...map[string]any) *secret.Masker {
	secrets := slices.Clone(others)
	if it.Is(SecretKind) {
		secrets = append(secrets, it.Object().Object)
		if it.Current != nil {
			secrets = append(secrets, it.Current.Object)
		}
	}
	if secrets == nil {
		return nil
	}
	masker := secret.Of(secrets...)
	masker.CopiesOnly = !it.Is(SecretKind)
	return masker
}

// Encode returns decoded JSON as JSON.
func Encode(value any) []byte {
	data, _ := json.Marshal(value) // it was decoded from JSON
	return data
}

// Text returns the string at a path, or "". What is mistyped is for the server to refuse.
func Text(obj map[string]any, path ...string) string {
	value, _, _ := unstructured.NestedString(obj, path...)
	return value
}

// DropRecords removes from an object what the server writes in it, so that an export can pass for a manifest.
func DropRecords(obj map[string]any) {
	delete(obj, "status")
	for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(obj, "metadata", field)
	}
}

// Become puts what a client made of the manifest in its place.
func (o *Given) Become(doc *manifest.Document) {
	docs, _ := pipeline.Source(source.Of(doc)).Documents() // it is at hand
	o.Doc, o.Document = doc, docs[0]
}
