package intree

import (
	"context"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apiserver/pkg/registry/rest"
	serverstorage "k8s.io/apiserver/pkg/server/storage"
	"k8s.io/client-go/discovery"
	policyclient "k8s.io/client-go/kubernetes/typed/policy/v1"
	restclient "k8s.io/client-go/rest"
	admissionregistrationrest "k8s.io/kubernetes/pkg/registry/admissionregistration/rest"
	podstore "k8s.io/kubernetes/pkg/registry/core/pod/storage"
	rbacregistry "k8s.io/kubernetes/pkg/registry/rbac"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
)

type localRegistry = func(context.Context) (rest.Storage, error)

// localRegistries are, by group and path, the registries that clusters cannot share,
// because they reach an allocator, a client or an authenticator with no context.
var localRegistries = map[string]map[string]localRegistry{
	"": {
		"pods/eviction":         evictions,
		"serviceaccounts/token": tokenRequests,
		"services": func(ctx context.Context) (rest.Storage, error) {
			return allocatingIn(ctx)
		},
		// A write to the status can remove the last finalizer, and so free the address.
		"services/status": func(ctx context.Context) (rest.Storage, error) {
			services, err := allocatingIn(ctx)
			if err != nil {
				return nil, err
			}
			return services.status, nil
		},
	},
	authenticationv1.GroupName: {"tokenreviews": tokenReviews},
	admissionregistrationv1.GroupName: {
		"mutatingadmissionpolicies":         withParams("mutatingadmissionpolicies"),
		"mutatingadmissionpolicybindings":   withParams("mutatingadmissionpolicybindings"),
		"validatingadmissionpolicies":       withParams("validatingadmissionpolicies"),
		"validatingadmissionpolicybindings": withParams("validatingadmissionpolicybindings"),
	},
}

func loopbackOf(ctx context.Context) *restclient.Config {
	return live.LoopbackConfig(apiserver.From(ctx).Loopback(ctx))
}

// evictions reads and writes PodDisruptionBudgets.
func evictions(ctx context.Context) (rest.Storage, error) {
	budgets, err := policyclient.NewForConfig(loopbackOf(ctx))
	if err != nil {
		return nil, err
	}
	pods, err := podstore.NewStorage(tables{}, nil, nil, budgets, apiserver.Authorizer)
	return pods.Eviction, err
}

// withParams returns a registry that finds the resource of a paramKind, to check that
// the policy's author may read it. It need not for a user who may read everything.
func withParams(resource string) localRegistry {
	return func(ctx context.Context) (rest.Storage, error) {
		if rbacregistry.EscalationAllowed(ctx) {
			return nil, nil
		}
		client, err := discovery.NewDiscoveryClientForConfig(loopbackOf(ctx))
		if err != nil {
			return nil, err
		}
		enabled := serverstorage.NewResourceConfig()
		enabled.EnableVersions(admissionregistrationv1.SchemeGroupVersion)
		group, err := admissionregistrationrest.RESTStorageProvider{Authorizer: apiserver.Authorizer, DiscoveryClient: client}.NewRESTStorage(enabled, tables{})
		return group.VersionedResourcesStorageMap["v1"][resource], err
	}
}
