package api

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/apiserver/pkg/endpoints/deprecation"
	"k8s.io/apiserver/pkg/endpoints/handlers"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// Registries is what upstream's constructors made for one group version.
type Registries struct {
	// ByPath has keys such as pods and pods/status.
	ByPath map[string]rest.Storage
	// Storage holds the resources that are stored, by name.
	Storage map[string]*store.Storage
	// Local holds each Resource.Local, by path.
	Local map[string]func(context.Context) (rest.Storage, error)
}

// Version is a group version whose kinds are Go types. It is set up on first use,
// once for the whole process.
type Version struct {
	schema.GroupVersion
	Scheme *runtime.Scheme
	Codecs serializer.CodecFactory
	// Build makes the registries.
	Build func() (Registries, error)
	// Models is nil if the version has no OpenAPI.
	Models *Models
	// Equivalents says which resources of other versions hold the same objects.
	Equivalents runtime.EquivalentResourceMapper
	// ReadOnly marks a version that has only external types. Its objects can be
	// loaded and read, but no request can write them.
	ReadOnly bool
	// Modernized may be nil. See [Undo].
	Modernized func(runtime.Object) runtime.Object

	once      sync.Once
	resources map[string]*Resource
	err       error

	described
}

// Resources returns the version's resources by path.
func (v *Version) Resources() (map[string]*Resource, error) {
	v.once.Do(func() {
		if v.resources, v.err = v.build(); v.err != nil {
			v.err = fmt.Errorf("setting up %s: %w", v.GroupVersion, v.err)
		}
	})
	return v.resources, v.err
}

func (v *Version) build() (map[string]*Resource, error) {
	registries, err := v.Build()
	if err != nil {
		return nil, err
	}
	resources := map[string]*Resource{}
	parameters := runtime.NewParameterCodec(v.Scheme)
	for path, registry := range registries.ByPath {
		name, _, _ := strings.Cut(path, "/")
		if !v.inRelease(registries.ByPath[name]) || older.LacksResource(v.Group, path) {
			continue
		}
		resource := &Resource{
			Registry:   registry,
			Namespaced: registries.ByPath[name].(rest.Scoper).NamespaceScoped(),
			Storage:    registries.Storage[path],
			Local:      registries.Local[path],
			PatchTypes: []string{
				string(types.JSONPatchType), string(types.MergePatchType),
				string(types.StrategicMergePatchType), string(types.ApplyYAMLPatchType),
			},
		}
		resource.Scope.ParameterCodec = parameters
		if err := v.complete(resource, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		resources[path] = resource
	}
	return resources, nil
}

func (v *Version) complete(r *Resource, path string) error {
	kind, err := endpoints.GetResourceKind(v.GroupVersion, r.Registry, v.Scheme)
	if err != nil {
		return err
	}
	example, err := v.Scheme.New(kind)
	if err != nil {
		return err
	}
	if example.GetObjectKind().SetGroupVersionKind(kind); deprecation.IsDeprecated(example, 1, int(upstream.Current())) {
		r.Warnings = []string{deprecation.WarningMessage(example)}
	}

	name, subresource, _ := strings.Cut(path, "/")
	s := &r.Scope
	s.Kind, s.Resource, s.Subresource = kind, v.WithResource(name), subresource
	s.Namer = handlers.ContextBasedNaming{Namer: meta.NewAccessor(), ClusterScoped: !r.Namespaced}
	s.Serializer, s.Creater, s.Typer, s.Defaulter = v.Codecs, v.Scheme, v.Scheme, v.Scheme
	s.Convertor, s.UnsafeConvertor = v.Scheme, runtime.UnsafeObjectConvertor(v.Scheme)
	s.EquivalentResourceMapper = v.Equivalents
	s.MetaGroupVersion, s.MaxRequestBodyBytes = metav1.SchemeGroupVersion, MaxRequestBytes
	s.TableConvertor, _ = r.Registry.(rest.TableConvertor)
	s.AcceptsGroupVersionDelegate, _ = r.Registry.(rest.GroupVersionAcceptor)
	s.HubGroupVersion = schema.GroupVersion{Group: kind.Group, Version: runtime.APIVersionInternal}
	if v.ReadOnly {
		s.HubGroupVersion = v.GroupVersion
	}

	fieldTypes := managedfields.NewDeducedTypeConverter()
	if v.Models != nil {
		fieldTypes = rootTypes{v.Models, v.Group == ""}
		r.Model = sync.OnceValue(func() *spec.Schema { return v.Models.Resolved(kind) })
	}
	if v.Models != nil && older.Any() {
		s.Serializer = withOlderFields(v.Codecs, v.Models, example)
	}
	if r.Storage != nil {
		if r.generic = StoreIn(r.Registry); r.generic == nil {
			return fmt.Errorf("found no generic store in its registry, a %T", r.Registry)
		}
		undo := UndoFor(kind.Kind)
		undo.Modernized = v.Modernized
		undo.Apply(r.generic)
	}
	s.FieldManager, err = managedfields.NewDefaultFieldManager(fieldTypes, s.UnsafeConvertor, v.Scheme, v.Scheme,
		kind, s.HubGroupVersion, subresource, resetFields(r.Registry))
	return err
}

// rootTypes are the models as the field managers under /api, or under /apis, have them.
// Neither knows the other's kinds, so a write to an Event drops the managers that
// wrote to it through the other group.
type rootTypes struct {
	*Models
	core bool
}

func (t rootTypes) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	if kind := obj.GetObjectKind().GroupVersionKind(); kind.Kind == "Event" && (kind.Group == "") != t.core {
		return NoTypes().ObjectToTyped(obj, opts...)
	}
	return t.Models.ObjectToTyped(obj, opts...)
}

// resetFields returns the fields that a write to the registry cannot set, and so cannot own.
func resetFields(registry rest.Storage) map[fieldpath.APIVersion]fieldpath.Filter {
	switch registry := registry.(type) {
	case rest.ResetFieldsFilterStrategy:
		return registry.GetResetFieldsFilter()
	case rest.ResetFieldsStrategy:
		return fieldpath.NewExcludeFilterSetMap(registry.GetResetFields())
	}
	return nil
}
