package controllers

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"

	"github.com/admitsim/admitsim/internal/apiserver/live"
)

// This file is the namespace controller. Upstream's deleter does the work; the
// clients that it gets spare it the requests that would change nothing.

// A NamespaceDeleter makes one attempt to empty a namespace and let it go. Content
// that has yet to finish going is no error. Upstream's is in k8s.io/kubernetes.
type NamespaceDeleter func(ctx context.Context, name string, with NamespaceClients) error

// NamespaceClients are what a NamespaceDeleter works with.
type NamespaceClients struct {
	Namespaces corev1client.NamespaceInterface
	Pods       corev1client.PodsGetter
	Objects    metadata.Interface
	// Resources are those that have objects in the namespace.
	Resources []*metav1.APIResourceList
}

var podKind = corev1.SchemeGroupVersion.WithKind("Pod").GroupKind()

// noticeContent queues a namespace when its deletion begins, and when what holds it up changes. It needs the lock.
func (p *pass) noticeContent(before, after *node) {
	changed := cmp.Or(after, before)
	switch namespace := p.graph.byKey[live.Namespaces.Key("", changed.namespace)]; {
	case changed.kind == namespaceKind:
		if changed.deleting && (before == nil || !before.deleting) {
			p.add(changed)
		}
	case namespace == nil || !namespace.deleting:
	case before == nil || after == nil || !slices.Equal(before.finalizers, after.finalizers):
		p.add(namespace)
	}
}

// sweep takes the namespace controller's next step for an object.
func (p *pass) sweep(ctx context.Context, n *node) error {
	if p.config.DeleteNamespace == nil || n.kind != namespaceKind || !n.deleting {
		return nil
	}
	c := p.namespaces()
	served, err := c.kinds(ctx)
	if err != nil {
		return err
	}
	namespaces := &statusKeeper{NamespaceInterface: c.core.Namespaces()}
	s := &sweeper{pass: p, objects: c.objects, namespace: n.name, kinds: map[schema.GroupVersionResource]schema.GroupKind{}}
	with := NamespaceClients{Namespaces: namespaces, Pods: c.core, Objects: s}
	p.mu.Lock()
	for kind, r := range served.preferred {
		if p.graph.contents[collection{kind, n.name}] != nil {
			s.kinds[resourceOf(r)] = kind
			with.Resources = append(with.Resources, &metav1.APIResourceList{GroupVersion: resourceOf(r).GroupVersion().String(), APIResources: []metav1.APIResource{r}})
		}
	}
	p.mu.Unlock()
	err = p.config.DeleteNamespace(ctx, n.name, with)
	return cmp.Or(namespaces.err, err)
}

// statusKeeper keeps a failure to write the status, which the deleter would hand to
// the process-wide error handlers. It also spares the deleter a conflict with itself.
type statusKeeper struct {
	corev1client.NamespaceInterface
	err error
}

func (k *statusKeeper) UpdateStatus(ctx context.Context, namespace *corev1.Namespace, opts metav1.UpdateOptions) (*corev1.Namespace, error) {
	updated, err := k.NamespaceInterface.UpdateStatus(ctx, namespace, opts)
	if k.err = ignoreNotFound(err); err == nil {
		*namespace = *updated
	}
	return namespace, nil
}

// sweeper is the metadata client for one attempt on a namespace.
type sweeper struct {
	pass      *pass
	objects   metadata.Interface
	namespace string
	kinds     map[schema.GroupVersionResource]schema.GroupKind
	// answers is nil until the deleter has got past the Pods.
	answers map[schema.GroupVersionResource]error
}

func (s *sweeper) Resource(resource schema.GroupVersionResource) metadata.Getter {
	return swept{s.objects.Resource(resource).Namespace(s.namespace), s, resource}
}

// remaining returns the objects of a resource that are in the namespace now.
func (s *sweeper) remaining(resource schema.GroupVersionResource) []*node {
	s.pass.mu.Lock()
	defer s.pass.mu.Unlock()
	s.pass.catchUp()
	return slices.Collect(maps.Values(s.pass.graph.contents[collection{s.kinds[resource], s.namespace}]))
}

func (s *sweeper) deleteAll(ctx context.Context, resource schema.GroupVersionResource, opts metav1.DeleteOptions) error {
	// A second delete changes an object only by taking off the garbage collector's finalizers.
	if !slices.ContainsFunc(s.remaining(resource), func(n *node) bool { return !n.deleting || n.awaits(foreground) || n.awaits(orphan) }) {
		return nil
	}
	return s.objects.Resource(resource).Namespace(s.namespace).DeleteCollection(ctx, opts, metav1.ListOptions{})
}

// swept is one resource in the namespace.
type swept struct {
	metadata.ResourceInterface
	*sweeper
	resource schema.GroupVersionResource
}

func (s swept) Namespace(string) metadata.ResourceInterface { return s }

// DeleteCollection fixes an order. After the Pods the deleter takes the resources in
// map order, so its first call deletes them all, and each call gets its own answer.
func (s swept) DeleteCollection(ctx context.Context, opts metav1.DeleteOptions, _ metav1.ListOptions) error {
	if s.kinds[s.resource] == podKind {
		return s.deleteAll(ctx, s.resource, opts)
	}
	if s.answers == nil {
		s.answers = map[schema.GroupVersionResource]error{}
		byName := func(a, b schema.GroupVersionResource) int { return cmp.Compare(a.String(), b.String()) }
		for _, resource := range slices.SortedFunc(maps.Keys(s.kinds), byName) {
			if s.kinds[resource] != podKind {
				s.answers[resource] = s.deleteAll(ctx, resource, opts)
			}
		}
	}
	return s.answers[s.resource]
}

// List reads the graph, since the deleter counts what remains after each change to it.
func (s swept) List(context.Context, metav1.ListOptions) (*metav1.PartialObjectMetadataList, error) {
	remaining := s.remaining(s.resource)
	list := &metav1.PartialObjectMetadataList{Items: make([]metav1.PartialObjectMetadata, len(remaining))}
	for i, n := range remaining {
		list.Items[i].Name, list.Items[i].Finalizers = n.name, n.finalizers
	}
	return list, nil
}
