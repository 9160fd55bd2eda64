// Package crd serves CustomResourceDefinitions, and the kinds that they define.
//
// Upstream's CRD handler compiles every version at once and hides the stages. This
// package builds the same registry from the same parts, one version at a time,
// around the packages pruning, defaulting, schema and cel.
package crd

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	generatedopenapi "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

const (
	definitionsResource = "customresourcedefinitions"

	// Table holds the CRDs.
	Table store.Table = "/" + apiextensions.GroupName + "/" + definitionsResource
)

// DefinitionKind is the kind of a CRD.
var DefinitionKind = apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition")

var (
	scheme = newScheme()
	codecs = serializer.NewCodecFactory(scheme)
	models = api.NewModels(scheme, generatedopenapi.GetOpenAPIDefinitions)

	// The server keeps CRDs as v1beta1, which holds a schema that all versions share
	// once. That decides which CRDs are too large.
	definitionCodec = codecs.LegacyCodec(apiextensionsv1beta1.SchemeGroupVersion)

	// Definitions is the group version in which CRDs are served.
	Definitions = &api.Version{
		GroupVersion: apiextensionsv1.SchemeGroupVersion,
		Scheme:       scheme,
		Codecs:       codecs,
		Models:       models,
		Equivalents:  runtime.NewEquivalentResourceRegistry(),
		Build:        definitionRegistries,
	}
)

func newScheme() *runtime.Scheme {
	s := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{apiextensions.AddToScheme, apiextensionsv1.AddToScheme, apiextensionsv1beta1.AddToScheme} {
		utilruntime.Must(add(s))
	}
	metav1.AddToGroupVersion(s, schema.GroupVersion{Version: "v1"})
	// Otherwise the encoder of a watch would try to convert each event as a custom resource.
	s.AddUnversionedTypes(metav1.Unversioned, &metav1.WatchEvent{})
	return s
}

func definitionRegistries() (api.Registries, error) {
	options := store.Options(apiextensions.Resource(definitionsResource), Table, definitionCodec, apiextensionsv1beta1.SchemeGroupVersion)
	registry, err := customresourcedefinition.NewREST(scheme, options)
	if err != nil {
		return api.Registries{}, err
	}
	registry.CreateStrategy, registry.UpdateStrategy = definitionStrategy(), definitionStrategy()
	if older.DefinitionsHaveColumns.Undone() {
		registry.TableConvertor = rest.NewDefaultTableConvertor(registry.DefaultQualifiedResource)
	}
	return api.Registries{
		ByPath: map[string]rest.Storage{
			definitionsResource:             registry,
			definitionsResource + "/status": customresourcedefinition.NewStatusREST(scheme, registry),
		},
		Storage: map[string]*store.Storage{definitionsResource: registry.Storage.Storage.(*store.Storage)},
	}, nil
}
