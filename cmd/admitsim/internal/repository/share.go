package repository

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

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
	from *lender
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
	for _, from := range r.lendersAmong(all) {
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
	for _, d := range all {
		b := borrower{Reader: r, Deployment: d, offers: offers, hasPolicy: hasPolicy, has: sets.New[object.Identity](), met: sets.New[object.Identity]()}
		for _, doc := range slices.Concat(r.loaded, d.Docs) {
			b.has.Insert(r.identity(doc))
		}
		for _, doc := range d.Docs {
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
	*Deployment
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
		best := map[object.Identity][]offer{}
		var order []object.Identity
		for _, o := range b.offers[need] {
			id := b.identity(o.doc)
			if b.has.Has(id) {
				continue
			}
			switch rivals, fit := best[id], o.from.fitFor(b.Deployment); {
			case !o.suits(need, fit):
			case rivals == nil:
				best[id], order = []offer{o}, append(order, id)
			case fit > rivals[0].from.fitFor(b.Deployment):
				best[id] = []offer{o}
			case fit == rivals[0].from.fitFor(b.Deployment):
				best[id] = append(rivals, o)
			}
		}
		for _, id := range order {
			b.take(best[id])
		}
	}
}

// suits reports whether an offer holds for a borrower.
func (o offer) suits(need object.Identity, fit fit) bool {
	switch {
	case fit == sameEnvironment || need.Kind.Kind != "": // another environment's CRD is better than none
		return true
	case fit == unrelated:
		return o.isCommon || !o.from.isVariant
	}
	return need == everything && !o.from.isVariant // one Namespace in common is too little to go without a policy
}

// take borrows the first of some copies. It is an error if another could give other verdicts.
func (b borrower) take(copies []offer) {
	first := copies[0].doc
	if b.has.Has(b.identity(first)) {
		return
	}
	b.has.Insert(b.identity(first))
	b.Borrowed = append(b.Borrowed, first)
	b.meet(b.needs(first)...)
	if i := slices.IndexFunc(copies, func(o offer) bool { return o.isCommon && o.from != copies[0].from && b.differ(first, o.doc) }); i >= 0 {
		b.Err = errors.Join(b.Err, &manifest.Error{Position: copies[i].doc.Position(), Err: fmt.Errorf(
			"%s needs the %s %s, which %s and %s give differently; check it with the one that its cluster has, or give that to --load",
			cmp.Or(b.Dir, "a plain manifest"), first.Kind, first.Name, cmp.Or(copies[0].from.Dir, first.Position().File), cmp.Or(copies[i].from.Dir, "this file"))})
	}
}

// differ compares two CRDs by their specs, and two Namespaces by the labels that admission reads.
func (b borrower) differ(one, other *manifest.Document) bool {
	switch {
	case bytes.Equal(one.JSON(), other.JSON()):
		return false
	case !given(one).Is(object.NamespaceKind):
		return !reflect.DeepEqual(one.Object()["spec"], other.Object()["spec"])
	}
	mine, theirs := whole(one).Object().GetLabels(), whole(other).Object().GetLabels()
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
