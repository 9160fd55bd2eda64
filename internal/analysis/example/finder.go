// Package example searches for small objects that a schema admits and that have some
// property. Values are built to fit the OpenAPI keywords, a rule is met or broken by following
// its syntax to the values that decide, and a junctor by trying edits of the fields that it
// mentions. Every search is bounded by a count of steps and not by time, so the same question
// always gets the same answer.
package example

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	celgo "github.com/google/cel-go/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// The bounds of one search.
const (
	maxCandidates  = 1500
	maxRepairs     = 3
	maxRepairSteps = 250
)

// weight is how many steps a value counts for, since rules take longer on a large one.
func weight(encoded string) int { return 1 + min(len(encoded)/500, 100) }

// A Finder finds the objects of one schema. It is not safe for concurrent use.
type Finder struct {
	root    *shape.Node
	checker *Checker
	seed    map[string]any
	// plausible asks for strings that a person might write, and not for the shortest.
	plausible bool
	gaveUp    bool
	// effort counts up to mostEffort.
	effort, mostEffort int

	constraints func() constraints
	patterns    map[string]*pattern.Pattern
	programs    map[string]celgo.Program
	celSchemas  map[*shape.Node]common.Schema
	sizes       map[*shape.Node]int
	nthTexts    map[nthOf]any
}

// A Goal is the property that an object is to have.
type Goal func(obj map[string]any) bool

// NewFinder returns a finder for the resources that checker judges.
func NewFinder(checker *Checker, apiVersion, kind string) *Finder {
	return newFinder(checker, apiVersion, kind, false)
}

func newFinder(checker *Checker, apiVersion, kind string, plausible bool) *Finder {
	f := &Finder{
		root: withName(checker.Root()), checker: checker, plausible: plausible, mostEffort: maxEffort,
		constraints: sync.OnceValue(func() constraints { return readConstraints(checker.Root()) }),
		patterns:    map[string]*pattern.Pattern{}, programs: map[string]celgo.Program{},
		celSchemas: map[*shape.Node]common.Schema{}, sizes: map[*shape.Node]int{}, nthTexts: map[nthOf]any{},
	}
	f.seed = f.object(f.root, 0)
	f.seed["apiVersion"], f.seed["kind"] = apiVersion, kind
	if checker.Root().Child("metadata").Property("name") == nil {
		f.seed["metadata"] = map[string]any{"name": "example"}
	}
	return f
}

