package property

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file is the directed part of the search: it goes to each field, and tries its values.

// An explorer makes the trials that one schema suggests.
type explorer struct {
	*search
	// guide has that schema. The trials go to the search's own subject.
	guide  *subject
	finder *example.Breaker
	sites  []*site
	// plain caches the plainest value of each schema.
	plain map[*shape.Node]any
	// cures are the edits that once ended a denial, and failures counts the repairs that came to nothing.
	cures    map[string][][]edit
	failures map[string]int
}

// A site is one value of an object, and what came of varying it.
type site struct {
	path fieldref.Path
	// holder has a value at path. It is admitted, if any probe was.
	holder object
	probes []probe
	// isSwitch is set for an enum or a boolean, and isMentioned if a rule or a policy names the field.
	isSwitch, isMentioned bool
}

// A probe is a value for a site, in an object that was repaired for it if that could be done.
type probe struct {
	value  any
	object object
	outcome
	// isSharp marks the values at an edge, which are worth combining with those of other fields.
	isSharp bool
}

func (at *site) admitted() []probe {
	return slices.DeleteFunc(slices.Clone(at.probes), func(p probe) bool { return !p.admitted })
}

func (s *search) newExplorer(guide *subject) *explorer {
	e := &explorer{search: s, guide: guide, plain: map[*shape.Node]any{}, cures: map[string][][]edit{}, failures: map[string]int{}}
	e.startFrom(s.samples)
	return e
}

func (e *explorer) startFrom(bases []object) {
	e.finder, _ = example.NewBreaker(e.ctx, e.guide.checker, e.kind.GroupVersion().String(), e.kind.Kind, bases)
}

// start finds an admitted object to make the others from. If there is none, it returns why not.
func (e *explorer) start() outcome {
	bases := e.finder.Bases()
	for _, base := range bases[1:] {
		e.try(trial{base}, nil)
	}
	first := e.try(trial{bases[0]}, nil)
	if first.admitted {
		return first
	}
	appeased, o := e.appease(trial{bases[0]}, first, maxTrialsForBase)
	if !o.admitted {
		return first
	}
	e.startFrom(appeased)
	return o
}

// plainest returns the scalar that says least at path: that of the base, or else the schema's first.
func (e *explorer) plainest(path fieldref.Path) (any, bool) {
	n := e.finder.Schema(path)
	if len(path) == 0 || n.Type == "object" || n.Type == "array" || n == shape.Any {
		return nil, false
	}
	if value := valueAt(e.finder.Bases()[0], path); value != absent {
		return value, true
	}
	if _, known := e.plain[n]; !known {
		e.plain[n] = append(e.finder.Samples(path), nil)[0]
	}
	return e.plain[n], e.plain[n] != nil
}

func (e *explorer) eachField() {
	for n := range e.guide.root().All() {
		if n.Parent == nil || isEnvelope(n) || e.isOver() {
			continue
		}
		if holder, path := e.finder.Site(e.ctx, n); holder != nil {
			e.sites = append(e.sites, &site{path: path, holder: holder})
			e.vary(e.sites[len(e.sites)-1])
		}
	}
	if e.readsCode || e.guide.root().Child("metadata").Property("name") != nil || len(e.mentionsOf(namePath)) > 0 {
		e.sites = append(e.sites, &site{path: namePath, holder: e.finder.Bases()[0]})
		e.vary(e.sites[len(e.sites)-1])
	}
	if e.readsCode && e.guide.root().KeepsUnknown() {
		e.try(trial{withUnknownField(e.finder.Bases()[0])}, nil)
	}
	for _, name := range []string{"labels", "annotations"} {
		e.varyMetadata(metadataPath.Child(name))
	}
}

func withUnknownField(obj object) object {
	return example.With(obj, fieldref.Path{}.Child("unknownField"), "a")
}

// vary tries the values of one site.
func (e *explorer) vary(at *site) {
	n, constants := e.finder.Schema(at.path), e.constantsOf(at.path)
	at.isSwitch, at.isMentioned = len(n.Enum) > 0 || n.Type == "boolean", len(e.mentionsOf(at.path)) > 0
	at.holder = e.readable(at.holder, at.path)
	if own := valueAt(at.holder, at.path); own != absent {
		e.probe(at, true, own)
	} else if n.Default != nil {
		e.probe(at, true, *n.Default)
	}
	for _, t := range e.goTypes {
		e.strain(at, t, constants)
	}
	e.probe(at, true, e.finder.Edges(n, constants)...)
	if n == shape.Any {
		e.probe(at, true, "b")
	}
	e.varySize(at, constants)
	if n.IsMap() {
		e.varyKeys(at, constants)
	}
	if fields, isObject := valueAt(at.holder, at.path).(object); isObject && e.readsCode && n.KeepsUnknown() {
		e.probe(at, true, withUnknownField(fields))
	}
	if n.Nullable {
		e.probe(at, false, nil)
	}
	if isText(n) && e.needsAssortment(at) {
		like, _ := valueAt(at.holder, at.path).(string)
		e.probe(at, false, e.finder.Assorted(n, like)...)
	}
	if e.readsCode {
		e.probeMessages(at)
		e.findBoundaries(at, trial{at.holder})
	}
	if !isIdentity(at.path) {
		e.try(trial{example.With(at.holder, at.path, absent)}, at.path)
	}
}

