package crd

import (
	"maps"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
)

// The field manager needs a version's schema with the fields that every resource
// has. Upstream takes it from a whole OpenAPI document, routes and all, which
// would cost more than the rest of a first verdict.

const rootModel = "resource"

var (
	objectMetaModel  = metav1.ObjectMeta{}.OpenAPIModelName()
	objectMetaModels = sync.OnceValues(func() (map[string]*spec.Schema, error) { return models.Named(objectMetaModel) })
)

func (v *version) models() (map[string]*spec.Schema, error) {
	s, err := v.schema()
	if err != nil {
		return nil, err
	}
	shared, err := objectMetaModels()
	if err != nil {
		return nil, err
	}
	root := structural.Of(s).DeepCopy().Unfold().ToKubeOpenAPI()
	addResourceFields(root, true)
	root.AddExtension(endpoints.RouteMetaGVK, []any{map[string]any{"group": v.gvk.Group, "version": v.gvk.Version, "kind": v.gvk.Kind}})
	all := maps.Clone(shared)
	all[rootModel] = root
	return all, nil
}

func addResourceFields(s *spec.Schema, isRoot bool) {
	for name, property := range s.Properties {
		addResourceFields(&property, false)
		s.Properties[name] = property
	}
	if s.Items != nil && s.Items.Schema != nil {
		addResourceFields(s.Items.Schema, false)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		addResourceFields(s.AdditionalProperties.Schema, false)
	}
	if embedded, _ := s.Extensions.GetBool("x-kubernetes-embedded-resource"); embedded || isRoot {
		s.SetProperty("apiVersion", *spec.StringProperty())
		s.SetProperty("kind", *spec.StringProperty())
		s.SetProperty("metadata", *spec.RefSchema(api.RefPrefix + objectMetaModel))
	}
}

func (v *version) buildTypes() (managedfields.TypeConverter, error) {
	all, err := v.models()
	if err != nil {
		return nil, err
	}
	return managedfields.NewTypeConverter(all, false)
}

func (v *version) resolveModel() *spec.Schema {
	all, err := v.models()
	if err != nil {
		return nil
	}
	return api.Resolve(rootModel, all)
}

// ObjectToTyped implements managedfields.TypeConverter for all versions, and for Scale.
func (k *kind) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	gvk := obj.GetObjectKind().GroupVersionKind()
	v := k.versions[gvk.Version]
	if v == nil || gvk != v.gvk {
		return scaleModels().ObjectToTyped(obj, opts...)
	}
	types, err := v.types()
	if err != nil {
		return nil, err
	}
	return api.ToTyped(types, obj, opts...)
}

// TypedToObject implements managedfields.TypeConverter.
func (*kind) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	return api.NoTypes().TypedToObject(value)
}
