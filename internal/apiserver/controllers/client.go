package controllers

import (
	"context"
	"fmt"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/client-go/discovery"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// client is the API as one controller sees it.
type client struct {
	objects   metadata.Interface
	core      corev1.CoreV1Interface
	discovery *discovery.DiscoveryClient
	db        *store.DB

	mu sync.Mutex
	// served was discovered while the cluster had these CRDs.
	served      *kinds
	definitions *crd.Index
}

// newClient acts as the ServiceAccount that a controller has in a kubeadm cluster.
func newClient(cluster Config, account string) *client {
	token := serviceaccount.ServiceAccountInfo{
		Namespace: metav1.NamespaceSystem, Name: account, UID: string(uuid.NewUUID()), CredentialID: "JTI=" + string(uuid.NewUUID()),
	}
	as := token.UserInfo().(*user.DefaultInfo)
	as.Groups = append(as.Groups, user.AllAuthenticated)

	config := live.LoopbackConfig(cluster.API(apiserver.Controller{Info: as}))
	config.UserAgent, config.WarningHandler = "kube-controller-manager/"+as.Name, rest.NoWarnings{}
	return &client{
		objects: metadata.NewForConfigOrDie(config), core: corev1.NewForConfigOrDie(config),
		discovery: discovery.NewDiscoveryClientForConfigOrDie(config), db: cluster.DB,
	}
}

// kinds is what a cluster serves.
type kinds struct {
	all map[schema.GroupVersionKind]metav1.APIResource
	// preferred has each kind in the first of its group's versions that serves it.
	preferred map[schema.GroupKind]metav1.APIResource
}

// kinds asks discovery, unless no CRD has changed since the last time.
func (c *client) kinds(ctx context.Context) (*kinds, error) {
	c.mu.Lock() // discovery calls no webhook
	defer c.mu.Unlock()
	definitions, err := crd.In(c.db)
	if err != nil {
		return nil, err
	}
	// Each call makes an empty index anew.
	if c.served != nil && (definitions == c.definitions || len(definitions.All)+len(c.definitions.All) == 0) {
		return c.served, nil
	}
	groups, lists, err := c.discovery.ServerGroupsAndResourcesWithContext(ctx)
	if err != nil {
		return nil, err
	}
	resources := map[string][]metav1.APIResource{}
	for _, list := range lists {
		resources[list.GroupVersion] = list.APIResources
	}
	served := &kinds{map[schema.GroupVersionKind]metav1.APIResource{}, map[schema.GroupKind]metav1.APIResource{}}
	for _, group := range groups {
		for _, version := range group.Versions {
			for _, r := range resources[version.GroupVersion] {
				r.Group, r.Version = group.Name, version.Version
				served.add(r)
			}
		}
	}
	c.served, c.definitions = served, definitions
	return served, nil
}

func (k *kinds) add(r metav1.APIResource) {
	if strings.Contains(r.Name, "/") {
		return
	}
	kind := schema.GroupVersionKind{Group: r.Group, Version: r.Version, Kind: r.Kind}
	k.all[kind] = r
	k.all[kind.GroupVersion().WithKind(strings.ToLower(r.Kind))] = r // as upstream's mapper has it
	if _, known := k.preferred[kind.GroupKind()]; !known {
		k.preferred[kind.GroupKind()] = r
	}
}

func resourceOf(r metav1.APIResource) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: r.Group, Version: r.Version, Resource: r.Name}
}

// at returns a client for the collection that holds an object.
func (c *client) at(ctx context.Context, n *node) (metadata.ResourceInterface, error) {
	served, err := c.kinds(ctx)
	if err != nil {
		return nil, err
	}
	r, ok := served.preferred[n.kind]
	if !ok {
		return nil, fmt.Errorf("no version of %s is served", n.kind)
	}
	return c.objects.Resource(resourceOf(r)).Namespace(n.namespace), nil
}
