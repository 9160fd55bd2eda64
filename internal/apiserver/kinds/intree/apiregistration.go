package intree

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kube-aggregator/pkg/apis/apiregistration/install"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	apiregistrationv1beta1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1beta1"
	apiservicestorage "k8s.io/kube-aggregator/pkg/registry/apiservice/etcd"
	generatedopenapi "k8s.io/kubernetes/pkg/generated/openapi"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// apiRegistration stores APIServices, which have a scheme of their own. Nothing is
// ever proxied to one.
func apiRegistration() *api.Version {
	const resource = "apiservices"
	gv, scheme := apiregistrationv1.SchemeGroupVersion, runtime.NewScheme()
	install.Install(scheme)
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	codecs := serializer.NewCodecFactory(scheme)
	return &api.Version{
		GroupVersion: gv, Scheme: scheme, Codecs: codecs,
		Models: api.NewModels(scheme, generatedopenapi.GetOpenAPIDefinitions), Equivalents: runtime.NewEquivalentResourceRegistry(),
		Build: func() (api.Registries, error) {
			codec := codecs.LegacyCodec(gv, apiregistrationv1beta1.SchemeGroupVersion)
			registry := apiservicestorage.NewREST(scheme, store.Options(apiregistrationv1.Resource(resource), store.Table("/"+gv.Group+"/"+resource), codec, gv))
			return api.Registries{
				ByPath:  map[string]rest.Storage{resource: registry, resource + "/status": apiservicestorage.NewStatusREST(scheme, registry)},
				Storage: map[string]*store.Storage{resource: registry.Storage.Storage.(*store.Storage)},
			}, nil
		},
	}
}
