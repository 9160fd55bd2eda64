package intree

import (
	"errors"
	"maps"

	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	genericapiserver "k8s.io/apiserver/pkg/server"
	serverstorage "k8s.io/apiserver/pkg/server/storage"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	kubeletclient "k8s.io/kubernetes/pkg/kubelet/client"
	"k8s.io/kubernetes/pkg/registry/core/componentstatus"
	endpointsstore "k8s.io/kubernetes/pkg/registry/core/endpoint/storage"
	limitrangestore "k8s.io/kubernetes/pkg/registry/core/limitrange/storage"
	nodestore "k8s.io/kubernetes/pkg/registry/core/node/storage"
	volumestore "k8s.io/kubernetes/pkg/registry/core/persistentvolume/storage"
	claimstore "k8s.io/kubernetes/pkg/registry/core/persistentvolumeclaim/storage"
	podstore "k8s.io/kubernetes/pkg/registry/core/pod/storage"
	podtemplatestore "k8s.io/kubernetes/pkg/registry/core/podtemplate/storage"
	controllerstore "k8s.io/kubernetes/pkg/registry/core/replicationcontroller/storage"
	corerest "k8s.io/kubernetes/pkg/registry/core/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
)

// coreProvider makes the core group. Upstream's whole provider goes straight to etcd
// for its allocators, so this adds to the part that does not.
type coreProvider struct{}

func (coreProvider) NewRESTStorage(enabled serverstorage.APIResourceConfigSource, options generic.RESTOptionsGetter) (genericapiserver.APIGroupInfo, error) {
	group, genericErr := (&corerest.GenericConfig{EventTTL: eventTTL}).NewRESTStorage(enabled, options)
	nodes, nodesErr := nodestore.NewStorage(options, kubeletclient.KubeletClientConfig{}, nil)
	if err := errors.Join(genericErr, nodesErr); err != nil {
		return group, err
	}
	pods, podsErr := podstore.NewStorage(options, nodes.KubeletConnectionInfo, nil, nil, apiserver.Authorizer)
	templates, templatesErr := podtemplatestore.NewREST(options)
	limits, limitsErr := limitrangestore.NewREST(options)
	volumes, volumeStatus, volumesErr := volumestore.NewREST(options)
	claims, claimStatus, claimsErr := claimstore.NewREST(options)
	endpoints, endpointsErr := endpointsstore.NewREST(options)
	controllers, controllersErr := controllerstore.NewStorage(options)
	services, servicesErr := newAllocating(options, defaultNodePorts, coreapi.IPv4Protocol)
	if err := errors.Join(podsErr, templatesErr, limitsErr, volumesErr, claimsErr, endpointsErr, controllersErr, servicesErr); err != nil {
		return group, err
	}

	registries := group.VersionedResourcesStorageMap["v1"]
	accounts, err := OwnTokens.accounts(options, pods.Pod.Store, registries["secrets"].(rest.Getter), nodes.Node.Store)
	if err != nil {
		return group, err
	}
	maps.Copy(registries, map[string]rest.Storage{
		"bindings":                      pods.LegacyBinding,
		"componentstatuses":             componentstatus.NewStorage(func() map[string]componentstatus.Server { return nil }),
		"endpoints":                     endpoints,
		"limitranges":                   limits,
		"nodes":                         nodes.Node,
		"nodes/proxy":                   nodes.Proxy,
		"nodes/status":                  nodes.Status,
		"persistentvolumeclaims":        claims,
		"persistentvolumeclaims/status": claimStatus,
		"persistentvolumes":             volumes,
		"persistentvolumes/status":      volumeStatus,
		"pods":                          pods.Pod,
		"pods/attach":                   pods.Attach,
		"pods/binding":                  pods.Binding,
		"pods/ephemeralcontainers":      pods.EphemeralContainers,
		"pods/eviction":                 pods.Eviction,
		"pods/exec":                     pods.Exec,
		"pods/log":                      pods.Log,
		"pods/portforward":              pods.PortForward,
		"pods/proxy":                    pods.Proxy,
		"pods/resize":                   pods.Resize,
		"pods/status":                   pods.Status,
		"podtemplates":                  templates,
		"replicationcontrollers":        controllers.Controller,
		"replicationcontrollers/scale":  controllers.Scale,
		"replicationcontrollers/status": controllers.Status,
		"serviceaccounts":               accounts,
		"serviceaccounts/token":         accounts.Token,
		"services":                      services,
		"services/proxy":                services.proxy,
		"services/status":               services.status,
	})
	return group, nil
}
