package api

import (
	"maps"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/kube-openapi/pkg/builder3"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// RefPrefix is what a reference to a model starts with in OpenAPI v3.
const RefPrefix = "#/components/schemas/"

// Models are the generated OpenAPI definitions of a scheme's types. They are also
// the field manager's type converter, which is built for one kind at a time.
type Models struct {
	scheme      *runtime.Scheme
	definitions common.GetOpenAPIDefinitions
	shared      func() *common.OpenAPIV3Config
	converters  memo.Map[schema.GroupVersionKind, managedfields.TypeConverter]
}

// NewModels does no work until the models are used.
func NewModels(scheme *runtime.Scheme, definitions common.GetOpenAPIDefinitions) *Models {
	definitions = older.Definitions(definitions)
	return &Models{scheme: scheme, definitions: definitions, shared: sync.OnceValue(func() *common.OpenAPIV3Config {
		namer := openapi.NewDefinitionNamer(scheme)
		refs := map[string]spec.Ref{} // thousands of references name a few hundred models
		return &common.OpenAPIV3Config{
			Info:                  Info(),
			CommonResponses:       map[int]*spec3.Response{401: {ResponseProps: spec3.ResponseProps{Description: "Unauthorized"}}},
			GetOperationIDAndTags: openapi.GetOperationIDAndTags,
			GetDefinitionName:     namer.GetDefinitionName,
			Definitions: definitions(func(name string) spec.Ref {
				if _, ok := refs[name]; !ok {
					refs[name] = spec.MustCreateRef(RefPrefix + common.EscapeJsonPointer(name))
				}
				return refs[name]
			}),
		}
	})}
}

// config returns a copy for one build. Upstream's builder writes to its config, and to
// the extensions of each definition that it uses.
func (m *Models) config() *common.OpenAPIV3Config {
	config := *m.shared()
	config.Definitions = maps.Clone(config.Definitions)
	for name, definition := range config.Definitions {
		if definition.Schema.Extensions != nil {
			definition.Schema.Extensions = maps.Clone(definition.Schema.Extensions)
			config.Definitions[name] = definition
		}
	}
	return &config
}

// Info heads an OpenAPI document.
func Info() *spec.Info {
	return &spec.Info{InfoProps: spec.InfoProps{Title: "Kubernetes", Version: upstream.Current().String()}}
}

// Named returns the model of that name, and all that it refers to.
func (m *Models) Named(name string) (map[string]*spec.Schema, error) {
	return builder3.BuildOpenAPIDefinitionsForResources(m.config(), name)
}

func (m *Models) ofKind(kind schema.GroupVersionKind) (name string, models map[string]*spec.Schema, err error) {
	example, err := m.scheme.New(kind)
	if err != nil {
		return "", nil, err
	}
	name = util.GetCanonicalTypeName(example)
	models, err = m.Named(name)
	return name, models, err
}

// Resolved returns a kind's model with no references in it, or nil.
func (m *Models) Resolved(kind schema.GroupVersionKind) *spec.Schema {
	name, models, err := m.ofKind(kind)
	if err != nil {
		return nil
	}
	return Resolve(name, models)
}

// Resolve returns the model of that name with no references in it, or nil.
func Resolve(name string, models map[string]*spec.Schema) *spec.Schema {
	resolved, err := resolver.PopulateRefs(func(ref string) (*spec.Schema, bool) {
		model, ok := models[strings.TrimPrefix(ref, RefPrefix)]
		return model, ok
	}, name)
	if err != nil {
		return nil
	}
	return resolved
}

// ObjectToTyped implements managedfields.TypeConverter.
func (m *Models) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	kind := obj.GetObjectKind().GroupVersionKind()
	if !m.scheme.Recognizes(kind) {
		return NoTypes().ObjectToTyped(obj, opts...)
	}
	converter, err := m.converters.Get(kind, func() (managedfields.TypeConverter, error) {
		_, models, err := m.ofKind(kind)
		if err != nil {
			return NoTypes(), nil
		}
		return managedfields.NewTypeConverter(models, false)
	})
	if err != nil {
		return nil, err
	}
	return ToTyped(converter, obj, opts...)
}

// TypedToObject implements managedfields.TypeConverter.
func (*Models) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	return NoTypes().TypedToObject(value)
}

// NoTypes returns a converter that knows no kind. The field manager tells its
// error from others by a type that upstream does not export.
var NoTypes = sync.OnceValue(func() managedfields.TypeConverter {
	converter, _ := managedfields.NewTypeConverter(nil, false) // there is no input to be wrong
	return converter
})
