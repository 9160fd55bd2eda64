package deploy

import (
	"errors"
	"fmt"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/kube-openapi/pkg/util/proto"
	"k8s.io/kube-openapi/pkg/util/proto/validation"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// ValidateLists checks the items of each v1 List against the cluster's OpenAPI. A client leaves any other
// object to the server, but it can find no endpoint that would validate a List. It reads no further in that file.
func (d *deployment) ValidateLists(objects []*object.Given) error {
	if d.FieldValidation != "" && d.FieldValidation != metav1.FieldValidationStrict {
		return nil
	}
	models, isBad, firstBad := sync.OnceValues(d.openAPIModels), map[manifest.Position]bool{}, map[string]manifest.Position{}
	stopAt := func(list manifest.Position) {
		if first, has := firstBad[list.File]; !has || list.Line < first.Line {
			firstBad[list.File] = list
		}
		isBad[list] = true
	}
	for _, o := range objects {
		for _, list := range o.Doc.NullLists() {
			if isBad[list] {
				continue
			}
			stopAt(list)
			if err := d.Report(d.refuseNullList(o, pipeline.Position(list))); err != nil {
				return err
			}
		}
		if list, isItem := o.Doc.List(); isItem {
			model, err := modelOf(o.GVK, models)
			if err != nil {
				return fmt.Errorf("reading the cluster's OpenAPI, to validate the List at %s: %w", list, err)
			} else if model == nil {
				continue
			}
			if err := errors.Join(validation.ValidateModel(o.Object().Object, model, o.Kind)...); err != nil {
				d.refused[o] = "the client validates a List itself: " + (&object.Item{Given: o}).Masker().Text(err.Error())
				stopAt(list)
			}
		}
	}
	for _, o := range objects {
		if list, has := firstBad[o.Position.File]; has && o.Position.Line >= list.Line && d.refused[o] == "" {
			d.refused[o] = fmt.Sprintf("the client stops reading the file at the invalid List at %s", list)
		}
	}
	return nil
}

// builtInModels are shared by all checks, since the OpenAPI document takes about a second to make.
var builtInModels sync.Map

func modelOf(kind schema.GroupVersionKind, ofCluster func() (map[schema.GroupVersionKind]proto.Schema, error)) (proto.Schema, error) {
	if model, known := builtInModels.Load(kind); known {
		return model.(proto.Schema), nil
	}
	models, err := ofCluster()
	if models[kind] != nil && upstream.IsBuiltIn(kind.Group) {
		builtInModels.Store(kind, models[kind])
	}
	return models[kind], err
}

// refuseNullList is the outcome for a List that has no object to stand for it, in the file of one that has.
func (d *deployment) refuseNullList(neighbour *object.Given, at pipeline.Position) object.Outcome {
	list := &object.Given{Document: neighbour.Document, Doc: neighbour.Doc}
	list.APIVersion, list.Kind, list.Namespace, list.Name, list.Position = "v1", "List", "", "", at
	return d.Refuse(&object.Item{Given: list}, "the client validates a List itself, and refuses one whose items are null; write items: []")
}

func (c *cluster) openAPIModels() (map[schema.GroupVersionKind]proto.Schema, error) {
	client, err := discovery.NewDiscoveryClientForConfig(c.front.RESTConfig())
	if err != nil {
		return nil, err
	}
	document, err := client.OpenAPISchema()
	if err != nil {
		return nil, err
	}
	models, err := proto.NewOpenAPIData(document)
	if err != nil {
		return nil, err
	}
	byKind := map[schema.GroupVersionKind]proto.Schema{}
	for _, name := range models.ListModels() {
		model := models.LookupModel(name)
		kinds, _ := model.GetExtensions()["x-kubernetes-group-version-kind"].([]any)
		for _, each := range kinds {
			kind, _ := each.(map[any]any)
			byKind[schema.GroupVersionKind{Group: fmt.Sprint(kind["group"]), Version: fmt.Sprint(kind["version"]), Kind: fmt.Sprint(kind["kind"])}] = model
		}
	}
	return byKind, nil
}
