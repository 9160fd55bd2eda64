package generate

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

const definitionKind = "CustomResourceDefinition"

// A definition is one CRD.
type definition struct {
	apiextensionsv1.CustomResourceDefinition
	// doc is the CRD, and written is the same or else the XRD that it is made of.
	doc, written pipeline.Document
	// claimKind is that of an XRD's claims, if it offers them.
	claimKind string
}

// readDefinitions returns the CRDs, and their rules as coverage counts them.
func readDefinitions(srcs []pipeline.Source) ([]*definition, []coverage.Rule, error) {
	var (
		definitions []*definition
		sources     []pipeline.Source
		errs        []error
	)
	for _, src := range srcs {
		docs, err := src.Documents()
		errs = append(errs, err)
		for _, doc := range docs {
			kind := schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind).GroupKind()
			if kind != apiextensionsv1.Kind(definitionKind) && kind != xrd.Kind {
				continue
			}
			// A claim has the rules of its composite resource, which comes first.
			crds, err := pipeline.Source(xrd.Expanded(source.Source(doc.Source))).Documents()
			if errs, sources = append(errs, err), append(sources, doc.Source); len(crds) > 0 {
				claimKind, _, _ := unstructured.NestedString(doc.Object().Object, "spec", "claimNames", "kind")
				definitions = append(definitions, &definition{doc: crds[0], written: doc, claimKind: claimKind})
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, nil, err
	}
	if len(sources) == 0 {
		return nil, nil, errors.New("there is no " + definitionKind + " to write cases for")
	}
	var recorder coverage.Recorder
	if _, err := pipeline.New(pipeline.Load(sources...), recorder.Option()); err != nil {
		return nil, nil, err
	}
	for _, d := range definitions {
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(d.doc.Object().Object, &d.CustomResourceDefinition); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", d.doc.Position, err)
		}
	}
	return definitions, recorder.Report().Rules, nil
}

// hasWebhook reports whether the CRD has a conversion webhook. The suite loads it without
// that, since nothing would serve it and no rule depends on it.
func (d *definition) hasWebhook() bool {
	return d.Spec.Conversion != nil && d.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
}

// withoutWebhook returns the CRD as the suite loads it.
func (d *definition) withoutWebhook() map[string]any {
	obj := d.doc.Object().Object
	if d.hasWebhook() {
		unstructured.RemoveNestedField(obj, "spec", "conversion")
	}
	return obj
}

func versionsOf(definitions []*definition) (versions []*version, err error) {
	for _, d := range definitions {
		server, err := pipeline.New(pipeline.Load(sourceOf(d.withoutWebhook())))
		if err != nil {
			return nil, err
		}
		for i, v := range d.Spec.Versions {
			if v.Served {
				versions = append(versions, &version{
					CustomResourceDefinitionVersion: v, crd: d, server: server, schemaPath: shape.RootPath(i).String(), rules: map[string]coverage.Rule{},
				})
			}
		}
	}
	return versions, nil
}

// loadEntry returns the source by which a suite in a folder loads the CRD. A CRD that is in
// no file is written in place.
func (d *definition) loadEntry(folder string) any {
	file := d.written.Position.File
	neighbours, err := pipeline.Files(file).Documents()
	isSame := func(doc pipeline.Document) bool {
		return doc.Name == d.written.Name && reflect.DeepEqual(doc.Object(), d.written.Object())
	}
	from, fromErr := filepath.Abs(folder)
	to, toErr := filepath.Abs(file)
	path, relErr := filepath.Rel(from, to)
	if cmp.Or(err, fromErr, toErr, relErr) != nil || !slices.ContainsFunc(neighbours, isSame) {
		return d.withoutWebhook()
	}
	entry := mapping{{"base", filepath.ToSlash(path)}}
	if len(neighbours) > 1 {
		entry = append(entry, pair{"only", mapping{{"kind", d.written.Kind}, {"name", d.written.Name}}})
	}
	if d.hasWebhook() {
		entry = append(entry, pair{"patch", mapping{{"spec", mapping{{"conversion", nil}}}}})
	}
	if len(entry) == 1 {
		return entry[0].value
	}
	return entry
}
