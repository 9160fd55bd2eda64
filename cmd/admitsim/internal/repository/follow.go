package repository

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/overlay"
)

var kustomizationKind = schema.GroupKind{Group: "kustomize.toolkit.fluxcd.io", Kind: "Kustomization"}

// A kustomization is one of Flux's, and what it applies.
type kustomization struct {
	doc  *manifest.Document
	spec kustomizationSpec
	// err says why the spec cannot be read.
	err error

	parent *kustomization
	docs   []*manifest.Document
	// inherited are the variables of its parent that are still in doc, since only the cluster has them.
	inherited []string
}

type reference struct {
	Kind, Namespace, Name string
}

type kustomizationSpec struct {
	Path         string
	SourceRef    reference
	DependsOn    []reference
	Prune, Force bool
	PostBuild    struct {
		Substitute         map[string]string
		SubstituteFrom     []reference
		SubstituteStrategy string
	}
}

// isKustomization is false for an export, whose path was built from an earlier commit.
func isKustomization(doc *manifest.Document) bool {
	return doc.Kind == kustomizationKind.Kind && kindOf(doc) == kustomizationKind && !whole(doc).IsExport()
}

func kustomizationsIn(docs []*manifest.Document) (all []*kustomization) {
	for _, doc := range docs {
		if isKustomization(doc) {
			all = append(all, newKustomization(doc))
		}
	}
	return all
}

func newKustomization(doc *manifest.Document) *kustomization {
	var fields struct{ Spec kustomizationSpec }
	err := json.Unmarshal(doc.JSON(), &fields)
	k := &kustomization{doc: doc, spec: fields.Spec}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		k.err = k.errorf("", "%s has a value of the wrong type", mistyped.Field)
	}
	return k
}

func (k *kustomization) namespace() string { return cmp.Or(k.doc.Namespace, fluxSystem) }

func (k *kustomization) name() string { return k.namespace() + "/" + k.doc.Name }

func (k *kustomization) identity() object.Identity {
	return k.resolve(kustomizationKind, reference{Name: k.doc.Name})
}

func (k *kustomization) resolve(kind schema.GroupKind, ref reference) object.Identity {
	return object.Identity{Kind: kind, Namespace: cmp.Or(ref.Namespace, k.namespace()), Name: ref.Name}
}

// errorf places an error at a key of the spec.
func (k *kustomization) errorf(key, format string, args ...any) error {
	at, _ := k.doc.Locate(fieldref.Path{}.Child("spec").Child(key))
	return &manifest.Error{Position: at, Err: fmt.Errorf("the Kustomization %s: %s", k.name(), fmt.Sprintf(format, args...))}
}

// A tree is the Kustomizations of one cluster.
type tree struct {
	*Reader
	root    string
	ignores ignores
	sources *sources
	// values has the ConfigMaps and the Secrets that variables may come from.
	values map[object.Identity]*manifest.Document

	// all starts with one that stands for the entries, which somebody has applied by hand.
	all     []*kustomization
	byName  map[object.Identity]*kustomization
	reached sets.Set[string]
	errs    []error
}

// followFrom builds the Kustomizations of the entries, those among the results, and so on.
func (r *Reader) followFrom(entries []*holder, root string, beside []*manifest.Document) *Deployment {
	first := &kustomization{}
	t := &tree{
		Reader: r, root: root, ignores: ignores{root, map[string][]ignoreRule{}}, sources: newSources(), all: []*kustomization{first},
		values: map[object.Identity]*manifest.Document{}, byName: map[object.Identity]*kustomization{}, reached: sets.New[string](),
	}
	for _, h := range entries {
		first.docs = append(first.docs, h.Docs...)
	}
	t.take(slices.Concat(beside, r.loaded, first.docs))
	// A whole level is built before the next is read, since a sibling may bring the variables that it needs.
	for done := 0; done < len(t.all); {
		var level []*kustomization
		for _, parent := range t.all[done:] {
			level = append(level, t.childrenOf(parent)...)
		}
		for _, k := range level {
			t.sources.pathOf(k, root) // one path that exists tells whose the source is
		}
		done = len(t.all)
		for _, k := range level {
			t.build(k)
		}
	}
	first.docs = nil
	for _, h := range entries { // after flux bootstrap, a Kustomization applies its own folder
		h.dropReached(t.reached)
		first.docs = append(first.docs, h.Docs...)
	}

	topmost := slices.MinFunc(entries, func(a, b *holder) int { return len(a.at) - len(b.at) })
	d := &Deployment{Dir: topmost.Dir, Followed: true, reached: t.reached.UnsortedList()}
	for _, k := range t.inOrder() {
		part, vars := &object.Part{}, t.variablesOf(k)
		if k != first {
			*part = object.Part{Name: k.name(), Prunes: k.spec.Prune, Forces: k.spec.Force}
		}
		part.Vars = vars.known
		for _, doc := range k.docs {
			r.Deploy.Add(doc, object.Origin{Part: part, Lacks: vars.lackedBy(doc)})
			r.Deploy.Hide(vars.secretsIn(doc)...)
		}
		d.Docs = append(d.Docs, k.docs...)
	}
	d.Err = errors.Join(t.errs...)
	return d
}