// needsAssortment reports whether code that we cannot read has a say about a string, or a rule is to
// tell it from every other.
func (e *explorer) needsAssortment(at *site) bool {
	if isIdentity(at.path) {
		return len(e.others) > 0
	}
	isLocked := slices.ContainsFunc(e.properties, func(p property) bool {
		locked, ok := p.(immutable)
		return ok && e.field(locked.pattern) == e.field(at.path)
	})
	return e.readsCode || isLocked || len(at.admitted()) == 0 && slices.ContainsFunc(at.probes, func(p probe) bool { return !p.isBySchema() })
}

func isText(n *shape.Node) bool { return len(n.Enum) == 0 && (n.Type == "string" || n.XIntOrString) }

// probe tries the values that a site has not had, and reports whether the last was admitted.
func (e *explorer) probe(at *site, isSharp bool, values ...any) (admitted bool) {
	for _, value := range values {
		if i := slices.IndexFunc(at.probes, func(p probe) bool { return reflect.DeepEqual(p.value, value) }); i >= 0 {
			admitted, at.probes[i].isSharp = at.probes[i].admitted, at.probes[i].isSharp || isSharp
			continue
		}
		if takesForEver(value) || e.isOver() {
			continue
		}
		t, o := e.admit(trial{e.finder.Put(at.holder, at.path, value)}, at.path)
		if admitted = o.admitted; admitted && len(at.admitted()) == 0 {
			at.holder = t.last()
		}
		if sent := valueAt(t.last(), at.path); sent != absent {
			at.probes = append(at.probes, probe{sent, t.last(), o, isSharp})
		}
	}
	return admitted
}

// varySize gives a string, a list or a map each size that matters.
func (e *explorer) varySize(at *site, constants []any) {
	n := e.finder.Schema(at.path)
	sizes := e.finder.Sizes(n, constants)
	switch {
	case n.Element() != nil:
		sizes = append([]int{1, 2}, sizes...)
	case n.MaxProperties != nil && len(n.Fields) > 0:
		sizes = []int{min(int(*n.MaxProperties), len(n.Fields))}
	case !isText(n):
		return
	}
	for _, size := range sizes {
		values := e.finder.Sized(e.ctx, at.holder, at.path, size)
		// A repair costs more than a trial, so a filling that needs none goes first.
		if i := slices.IndexFunc(values, func(value any) bool {
			return e.try(trial{e.finder.Put(at.holder, at.path, value)}, at.path).admitted
		}); i >= 0 {
			values = values[i:]
		}
		e.probe(at, size <= maxSharpSize, values[:min(len(values), 1)]...)
	}
	for _, p := range at.admitted() {
		if items, _ := p.value.([]any); len(items) == 2 && (n.XListType == nil || *n.XListType == "atomic") {
			e.probe(at, true, []any{items[0], items[0]}, []any{items[1], items[0]})
			break
		}
	}
}

// maxSharpSize keeps long values, which are slow to judge, out of combinations.
const maxSharpSize = 70

// varyKeys gives a map the keys that rules name, and some that code may stumble over.
func (e *explorer) varyKeys(at *site, constants []any) {
	keys := textsIn(constants)
	if e.readsCode {
		keys = append(keys, "example.com/a.b", "A", "a b", "a=b,c", "")
	}
	for _, p := range at.admitted() {
		if entries, _ := p.value.(object); len(entries) > 0 {
			for _, key := range keys {
				e.probe(at, false, object{key: entries[slices.Min(slices.Collect(maps.Keys(entries)))]})
			}
			return
		}
	}
}

// varyMetadata sets the labels or the annotations that policies name, and one of no meaning.
func (e *explorer) varyMetadata(path fieldref.Path) {
	texts := textsIn(e.constantsOf(path))
	if !e.readsCode && len(texts) == 0 {
		return
	}
	for _, key := range append(slices.Clone(texts), "example.com/key") {
		if len(validation.IsQualifiedName(key)) > 0 {
			continue
		}
		at := &site{path: path.Child(key), holder: e.finder.Bases()[0], isMentioned: slices.Contains(texts, key)}
		at.isSwitch, e.sites = at.isMentioned, append(e.sites, at)
		for _, value := range append(slices.Clone(texts), "a", "") {
			if value != key && (path[1].Key == "annotations" || len(validation.IsValidLabelValue(value)) == 0) {
				e.probe(at, true, value)
			}
		}
	}
}

func textsIn(values []any) (texts []string) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// nearest returns the sites, those nearest to path first.
func (e *explorer) nearest(path fieldref.Path) []*site {
	return slices.SortedStableFunc(slices.Values(e.sites), func(a, b *site) int { return cmp.Compare(distance(a.path, path), distance(b.path, path)) })
}
