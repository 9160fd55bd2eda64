package check

import (
	"cmp"
	"encoding/json"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/pipeline"
)

// An object is a document, with the namespace that it goes to if its kind has namespaces.
type object struct {
	pipeline.Document
	kind      schema.GroupVersionKind
	namespace string
}

type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

func (c *checker) objects(docs []pipeline.Document) []*object {
	objects := make([]*object, len(docs))
	for i, doc := range docs {
		o := &object{Document: doc, kind: schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)}
		if !configKinds[o.kind.GroupKind()].clusterWide {
			o.namespace = cmp.Or(doc.Namespace, c.Namespace)
		}
		objects[i] = o
	}
	return objects
}

func (o *object) identity() identity { return identity{o.kind.GroupKind(), o.namespace, o.Name} }

func (o *object) equal(other *object) bool {
	mine, theirs := o.Object(), other.Object()
	mine.SetNamespace("")
	theirs.SetNamespace("")
	return reflect.DeepEqual(mine, theirs)
}

func (o *object) source() pipeline.Source {
	if o.namespace == "" || o.namespace == metav1.NamespaceDefault {
		return o.Source
	}
	return o.Source.InNamespace(o.namespace)
}

// rewritten returns a source that stands in for the object. Its positions have the
// file name standIn, and no use beyond that.
func (o *object) rewritten(obj map[string]any) pipeline.Source {
	return pipeline.Bytes(o.standIn(), encode(obj))
}

func (o *object) standIn() string { return "<" + o.Position.String() + ">" }

// place returns where the user wrote a field that the pipeline saw at p.
func (o *object) place(p pipeline.Position, field string) pipeline.Position {
	if p.File == o.standIn() || p.File == patchFile || p.File == "" {
		return o.Locate(field)
	}
	return p
}

func encode(obj map[string]any) []byte {
	data, _ := json.Marshal(obj) // it was decoded from JSON
	return data
}
