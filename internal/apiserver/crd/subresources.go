package crd

import (
	"strings"
	"sync"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	generatedopenapi "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource/tableconvertor"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/client-go/scale"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/admitsim/admitsim/internal/apiserver/api"
)

var (
	// ScaleKind is the kind of every scale subresource.
	ScaleKind   = autoscalingv1.SchemeGroupVersion.WithKind("Scale")
	scaleScheme = sync.OnceValue(func() *runtime.Scheme { return scale.NewScaleConverter().Scheme() })
	scaleCodecs = sync.OnceValue(func() serializer.CodecFactory { return serializer.NewCodecFactory(scaleScheme()) })
	// scaleModels returns its models.
	scaleModels = sync.OnceValue(func() *api.Models { return api.NewModels(scaleScheme(), generatedopenapi.GetOpenAPIDefinitions) })

	ageColumn = apiextensionsv1.CustomResourceColumnDefinition{
		Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp",
		Description: metav1.ObjectMeta{}.SwaggerDoc()["creationTimestamp"],
	}
)

// subresource adds the method that upstream's registries of the status and the scale lack to be a rest.Storage.
type subresource struct{ rest.Patcher }

func (subresource) Destroy() {}

func scaleResource(r api.Resource, registry rest.Patcher) api.Resource {
	columns := []apiextensionsv1.CustomResourceColumnDefinition{
		{Name: "Desired", Type: "integer", JSONPath: ".spec.replicas", Description: "Number of desired replicas"},
		{Name: "Available", Type: "integer", JSONPath: ".status.replicas", Description: "Number of actual replicas"},
		ageColumn,
	}
	r.Registry, r.Model = subresource{registry}, nil
	r.Scope.Kind, r.Scope.Serializer = ScaleKind, scaleCodecs()
	r.Scope.TableConvertor, _ = tableconvertor.New(columns) // these paths parse
	return r
}

func statusSpec(v *version) *apiextensions.CustomResourceSubresourceStatus {
	if v.status() == nil {
		return nil
	}
	return &apiextensions.CustomResourceSubresourceStatus{}
}

func scaleSpec(v *version) *apiextensions.CustomResourceSubresourceScale {
	return (*apiextensions.CustomResourceSubresourceScale)(v.scale())
}

// replicasPaths lets a write to the scale take over the replicas in any version.
func (k *kind) replicasPaths() managedfields.ResourcePathMappings {
	paths := managedfields.ResourcePathMappings{}
	for _, v := range k.versions {
		var path fieldpath.Path
		if v.scale() != nil {
			for name := range strings.SplitSeq(strings.TrimPrefix(v.scale().SpecReplicasPath, "."), ".") {
				path = append(path, fieldpath.FieldNameElement(name))
			}
		}
		paths[v.gvk.GroupVersion().String()] = path
	}
	return paths
}
