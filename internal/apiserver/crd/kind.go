package crd

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	stage "github.com/admitsim/admitsim/schema"
)

// kind is what is compiled from a CRD's spec and accepted names. It is immutable,
// and each part of it is built when a request first needs it.
type kind struct {
	crd      *apiextensionsv1.CustomResourceDefinition
	name     schema.GroupKind
	versions map[string]*version
	// diverges reports whether the versions have different schemas.
	diverges func() bool
}

type version struct {
	*apiextensionsv1.CustomResourceDefinitionVersion
	index int
	gvk   schema.GroupVersionKind

	schema func() (*stage.Schema, error)
	rules  func() (*cel.Rules, error)
	types  func() (managedfields.TypeConverter, error)
	model  func() *spec.Schema
	// resources serves the version where no webhook converts it.
	resources func() (map[string]*api.Resource, error)
	openAPIV3 func() (*spec3.OpenAPI, error)
	openAPIV2 func() (*spec.Swagger, error)
}

func newKind(crd *apiextensionsv1.CustomResourceDefinition) *kind {
	k := &kind{crd: crd, name: schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Status.AcceptedNames.Kind}, versions: map[string]*version{}}
	k.diverges = sync.OnceValue(func() bool {
		return slices.ContainsFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return !reflect.DeepEqual(v.Schema, crd.Spec.Versions[0].Schema)
		})
	})
	for i := range crd.Spec.Versions {
		v := &version{CustomResourceDefinitionVersion: &crd.Spec.Versions[i], index: i, gvk: k.name.WithVersion(crd.Spec.Versions[i].Name)}
		v.schema = sync.OnceValues(v.compile)
		v.rules = sync.OnceValues(func() (*cel.Rules, error) {
			s, err := v.schema()
			if err != nil {
				return nil, err
			}
			return cel.New(s), nil
		})
		v.types = sync.OnceValues(v.buildTypes)
		v.model = sync.OnceValue(v.resolveModel)
		v.resources = sync.OnceValues(func() (map[string]*api.Resource, error) { return k.serve(v, nil) })
		v.openAPIV3 = sync.OnceValues(func() (*spec3.OpenAPI, error) { return buildOpenAPIV3(crd, v.Name) })
		v.openAPIV2 = sync.OnceValues(func() (*spec.Swagger, error) { return buildOpenAPIV2(crd, v.Name) })
		k.versions[v.Name] = v
	}
	return k
}

func (v *version) compile() (*stage.Schema, error) {
	if v.Schema == nil {
		return nil, fmt.Errorf("%s has no schema", v.gvk)
	}
	return stage.Compile(v.Schema.OpenAPIV3Schema)
}

func (v *version) status() *apiextensionsv1.CustomResourceSubresourceStatus {
	if v.Subresources == nil {
		return nil
	}
	return v.Subresources.Status
}

func (v *version) scale() *apiextensionsv1.CustomResourceSubresourceScale {
	if v.Subresources == nil {
		return nil
	}
	return v.Subresources.Scale
}

// The server prunes an object of a version that the CRD lacks to nothing, and of
// an object of another kind only the metadata. Both are refused further on.
var (
	unknownVersion = sync.OnceValues(func() (*stage.Schema, error) {
		return stage.Compile(&apiextensionsv1.JSONSchemaProps{Type: "object"})
	})
	otherKind = sync.OnceValues(func() (*stage.Schema, error) {
		return stage.Compile(&apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)})
	})
)

func (k *kind) schemaOf(gvk schema.GroupVersionKind) (*stage.Schema, error) {
	switch v := k.versions[gvk.Version]; {
	case gvk.GroupKind() != k.name:
		return otherKind()
	case v == nil:
		return unknownVersion()
	default:
		return v.schema()
	}
}
