package diff

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

// A definition is one edition of a CRD, defaulted as the server does it.
type definition struct {
	*apiextensionsv1.CustomResourceDefinition
	doc pipeline.Document
	// spec is Spec as JSON. Comparing that, key by key, leaves no field unnoticed.
	spec     mapping
	loaded   *pipeline.Pipeline
	versions map[string]*version
	storage  *version
	// xrd is the name of the XRD that the CRD was derived from, if it was.
	xrd string
}

// A version is one version of a definition.
type version struct {
	*apiextensionsv1.CustomResourceDefinitionVersion
	crd    *definition
	fields mapping
	// at is where the CRD has the version.
	at fieldref.Path
	// foreign are the fields that Crossplane wrote.
	foreign xrd.Fields

	checker  func() *example.Checker
	pipeline func() (*pipeline.Pipeline, error)
	examples func() *example.Finder
}

var specPath = fieldref.Path{}.Child("spec")

func newDefinition(doc pipeline.Document, loaded *pipeline.Pipeline) (*definition, error) {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(doc.Object().Object, crd); err != nil {
		return nil, err
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
	spec := mappingOf(crd.Spec)
	d := &definition{CustomResourceDefinition: crd, doc: doc, spec: spec, loaded: loaded, versions: map[string]*version{}}
	for i, fields := range spec.Mappings("versions") {
		v := &version{CustomResourceDefinitionVersion: &crd.Spec.Versions[i], crd: d, fields: fields, at: versionsPath.At(i)}
		if v.Schema != nil {
			v.foreign = xrd.FieldsOf(v.Schema.OpenAPIV3Schema)
		}
		v.checker, v.pipeline = sync.OnceValue(v.newChecker), sync.OnceValues(v.newPipeline)
		v.examples = sync.OnceValue(func() *example.Finder {
			return example.NewFinder(v.checker(), crd.Spec.Group+"/"+v.Name, crd.Spec.Names.Kind)
		})
		if d.versions[v.Name] = v; v.Storage {
			d.storage = v
		}
	}
	if d.storage == nil {
		return nil, errors.New("no version is marked as the storage version")
	}
	return d, nil
}

func (d *definition) hasWebhook() bool {
	return d.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
}

// storedVersions are those that etcd may hold. Only an exported CRD knows of earlier ones.
func (d *definition) storedVersions() []string {
	if slices.Contains(d.Status.StoredVersions, d.storage.Name) {
		return d.Status.StoredVersions
	}
	return append(slices.Clone(d.Status.StoredVersions), d.storage.Name)
}

// served returns the named version if d exists and serves it.
func (d *definition) served(name string) *version {
	if d == nil || d.versions[name] == nil || !d.versions[name].Served {
		return nil
	}
	return d.versions[name]
}

func (d *definition) locate(path fieldref.Path) pipeline.Position {
	if d == nil {
		return pipeline.Position{}
	}
	if len(path) == 0 {
		return d.doc.Position
	}
	return d.doc.Locate(path.String())
}

func (v *version) root() *shape.Node { return v.checker().Root() }

// mayKeep reports whether an object may have a value at path.
func (v *version) mayKeep(path fieldref.Path) bool {
	return v.root().At(path) != shape.Any || v.root().At(path[:len(path)-1]).IsMap() || somewhere(v.root(), (*shape.Node).KeepsUnknown)
}

func (v *version) hasStatus() bool { return v.Subresources != nil && v.Subresources.Status != nil }

// subresourceFor returns the subresource through which the value at path is written.
func (v *version) subresourceFor(path fieldref.Path) string {
	if v.hasStatus() && len(path) > 0 && path[0].Key == "status" {
		return "status"
	}
	return ""
}

// newPipeline returns a pipeline that serves v. Where a webhook would convert it, v is
// stored as it is instead, so that an answer depends on v's schema alone.
func (v *version) newPipeline() (*pipeline.Pipeline, error) {
	if !v.crd.hasWebhook() {
		return v.crd.loaded, nil
	}
	alone, spec := v.crd.doc.Object(), v.crd.spec.Without("conversion")
	versions := []any{example.With(v.fields, fieldref.Path{}.Child("storage"), true)}
	for _, other := range v.crd.Spec.Versions {
		if other.Name != v.Name { // managedFields may name it
			anyObject := map[string]any{"openAPIV3Schema": map[string]any{"type": "object", xPreserve: true}}
			versions = append(versions, map[string]any{"name": other.Name, "served": false, "storage": false, "schema": anyObject})
		}
	}
	spec["versions"] = versions
	alone.Object["spec"] = map[string]any(spec)
	delete(alone.Object, "status")
	return pipeline.New(pipeline.Load(pipeline.Objects(alone)))
}

func (v *version) newChecker() *example.Checker {
	checker, err := example.NewChecker(v.Schema.OpenAPIV3Schema)
	utilruntime.Must(err) // a pipeline has loaded the CRD
	return checker
}

// roundTrip returns obj as it comes back from storage, pruned and defaulted on the way.
func (v *version) roundTrip(obj map[string]any) (_ map[string]any, err error) {
	way := []*version{v}
	if !v.Storage && !v.crd.hasWebhook() {
		way = []*version{v, v.crd.storage, v}
	}
	for _, stop := range way {
		if obj, err = stop.checker().Settle(obj); err != nil {
			return nil, fmt.Errorf("version %s: %w", stop.Name, err)
		}
	}
	return obj, nil
}

func sourceOf(obj map[string]any) pipeline.Source {
	return pipeline.Objects(&unstructured.Unstructured{Object: obj})
}
