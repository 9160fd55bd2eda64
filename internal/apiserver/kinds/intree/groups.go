// Package intree wires up the parts of kube-apiserver that are in k8s.io/kubernetes:
// the registries of the built-in kinds, the admission plugins and RBAC. Package
// builtin is its public face, and no other package imports it.
//
// The registries are made once for the process. They find the cluster's objects,
// its authorizer and its loopback client in each request's context.
package intree

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic"
	genericapiserver "k8s.io/apiserver/pkg/server"
	serverstorage "k8s.io/apiserver/pkg/server/storage"
	"k8s.io/client-go/kubernetes"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	generatedopenapi "k8s.io/kubernetes/pkg/generated/openapi"
	admissionregistrationrest "k8s.io/kubernetes/pkg/registry/admissionregistration/rest"
	appsrest "k8s.io/kubernetes/pkg/registry/apps/rest"
	authenticationrest "k8s.io/kubernetes/pkg/registry/authentication/rest"
	authorizationrest "k8s.io/kubernetes/pkg/registry/authorization/rest"
	autoscalingrest "k8s.io/kubernetes/pkg/registry/autoscaling/rest"
	batchrest "k8s.io/kubernetes/pkg/registry/batch/rest"
	certificatesrest "k8s.io/kubernetes/pkg/registry/certificates/rest"
	coordinationrest "k8s.io/kubernetes/pkg/registry/coordination/rest"
	discoveryrest "k8s.io/kubernetes/pkg/registry/discovery/rest"
	eventsrest "k8s.io/kubernetes/pkg/registry/events/rest"
	flowcontrolrest "k8s.io/kubernetes/pkg/registry/flowcontrol/rest"
	lifecyclerest "k8s.io/kubernetes/pkg/registry/lifecycle/rest"
	networkingrest "k8s.io/kubernetes/pkg/registry/networking/rest"
	noderest "k8s.io/kubernetes/pkg/registry/node/rest"
	policyrest "k8s.io/kubernetes/pkg/registry/policy/rest"
	rbacrest "k8s.io/kubernetes/pkg/registry/rbac/rest"
	resourcerest "k8s.io/kubernetes/pkg/registry/resource/rest"
	schedulingrest "k8s.io/kubernetes/pkg/registry/scheduling/rest"
	storagerest "k8s.io/kubernetes/pkg/registry/storage/rest"
	storagemigrationrest "k8s.io/kubernetes/pkg/registry/storagemigration/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
)

const eventTTL = time.Hour

var (
	models = api.NewModels(legacyscheme.Scheme, generatedopenapi.GetOpenAPIDefinitions)

	loopback = sync.OnceValue(func() kubernetes.Interface {
		return kubernetes.NewForConfigOrDie(live.LoopbackConfig(apiserver.Loopback))
	})

	// These have objects that the server creates for itself.
	core        = version("", "v1")
	networking  = version("networking.k8s.io", "v1")
	rbacGroup   = version("rbac.authorization.k8s.io", "v1")
	scheduling  = version("scheduling.k8s.io", "v1")
	flowcontrol = version("flowcontrol.apiserver.k8s.io", "v1")
)

// providers holds the groups of the legacy scheme.
var providers = map[string]func() provider{
	"":                             ready(coreProvider{}),
	"admissionregistration.k8s.io": ready(admissionregistrationrest.RESTStorageProvider{Authorizer: apiserver.Authorizer}),
	"apps":                         ready(appsrest.StorageProvider{}),
	"authentication.k8s.io":        ready(authenticationrest.RESTStorageProvider{}),
	"authorization.k8s.io":         ready(authorizationrest.RESTStorageProvider{Authorizer: accessReviews, RuleResolver: ruleReviews{}}),
	"autoscaling":                  ready(autoscalingrest.RESTStorageProvider{}),
	"batch":                        ready(batchrest.RESTStorageProvider{}),
	"certificates.k8s.io":          ready(certificatesrest.RESTStorageProvider{Authorizer: apiserver.Authorizer}),
	"coordination.k8s.io":          ready(coordinationrest.RESTStorageProvider{}),
	"discovery.k8s.io":             ready(discoveryrest.StorageProvider{}),
	"events.k8s.io":                ready(eventsrest.RESTStorageProvider{TTL: eventTTL}),
	"flowcontrol.apiserver.k8s.io": ready(flowcontrolrest.RESTStorageProvider{}),
	"lifecycle.k8s.io":             ready(lifecyclerest.RESTStorageProvider{}),
	"networking.k8s.io":            ready(networkingrest.RESTStorageProvider{}),
	"node.k8s.io":                  ready(noderest.RESTStorageProvider{}),
	"policy":                       ready(policyrest.RESTStorageProvider{}),
	"rbac.authorization.k8s.io":    ready(rbacrest.RESTStorageProvider{Authorizer: apiserver.Authorizer}),
	"resource.k8s.io": func() provider {
		return resourcerest.RESTStorageProvider{NamespaceClient: loopback().CoreV1().Namespaces(), Authorizer: apiserver.Authorizer}
	},
	"scheduling.k8s.io":       ready(schedulingrest.RESTStorageProvider{}),
	"storage.k8s.io":          ready(storagerest.RESTStorageProvider{}),
	"storagemigration.k8s.io": ready(storagemigrationrest.RESTStorageProvider{}),
}

// provider is what each group has for making its registries.
type provider interface {
	NewRESTStorage(serverstorage.APIResourceConfigSource, generic.RESTOptionsGetter) (genericapiserver.APIGroupInfo, error)
}

func ready(p provider) func() provider { return func() provider { return p } }

func version(group, name string) *api.Version {
	gv := schema.GroupVersion{Group: group, Version: name}
	return &api.Version{
		GroupVersion: gv, Scheme: legacyscheme.Scheme, Codecs: legacyscheme.Codecs, Models: models, Equivalents: equivalents, Modernized: modernized,
		Build: func() (api.Registries, error) {
			enabled := serverstorage.NewResourceConfig()
			enabled.EnableVersions(gv)
			tables := tables{}
			built, err := providers[group]().NewRESTStorage(enabled, tables)
			return api.Registries{ByPath: switchedOn(gv, built.VersionedResourcesStorageMap[name]), Storage: tables, Local: localRegistries[group]}, err
		},
	}
}

// equivalents holds the resources that are served in more than one version by default.
var equivalents = func() runtime.EquivalentResourceMapper {
	registry := runtime.NewEquivalentResourceRegistryWithIdentity(func(resource schema.GroupResource) string { return resource.Resource })
	for _, gv := range []schema.GroupVersion{{Version: "v1"}, {Group: "events.k8s.io", Version: "v1"}} {
		registry.RegisterKindFor(gv.WithResource("events"), "", gv.WithKind("Event"))
	}
	for _, gv := range []schema.GroupVersion{{Group: "autoscaling", Version: "v2"}, {Group: "autoscaling", Version: "v1"}} {
		for _, subresource := range []string{"", "status"} {
			registry.RegisterKindFor(gv.WithResource("horizontalpodautoscalers"), subresource, gv.WithKind("HorizontalPodAutoscaler"))
		}
	}
	return registry
}()
