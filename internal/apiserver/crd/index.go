package crd

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/upstream"
)

// kinds shares what is compiled between the clusters that install the same CRD.
var kinds = memo.NewCache[*kind](32 << 20)

// kindOverhead is added to a CRD's size in that cache, since even a small one compiles to a lot.
const kindOverhead = 256 << 10

// Definition is a stored CRD. Nobody modifies it.
type Definition struct {
	*apiextensionsv1.CustomResourceDefinition
	Revision int64
	content  *store.Content
	// sketch is set if only what a Sketch has is filled in, or with outlined all but the schemas and columns.
	sketch, outlined bool
}

// Index is the CRDs of a cluster at one time. It is made again after each write to one,
// so it does as little as it can for each.
type Index struct {
	// All are in the order of their names. Some may be sketches.
	All []*Definition
	// Derived holds what is built from the CRDs as a whole.
	Derived memo.Slots

	// latest is the highest of their revisions.
	latest int64
}

// In returns the CRDs that db holds now.
func In(db *store.DB) (*Index, error) {
	return store.Derive(db, Table, func(entries []*store.Entry) (*Index, error) {
		index, definitions := &Index{All: make([]*Definition, len(entries))}, make([]Definition, len(entries))
		for i, entry := range entries {
			var err error
			if definitions[i], err = definitionOf(entry); err != nil {
				return nil, fmt.Errorf("reading %s: %w", entry.Key, err)
			}
			index.All[i], index.latest = &definitions[i], max(index.latest, entry.Revision)
		}
		return index, nil
	})
}

func (i *Index) named(name string) *Definition {
	if n, found := slices.BinarySearchFunc(i.All, name, func(d *Definition, name string) int { return strings.Compare(d.Name, name) }); found {
		return i.All[n]
	}
	return nil
}

// ForResource returns the CRD that serves a resource, or nil.
func (i *Index) ForResource(resource schema.GroupResource) *Definition {
	if d := i.named(resource.String()); d != nil && d.Spec.Group == resource.Group && d.reachable() {
		return d.whole()
	}
	return nil
}

// ForKind returns the CRD that serves a kind, or nil.
func (i *Index) ForKind(kind schema.GroupKind) *Definition {
	byKind, _ := memo.Fill(&i.Derived, func() (map[schema.GroupKind]*Definition, error) {
		byKind := map[schema.GroupKind]*Definition{}
		for _, d := range i.All {
			if d.reachable() {
				byKind[schema.GroupKind{Group: d.Spec.Group, Kind: d.Status.AcceptedNames.Kind}] = d
			}
		}
		return byKind, nil
	})
	return byKind[kind].whole()
}

func decode(content *store.Content) (*apiextensionsv1.CustomResourceDefinition, error) {
	return memo.Fill(&content.Derived, func() (*apiextensionsv1.CustomResourceDefinition, error) {
		internal, err := runtime.Decode(definitionCodec, content.Data())
		if err != nil {
			return nil, err
		}
		crd := &apiextensionsv1.CustomResourceDefinition{}
		return crd, scheme.Convert(internal, crd, nil)
	})
}

// contentOf puts off encoding crd, which it takes over, until a client reads it.
func contentOf(crd *apiextensionsv1.CustomResourceDefinition, finish func(runtime.Object) runtime.Object) *store.Content {
	content := store.Lazy(func() []byte {
		internal, err := scheme.ConvertToVersion(crd, runtime.InternalGroupVersioner)
		if err != nil {
			panic(err) // crd was converted from this very type
		}
		return []byte(runtime.EncodeOrDie(definitionCodec, finish(internal)))
	})
	memo.Preset(&content.Derived, crd)
	return content
}

func unchanged(obj runtime.Object) runtime.Object { return obj }

func (d *Definition) is(condition apiextensionsv1.CustomResourceDefinitionConditionType) bool {
	return apihelpers.IsCRDConditionTrue(d.CustomResourceDefinition, condition)
}

// reachable reports whether requests get to the CRD. The server answers those for a group
// of its own before it looks at any CRD, whatever their version.
func (d *Definition) reachable() bool {
	return (d.is(apiextensionsv1.NamesAccepted) || d.is(apiextensionsv1.Established)) && !upstream.IsBuiltIn(d.Spec.Group)
}

// Served returns the names of the versions that are served.
func (d *Definition) Served() []string {
	var names []string
	for _, v := range d.Spec.Versions {
		if v.Served {
			names = append(names, v.Name)
		}
	}
	return names
}

// Serves reports whether a version is served.
func (d *Definition) Serves(version string) bool { return slices.Contains(d.Served(), version) }

// Table returns where the CRD's objects are kept.
func (d *Definition) Table() store.Table { return tableOf(d.CustomResourceDefinition) }

func tableOf(crd *apiextensionsv1.CustomResourceDefinition) store.Table {
	return store.Table("/" + crd.Spec.Group + "/" + crd.Spec.Names.Plural)
}

func (d *Definition) kind() (*kind, error) { return kindIn(d.content) }

func kindIn(content *store.Content) (*kind, error) {
	return memo.Fill(&content.Derived, func() (*kind, error) {
		crd, err := decode(content)
		if err != nil {
			return nil, err
		}
		serving, err := json.Marshal(apiextensionsv1.CustomResourceDefinition{
			Spec: crd.Spec, Status: apiextensionsv1.CustomResourceDefinitionStatus{AcceptedNames: crd.Status.AcceptedNames},
		})
		if err != nil {
			return nil, err
		}
		return kinds.Get(memo.KeyOf(serving), len(serving)+kindOverhead, func() (*kind, error) { return newKind(crd), nil })
	})
}
