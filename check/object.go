package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// An object is a document, with the namespace that it goes to if its kind has namespaces.
type object struct {
	pipeline.Document
	doc       *manifest.Document
	kind      schema.GroupVersionKind
	namespace string
	// exported is set for an old object that a server returned.
	exported bool
	built    fluxBuild
}

var (
	claimKind     = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	jobKind       = schema.GroupKind{Group: "batch", Kind: "Job"}
	namespaceKind = schema.GroupKind{Kind: "Namespace"}
	podKind       = schema.GroupKind{Kind: "Pod"}
	secretKind    = schema.GroupKind{Kind: "Secret"}
	serviceKind   = schema.GroupKind{Kind: "Service"}
)

type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

// read returns, beside an error, the objects that could be read. vars are Flux's, if they apply.
func (c *Check) read(vars map[string]string, srcs ...pipeline.Source) ([]*object, error) {
	if len(srcs) == 0 {
		return nil, nil
	}
	docs, err := pipeline.Concat(srcs...).Documents()
	errs := []error{manifest.WithWayOut(err, "if the file is no manifest, leave it out with "+c.named("pipeline.TreeExcept")+
		", or build its overlay with "+c.named("kustomize.Build"))}
	objects := make([]*object, 0, len(docs))
	for _, doc := range docs {
		o := &object{Document: doc, kind: schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)}
		o.doc, _ = source.Source(doc.Source).One(nil) // it holds just this one
		if err := c.buildAsFlux(o, vars); err != nil {
			errs = append(errs, err)
			continue
		}
		if !configKinds[o.kind.GroupKind()].clusterWide {
			o.namespace = cmp.Or(o.Namespace, c.namespace)
		}
		objects = append(objects, o)
	}
	if err = errors.Join(errs...); c.via != "" { // what becomes of them is for the client to say
		err = manifest.WithoutRepeatedKeys(err)
	}
	return objects, err
}

// mentions reports whether an object may have a key, without decoding it.
func (o *object) mentions(key string) bool { return bytes.Contains(o.doc.JSON(), []byte(key)) }

// problem returns an error about the object.
func (o *object) problem(err error) error { return apiserver.Locate(o.doc, err) }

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

// rewritten returns a source that holds obj, with the positions of o.
func (o *object) rewritten(obj *unstructured.Unstructured) pipeline.Source {
	return pipeline.Source(source.Of(o.doc.Rewritten(obj.Object)))
}

// result returns the result for a create, with no verdict yet.
func (o *object) result() Result {
	r := Result{Operation: Create, APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, Position: o.Position}
	if o.Name == "" {
		r.GenerateName = o.Object().GetGenerateName()
	}
	return r
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // it was decoded from JSON
	return data
}
