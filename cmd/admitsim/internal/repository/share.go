package repository

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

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

// share lets the configuration among the paths take effect for all of them, as it would if no
// folder were built. Where deployments are variants of each other, such as staging and
// production, it is only their CRDs that others get.
func (r *Reader) share(all []*Deployment) {
	all = slices.DeleteFunc(slices.Clone(all), func(d *Deployment) bool { return d.alone })
	if len(all) < 2 {
		return
	}
	offers, variants, params := map[object.Identity][]*manifest.Document{}, r.variantsAmong(all), paramKinds(all)
	for _, d := range all {
		for _, doc := range d.Docs {
			o, id := given(doc), r.identity(doc)
			switch role, provided := o.Role(), provides(doc); {
			case role == object.WebhookSet || o.CRDs() == nil && (o.Mentions("${") || variants.Has(d)):
			case provided != nil:
				for _, what := range provided {
					offers[what] = append(offers[what], doc)
				}
			case o.IsClusterWide() || params.Has(id.Kind):
				offers[everything] = append(offers[everything], doc)
			case role != object.NoRole:
				offers[object.Identity{Namespace: id.Namespace}] = append(offers[object.Identity{Namespace: id.Namespace}], doc)
			}
		}
	}
	for _, d := range all {
		r.borrow(d, offers)
	}
}

func (r *Reader) borrow(d *Deployment, offers map[object.Identity][]*manifest.Document) {
	has, met := sets.New[object.Identity](), sets.New[object.Identity]()
	for _, doc := range d.Docs {
		has.Insert(r.identity(doc))
	}
	var meet func(needs ...object.Identity)
	meet = func(needs ...object.Identity) {
		for _, need := range needs {
			if met.Has(need) {
				continue
			}
			met.Insert(need)
			for _, doc := range offers[need] {
				if id := r.identity(doc); !has.Has(id) {
					has.Insert(id)
					d.Borrowed = append(d.Borrowed, doc)
					meet(r.needs(doc)...)
				}
			}
		}
	}
	for _, doc := range d.Docs {
		meet(append(r.needs(doc), everything)...)
	}
}

// variantsAmong returns the deployments that are built from the same files as another, or have
// another's objects. Many repeat a Namespace or a CRD, so those do not count.
func (r *Reader) variantsAmong(all []*Deployment) sets.Set[*Deployment] {
	variants, firsts := sets.New[*Deployment](), map[object.Identity]*Deployment{}
	for _, d := range all {
		claim := func(id object.Identity) {
			if first := firsts[id]; first == nil {
				firsts[id] = d
			} else if first != d {
				variants.Insert(first, d)
			}
		}
		for _, doc := range d.Docs {
			if o := given(doc); !o.Is(object.NamespaceKind) && o.Role() != object.Definition {
				claim(r.identity(doc))
				claim(object.Identity{Name: doc.Position().String()})
			}
		}
	}
	return variants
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
