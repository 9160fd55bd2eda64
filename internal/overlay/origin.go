package overlay

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// An origin is where an object starts out, and the layers that it then passes through.
// kustomize can tell only the file, and only by adding to the objects.
type origin struct {
	// doc is nil for an object that a generator makes, which is written at position.
	doc      *manifest.Document
	position manifest.Position

	kind, namespace string
	// names are those that it may have had, the first first.
	names  []string
	layers []*layer
}

// origins returns the origins of all that has passed through l, given those that a component starts with.
func (l *layer) origins(all []*origin) []*origin {
	for _, doc := range l.objects {
		all = append(all, &origin{doc: doc, position: doc.Position(), kind: doc.Kind, namespace: doc.Namespace, names: []string{doc.Name}})
	}
	for _, base := range l.bases {
		all = append(all, base.origins(nil)...)
	}
	generated := func(kind string, args types.GeneratorArgs, at manifest.Position) {
		if args.Behavior != "merge" {
			all = append(all, &origin{position: at, kind: kind, namespace: args.Namespace, names: []string{args.Name}})
		}
	}
	for i, generator := range l.ConfigMapGenerator {
		generated("ConfigMap", generator.GeneratorArgs, l.at("configMapGenerator", i))
	}
	for i, generator := range l.SecretGenerator {
		generated("Secret", generator.GeneratorArgs, l.at("secretGenerator", i))
	}
	for _, component := range l.components {
		all = component.origins(all)
	}
	for _, o := range all {
		o.layers, o.namespace = append(o.layers, l), cmp.Or(l.Namespace, o.namespace)
		o.names = append(o.names, l.NamePrefix+o.names[len(o.names)-1]+l.NameSuffix)
		if o.kind == "Namespace" && l.Namespace != "" {
			o.names = append(o.names, l.Namespace)
		}
	}
	return all
}

type kindAndName struct{ kind, name string }

type originIndex struct {
	root   *layer
	byName map[kindAndName][]*origin
}

func indexOrigins(root *layer) originIndex {
	index := originIndex{root, map[kindAndName][]*origin{}}
	for _, o := range root.origins(nil) {
		for _, name := range slices.Compact(slices.Clone(o.names)) {
			index.byName[kindAndName{o.kind, name}] = append(index.byName[kindAndName{o.kind, name}], o)
		}
	}
	return index
}

// find returns the likeliest origin of a built object. One that a patch has renamed starts at the root.
func (x originIndex) find(built *manifest.Document) *origin {
	unhashed := built.Name[:max(strings.LastIndex(built.Name, "-"), 0)]
	for _, name := range []string{built.Name, unhashed} {
		likeness := func(o *origin) (points int) {
			if o.names[len(o.names)-1] == name {
				points += 2
			}
			if o.namespace == built.Namespace {
				points++
			}
			return points
		}
		// A generator that replaces an object comes after it.
		candidates := slices.Clone(x.byName[kindAndName{built.Kind, name}])
		if slices.Reverse(candidates); len(candidates) > 0 {
			return slices.MaxFunc(candidates, func(a, b *origin) int { return likeness(a) - likeness(b) })
		}
	}
	return &origin{position: x.root.position(), kind: built.Kind, names: []string{built.Name}, layers: []*layer{x.root}}
}

// place gives a built object the positions of what it was made from.
func (x originIndex) place(built *manifest.Document) *manifest.Document {
	o, object := x.find(built), sync.OnceValue(built.Object)
	return built.WrittenIn(o.doc, func(path fieldref.Path) (manifest.Position, bool) {
		if len(path) == 0 {
			return o.position, true
		}
		return o.locate(field{object(), path})
	})
}

// locate finds the last writer of a field, or else of the nearest field above it.
func (o *origin) locate(f field) (manifest.Position, bool) {
	for above := f; len(above.path) > 0; above.path = above.path[:len(above.path)-1] {
		if at, found := o.writer(above); found {
			return at, len(above.path) == len(f.path)
		}
	}
	return o.position, false
}

func (o *origin) writer(f field) (manifest.Position, bool) {
	// A mapping or a list belongs to the base that has it. Patches only lead through it.
	inBase, same, present := f.in(o.doc)
	if present && (same || !f.isScalar()) {
		return inBase, true
	}
	for _, l := range slices.Backward(o.layers) {
		if at, found := l.transformer(f, o); found {
			return at, true
		}
		for _, p := range slices.Backward(l.patches) {
			if at, found := p.writes(f, o); found {
				return at, true
			}
		}
	}
	return inBase, present
}
