package crd

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

// outlines are shared by the pipelines that load the same text.
var outlines = memo.NewCache[*apiextensionsv1.CustomResourceDefinition](32 << 20)

// Postponed returns a CRD of which all but the schemas is read at once. accept is called when a request
// needs the rest, and its error is that request's. The result is false for a CRD that cannot wait.
func Postponed(data []byte, accept func() (*store.Content, error)) (*store.Content, bool) {
	outline, err := outlines.Get(memo.KeyOf(data), 0, func() (*apiextensionsv1.CustomResourceDefinition, error) { return outlineOf(data) })
	if err != nil || outline == nil {
		return nil, false
	}
	return later(sketched{outline, true}, accept), true
}

func from[V any](whole func() (*store.Content, error), derive func(*store.Content) (V, error)) func() (V, error) {
	return func() (none V, _ error) {
		content, err := whole()
		if err != nil {
			return none, err
		}
		return derive(content)
	}
}

// outlineOf validates a CRD without its schemas and columns, since no request might find one whose
// names are wrong. It returns nil for what may be an export, whose status counts.
func outlineOf(data []byte) (*apiextensionsv1.CustomResourceDefinition, error) {
	var written struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			apiextensionsv1.CustomResourceDefinitionSpec
			Versions []struct {
				Name         string                                      `json:"name"`
				Served       bool                                        `json:"served"`
				Storage      bool                                        `json:"storage"`
				Subresources *apiextensionsv1.CustomResourceSubresources `json:"subresources"`
			} `json:"versions"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(data, &written); err != nil || written.Metadata.UID != "" {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: written.Metadata, Spec: written.Spec.CustomResourceDefinitionSpec}
	for _, v := range written.Spec.Versions {
		crd.Spec.Versions = append(crd.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{
			Name: v.Name, Served: v.Served, Storage: v.Storage, Subresources: v.Subresources,
			Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object"}},
		})
	}
	scheme.Default(crd)
	internal, err := scheme.ConvertToVersion(crd, runtime.InternalGroupVersioner)
	if err != nil {
		return nil, err
	}
	accepted, err := Accept(request.WithNamespace(context.Background(), ""), internal, unchanged)
	if err != nil {
		return nil, err
	}
	return decode(accepted)
}

// Problem returns the error of a postponed CRD that is invalid, by its name, or with none of any.
func (i *Index) Problem(name string) error {
	for _, d := range i.All {
		if d.outlined && (name == "" || d.Name == name) {
			if _, err := decode(d.content); err != nil {
				return err
			}
		}
	}
	return nil
}