// withName returns root with the metadata that can be searched: rules read the name, though
// no schema has to declare it.
func withName(root *shape.Node) *shape.Node {
	name, metadata, searched := derive(root.Child("metadata").Child("name"), "name"), derive(shape.Any, "metadata"), derive(root, "")
	name.Type, name.MaxLength, name.Pattern = "string", cmp.Or(name.MaxLength, new(int64(253))), cmp.Or(name.Pattern, `^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)
	metadata.Type, metadata.Required, metadata.Fields = "object", []string{"name"}, []*shape.Node{name}
	searched.Required = append(slices.Clip(root.Required), "metadata")
	searched.Fields = append(slices.DeleteFunc(slices.Clone(root.Fields), func(f *shape.Node) bool { return shape.IsEnvelope(f.Name) }), metadata)
	slices.SortFunc(searched.Fields, func(a, b *shape.Node) int { return strings.Compare(a.Name, b.Name) })
	return searched
}

// Find returns valid objects that meet the goal. It varies the value at path, starting
// with values, and changes the rest only as far as the schema demands.
func (f *Finder) Find(ctx context.Context, path fieldref.Path, values []any, h Hints, goal Goal) iter.Seq[map[string]any] {
	return func(yield func(map[string]any) bool) {
		if f.Values(path) >= maxSize/valueSize {
			f.gaveUp = true
			return
		}
		defer f.ask()()
		base, _ := f.reach(f.root, f.seed, path).(map[string]any)
		reaches := &aim{holds: func(d draft) bool { _, has := path.Get(d.object(newSide)); return has }}
		if repaired, ok := f.repair(ctx, f.attempt(ctx, f.draftOf(base), reaches), reaches); ok {
			base = repaired.object(newSide)
		}
		var flawed []attempt
		for obj := range f.Vary(ctx, base, path, values, h) {
			if !goal(obj) {
				continue
			}
			if a := f.attempt(ctx, f.draftOf(obj), &aim{}); a.cost > 0 {
				flawed = append(flawed, a)
			} else if !yield(obj) {
				return
			}
		}
		slices.SortStableFunc(flawed, byCost)
		defer f.ask()()
		meets := &aim{holds: func(d draft) bool { return goal(d.object(newSide)) }}
		for _, a := range flawed[:min(len(flawed), maxRepairs)] {
			if repaired, ok := f.repair(ctx, a, meets); ok && !yield(repaired.object(newSide)) {
				return
			}
		}
	}
}

// Vary returns obj with other values at path, valid or not: the given ones, its own, and
// then ever more distant edits.
func (f *Finder) Vary(ctx context.Context, obj map[string]any, path fieldref.Path, values []any, h Hints) iter.Seq[map[string]any] {
	return func(yield func(map[string]any) bool) {
		n, seen := f.root.At(path), map[string]bool{}
		var queue []any
		spent := 0
		offer := func(values []any) bool {
			for _, value := range values {
				key := JSON([]any{value, value == Absent{}})
				if seen[key] {
					continue
				}
				seen[key], queue = true, append(queue, value)
				spent += weight(key)
				if f.gaveUp = f.gaveUp || spent > maxCandidates; spent > maxCandidates || ctx.Err() != nil || !yield(With(obj, path, value)) {
					return false
				}
			}
			return true
		}
		own, _ := path.Get(obj)
		if !offer(values) || !offer([]any{own}) || len(path) > 0 && !offer(f.samples(n, h, all)) || !isComposite(n) {
			return
		}
		for i := 0; i < len(queue); i++ {
			if !offer(f.edits(n, queue[i], h, all)) {
				return
			}
		}
	}
}

// Nearby returns edits of obj that leave the value at path alone, the nearest first, each
// with the field that it changes. They need not be valid.
func (f *Finder) Nearby(obj map[string]any, path fieldref.Path) iter.Seq2[fieldref.Path, map[string]any] {
	return func(yield func(fieldref.Path, map[string]any) bool) {
		for depth := len(path); depth >= 0; depth-- {
			parent := path[:depth]
			value, found := parent.Get(obj)
			if n := f.root.At(parent); found && isComposite(n) {
				for _, edit := range f.edits(n, value, Hints{shallow: true}, editsPerField) {
					edited := With(obj, parent, edit)
					changes := fieldref.Diff(obj, edited)
					if len(changes) != 1 || path.HasPrefix(changes[0].Path) || f.isIdentity(changes[0].Path) {
						continue
					}
					if !yield(changes[0].Path, edited) {
						return
					}
				}
			}
		}
	}
}

// isIdentity reports whether an edit at path would make it another object or list item.
func (f *Finder) isIdentity(path fieldref.Path) bool {
	last := len(path) - 1
	return path[0].Key == "metadata" || last > 1 && slices.Contains(f.root.At(path[:last-1]).XListMapKeys, path[last].Key)
}

// Samples returns some values that are likely to fit the schema at path.
func (f *Finder) Samples(path fieldref.Path) []any {
	return f.samples(f.root.At(path), Hints{}, editsPerField)
}

// Other returns a list or an object for path that shares no item or field with value.
func (f *Finder) Other(path fieldref.Path, value any) any {
	n := f.root.At(path)
	if list, ok := value.([]any); ok {
		return []any{f.item(n, len(list))}
	}
	fields, _ := value.(map[string]any)
	other := f.fill(n, maps.Clone(fields), len(fields)+1)
	for name := range fields {
		delete(other, name)
	}
	return other
}