func (t *tree) take(docs []*manifest.Document) {
	t.sources.add(docs)
	for _, doc := range docs {
		if kind := kindOf(doc); kind == object.SecretKind || kind == configMapKind {
			t.values[t.identity(doc)] = doc
		}
	}
}

// childrenOf returns the Kustomizations that another applies, with its variables put in.
func (t *tree) childrenOf(parent *kustomization) (children []*kustomization) {
	if !slices.ContainsFunc(parent.docs, isKustomization) {
		return nil
	}
	vars := t.variablesOf(parent)
	for _, doc := range parent.docs {
		if !isKustomization(doc) {
			continue
		}
		substituted, err := vars.substitute(doc)
		if err != nil { // which is reported when the Kustomization itself is judged
			continue
		}
		k := newKustomization(substituted)
		if k.parent, k.inherited = parent, vars.lackedBy(doc); t.byName[k.identity()] == nil {
			t.byName[k.identity()], children = k, append(children, k)
		}
	}
	return children
}

func (t *tree) build(k *kustomization) {
	dir, ours := t.sources.pathOf(k, t.root)
	excluded, _ := manifest.ParseExclusions(t.Excluded)
	switch info, err := os.Stat(dir); {
	case k.err != nil:
		t.errs = append(t.errs, k.err)
	case !ours:
		t.foreign = append(t.foreign, k.name())
	case excluded.Match(safefile.Shortest(dir)):
	case len(k.inherited) > 0 && strings.Contains(k.spec.Path, "${"):
		t.errs = append(t.errs, k.errorf("path", "its path has a variable that only the cluster has; give it with --var"))
	case err != nil || !info.IsDir():
		t.errs = append(t.errs, k.errorf("path", "there is no folder %s in the repository at %s", filepath.ToSlash(filepath.Clean(k.spec.Path)), safefile.Shortest(t.root)))
	default:
		ignores := func(path string) bool { return t.ignores.match(path) || excluded.Match(safefile.Shortest(path)) }
		built, err := overlay.Overlay{Dir: safefile.Shortest(dir), AsFlux: true, Kustomization: k.doc, Ignores: ignores}.Build()
		k.docs, t.all, t.errs = built.Documents, append(t.all, k), append(t.errs, err)
		t.reached.Insert(built.Reached...)
		t.take(k.docs)
	}
}

// inOrder puts each Kustomization after its parent and those that it depends on. Flux tries one
// again until it gets through, so it also comes after those that bring its CRDs and namespaces.
func (t *tree) inOrder() (ordered []*kustomization) {
	brings := map[object.Identity]*kustomization{}
	for _, k := range slices.Backward(t.all) {
		for _, doc := range k.docs {
			for _, what := range provides(doc) {
				brings[what] = k
			}
		}
	}
	placed := sets.New[*kustomization]()
	var place func(k *kustomization, open sets.Set[*kustomization]) bool
	place = func(k *kustomization, open sets.Set[*kustomization]) bool {
		if k == nil || placed.Has(k) || open.Has(k) {
			return !open.Has(k)
		}
		open.Insert(k)
		defer open.Delete(k)
		if slices.ContainsFunc(t.awaitedBy(k), func(other *kustomization) bool { return !place(other, open) }) {
			return false
		}
		for _, doc := range k.docs {
			for _, what := range t.needs(doc) {
				place(brings[what], open) // unless it waits for this one
			}
		}
		placed.Insert(k)
		ordered = append(ordered, k)
		return true
	}
	for _, k := range t.all {
		if !place(k, sets.New[*kustomization]()) {
			t.errs = append(t.errs, k.errorf("dependsOn", "it waits for a circle of dependsOn, so Flux never applies it"))
			placed.Insert(k)
			ordered = append(ordered, k)
		}
	}
	return ordered
}

func (t *tree) awaitedBy(k *kustomization) []*kustomization {
	awaited := []*kustomization{k.parent}
	for _, ref := range k.spec.DependsOn {
		awaited = append(awaited, t.byName[k.resolve(kustomizationKind, ref)])
	}
	return awaited
}
