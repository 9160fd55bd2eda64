package controllers

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
)

var (
	namespaceKind  = corev1.SchemeGroupVersion.WithKind("Namespace").GroupKind()
	definitionKind = crd.DefinitionKind.GroupKind()
	eventKind      = corev1.SchemeGroupVersion.WithKind("Event").GroupKind()
)

// A node is what the controllers know of one revision of an object. It never changes.
type node struct {
	key             string
	resourceVersion string
	kind            schema.GroupKind
	namespace, name string
	uid             types.UID
	owners          []metav1.OwnerReference
	finalizers      []string
	deleting        bool
}

// awaits reports whether the object is being deleted, and is held by a finalizer.
func (n *node) awaits(finalizer string) bool {
	return n != nil && n.deleting && slices.Contains(n.finalizers, finalizer)
}

// decidesRequests reports whether the object is a CRD, or a policy, binding or webhook configuration.
func (n *node) decidesRequests() bool {
	return n.kind == definitionKind || n.kind.Group == admissionregistrationv1.GroupName
}

// nodeOf returns nil for an object that was deleted.
func nodeOf(change store.Entry) (*node, error) {
	if change.Content == nil {
		return nil, nil
	}
	n, err := memo.Fill(&change.Derived, func() (node, error) { return decode(change.Data()) })
	if err != nil {
		return nil, fmt.Errorf("the controllers cannot read %s: %w", change.Key, err)
	}
	n.key, n.resourceVersion = change.Key, strconv.FormatInt(change.Revision, 10)
	return &n, nil
}

var envelope = protobuf.NewSerializer(runtime.NewScheme(), runtime.NewScheme())

// decode reads the metadata of a stored object, which is JSON or protobuf.
func decode(data []byte) (node, error) {
	var obj metav1.PartialObjectMetadata
	if bytes.HasPrefix(data, []byte("{")) {
		if err := json.Unmarshal(data, &obj); err != nil {
			return node{}, err
		}
	} else {
		var wrapped runtime.Unknown
		if _, _, err := envelope.Decode(data, nil, &wrapped); err != nil {
			return node{}, err
		}
		if err := obj.Unmarshal(wrapped.Raw); err != nil { // every kind has its metadata in field 1
			return node{}, err
		}
		obj.APIVersion, obj.Kind = wrapped.APIVersion, wrapped.Kind
	}
	n := node{
		kind: obj.GroupVersionKind().GroupKind(), namespace: obj.Namespace, name: obj.Name, uid: obj.UID,
		finalizers: obj.Finalizers, deleting: obj.DeletionTimestamp != nil,
	}
	if n.kind != eventKind { // the garbage collector ignores events
		n.owners = obj.OwnerReferences
	}
	return n, nil
}

// graph is every object of the cluster, indexed so that no step of a cascade has to search.
type graph struct {
	byKey map[string]*node
	// byUID holds sets, since seeded objects can share a UID.
	byUID    index[types.UID]
	contents index[collection]
	// dependents and blockers go by the UID of the owner, which need not exist.
	dependents, blockers index[types.UID]
	// deleted holds the owners that have gone and that an object still refers to.
	deleted map[types.UID]bool
	// unseen is true of the owners that are taken to exist outside the DB.
	unseen map[types.UID]bool
}

// collection is the objects of a kind in a namespace, or of a kind that has none.
type collection struct {
	kind      schema.GroupKind
	namespace string
}

func newGraph() *graph {
	return &graph{
		byKey: map[string]*node{}, byUID: index[types.UID]{}, contents: index[collection]{},
		dependents: index[types.UID]{}, blockers: index[types.UID]{}, deleted: map[types.UID]bool{},
	}
}

// put replaces the object at a key, or with nil removes it. It returns the one that was there.
func (g *graph) put(key string, n *node) *node {
	old := g.byKey[key]
	if old != nil {
		g.remove(old)
	}
	if n != nil {
		g.add(n)
	}
	if old == nil {
		return nil
	}
	if g.byUID[old.uid] == nil && g.dependents[old.uid] != nil {
		g.deleted[old.uid] = true
	}
	for _, ref := range old.owners {
		if g.dependents[ref.UID] == nil {
			delete(g.deleted, ref.UID)
		}
	}
	return old
}

func (g *graph) add(n *node) {
	g.byKey[n.key] = n
	delete(g.unseen, n.uid)
	g.byUID.add(n.uid, n)
	g.contents.add(collection{n.kind, n.namespace}, n)
	for _, ref := range n.owners {
		g.dependents.add(ref.UID, n)
		if ptr.Deref(ref.BlockOwnerDeletion, false) {
			g.blockers.add(ref.UID, n)
		}
	}
}

func (g *graph) remove(n *node) {
	delete(g.byKey, n.key)
	g.byUID.remove(n.uid, n)
	g.contents.remove(collection{n.kind, n.namespace}, n)
	for _, ref := range n.owners {
		g.dependents.remove(ref.UID, n)
		g.blockers.remove(ref.UID, n)
	}
}

// owner returns the object that a dependent refers to, or nil.
func (g *graph) owner(dependent *node, ref metav1.OwnerReference) *node {
	kind := kindOf(ref).GroupKind()
	if kind.Group == eventsv1.GroupName {
		kind.Group = corev1.GroupName // where those events are stored
	}
	for _, n := range g.byUID[ref.UID] {
		if n.kind.Group == kind.Group && (n.kind.Kind == kind.Kind || strings.ToLower(n.kind.Kind) == kind.Kind) && n.name == ref.Name && (n.namespace == "" || n.namespace == dependent.namespace) {
			return n
		}
	}
	return nil
}

// index holds sets of objects, each by their keys.
type index[K comparable] map[K]map[string]*node

func (i index[K]) add(at K, n *node) {
	if i[at] == nil {
		i[at] = map[string]*node{}
	}
	i[at][n.key] = n
}

func (i index[K]) remove(at K, n *node) {
	if delete(i[at], n.key); len(i[at]) == 0 {
		delete(i, at)
	}
}

// sorted returns a set in the order of its keys, so that every run sends the same requests.
func (i index[K]) sorted(at K) []*node {
	return slices.SortedFunc(maps.Values(i[at]), func(a, b *node) int { return strings.Compare(a.key, b.key) })
}
