package repository

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	podsecurity "k8s.io/pod-security-admission/api"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
)

// provides returns what others may need a manifest for: kinds, or a namespace.
func provides(doc *manifest.Document) (what []object.Identity) {
	o := given(doc)
	if o.Is(object.NamespaceKind) {
		return []object.Identity{{Namespace: doc.Name}}
	}
	for _, crd := range o.CRDs() {
		what = append(what, object.Identity{Kind: object.KindDefinedBy(crd.Object())})
	}
	return what
}

func (r *Reader) needs(doc *manifest.Document) []object.Identity {
	return []object.Identity{{Kind: kindOf(doc)}, {Namespace: cmp.Or(doc.Namespace, r.Namespace)}}
}

// everything is the need of all objects.
var everything object.Identity

// An offer is a manifest that other deployments may borrow.
type offer struct {
	doc  *manifest.Document
	from *member
	// isCommon is set for what every variant is likely to need: a CRD or a Namespace.
	isCommon bool
}

// share lets the configuration among the paths take effect for all of them, as it would if no
// folder were built. That of staging is not lent to production.
func (r *Reader) share(all []*Deployment) {
	all = slices.DeleteFunc(slices.Clone(all), func(d *Deployment) bool { return d.alone })
	if len(all) < 2 {
		return
	}
	offers, params, hasPolicy := map[object.Identity][]offer{}, paramKinds(all), slices.ContainsFunc(r.loaded, selects)
	members := r.membersOf(all)
	for _, from := range members {
		for _, doc := range from.Docs {
			o, id, needs := given(doc), r.identity(doc), provides(doc)
			made := offer{doc, from, needs != nil}
			switch hasPolicy = hasPolicy || selects(doc); {
			case o.Role() == object.WebhookSet || o.CRDs() == nil && o.Mentions("${"):
				continue
			case made.isCommon:
			case o.IsClusterWide() || params.Has(id.Kind):
				needs = []object.Identity{everything}
			case o.Role() != object.NoRole:
				needs = []object.Identity{{Namespace: id.Namespace}}
			}
			for _, need := range needs {
				offers[need] = append(offers[need], made)
			}
		}
	}
	for _, m := range members {
		b := borrower{r, m, offers, hasPolicy, sets.New[object.Identity](), sets.New[object.Identity]()}
		for _, doc := range slices.Concat(r.loaded, m.Docs) {
			b.has.Insert(r.identity(doc))
		}
		for _, doc := range m.Docs {
			b.meet(append(r.needs(doc), everything)...)
		}
	}
}

// selects reports whether a manifest may tell namespaces apart by their labels.
func selects(doc *manifest.Document) bool {
	role := given(doc).Role()
	return role == object.Policy || role == object.WebhookSet
}

type borrower struct {
	*Reader
	*member
	offers    map[object.Identity][]offer
	hasPolicy bool
	has, met  sets.Set[object.Identity]
}

func (b borrower) meet(needs ...object.Identity) {
	for _, need := range needs {
		if b.met.Has(need) {
			continue
		}
		b.met.Insert(need)
		var order []object.Identity
		near, far := map[object.Identity][]offer{}, map[object.Identity][]offer{}
		for _, o := range b.offers[need] {
			id, among := b.identity(o.doc), near
			if b.has.Has(id) {
				continue
			}
			switch fit := o.from.fitFor(b.member); {
			case fit == otherEnvironment && need.Kind.Kind != "": // its CRD is better than none
				among = far
			case fit == otherEnvironment, fit == unrelated && o.from.isVariant && !o.isCommon:
				continue
			}
			order, among[id] = append(order, id), append(among[id], o)
		}
		for _, id := range order {
			if near[id] == nil {
				near[id] = far[id]
			}
			if !b.has.Has(id) {
				b.take(near[id])
			}
		}
	}
}

// take borrows the first of some copies. It is an error if another could give other verdicts.
func (b borrower) take(copies []offer) {
	first := copies[0]
	b.has.Insert(b.identity(first.doc))
	b.Borrowed = append(b.Borrowed, first.doc)
	b.meet(b.needs(first.doc)...)
	rival := b.rivalOf(first, copies[1:])
	if rival == "" {
		return
	}
	b.Err = errors.Join(b.Err, &manifest.Error{Position: first.doc.Position(), Err: fmt.Errorf(
		"%s needs the %s %s, which %s and %s give differently; check it with the one that its cluster has, or give that to --load",
		cmp.Or(b.Dir, "a manifest outside the overlays"), first.doc.Kind, first.doc.Name, first.place(), rival)})
}

// rivalOf returns where a Namespace or a CRD is given otherwise, or "".
func (b borrower) rivalOf(first offer, others []offer) string {
	if !first.isCommon {
		return ""
	}
	for _, o := range others {
		if o.from != first.from && !bytes.Equal(first.doc.JSON(), o.doc.JSON()) && b.differ(first.doc, o.doc.Object()) {
			return o.place()
		}
	}
	if len(others) == 0 && given(first.doc).Is(object.NamespaceKind) && first.from.isVariant && first.from.fitFor(b.member) == unrelated && b.differ(first.doc, nil) {
		return "its other environments"
	}
	return ""
}

func (o offer) place() string { return cmp.Or(o.from.Dir, o.doc.Position().File) }

// differ compares two CRDs by their specs, and two Namespaces by the labels that admission reads.
func (b borrower) differ(one *manifest.Document, other map[string]any) bool {
	if !given(one).Is(object.NamespaceKind) {
		return !reflect.DeepEqual(one.Object()["spec"], other["spec"])
	}
	mine, theirs := whole(one).Object().GetLabels(), (&unstructured.Unstructured{Object: other}).GetLabels()
	return b.hasPolicy && !maps.Equal(mine, theirs) || mine[podsecurity.EnforceLevelLabel] != theirs[podsecurity.EnforceLevelLabel]
}

func paramKinds(all []*Deployment) sets.Set[schema.GroupKind] {
	kinds := sets.New[schema.GroupKind]()
	for _, d := range all {
		for _, doc := range d.Docs {
			if given(doc).Role() == object.Policy {
				policy := doc.Object()
				kinds.Insert(schema.FromAPIVersionAndKind(object.Text(policy, "spec", "paramKind", "apiVersion"), object.Text(policy, "spec", "paramKind", "kind")).GroupKind())
			}
		}
	}
	return kinds
}
