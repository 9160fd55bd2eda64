package example

import (
	"iter"
	"slices"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// A draft is a request that is being worked on. Its paths start with the index of an object:
// newSide for what is sent, and oldSide for what an update finds stored.
type draft struct {
	// written are the objects as a user would write them, and seen as rules see them: pruned and defaulted.
	written, seen []any
}

const (
	newSide = iota
	oldSide
)

// drafts are the results of some step of a search, the most promising first.
type drafts = iter.Seq[draft]

func onSide(side int, path fieldref.Path) fieldref.Path {
	return slices.Concat(fieldref.Path{}.At(side), path)
}

func (f *Finder) draftOf(objects ...any) draft {
	d := draft{written: objects, seen: make([]any, len(objects))}
	for side := range objects {
		d.seen[side] = f.settle(objects[side])
	}
	return d
}

// settle leaves it to the stages to report an object that cannot be pruned.
func (f *Finder) settle(value any) map[string]any {
	obj, _ := value.(map[string]any)
	if settled, err := f.checker.Settle(obj); err == nil {
		obj = settled
	}
	f.effort += 10 + effortOf(obj, false)
	return obj
}

// object returns one side as it is written, or nil if d has no such side.
func (d draft) object(side int) map[string]any { return objectAt(d.written, side) }

func objectAt(sides []any, side int) map[string]any {
	if side >= len(sides) {
		return nil
	}
	obj, _ := sides[side].(map[string]any)
	return obj
}

// at returns the value that rules see, or nil.
func (d draft) at(path fieldref.Path) any {
	value, _ := path.Get(d.seen)
	return value
}

// own returns the value as it is written, or else its default.
func (d draft) own(path fieldref.Path) any {
	if value, _ := path.Get(d.written); value != nil {
		return value
	}
	return d.at(path)
}

func (f *Finder) schemaAt(path fieldref.Path) *shape.Node { return f.root.At(path[1:]) }

// edit returns d with a value at path. What leads there is written out or made up first.
func (f *Finder) edit(d draft, path fieldref.Path, value any) draft {
	side := path[0].Index
	if side >= len(d.written) || value == (Absent{}) && d.own(path) == nil || slices.ContainsFunc(path, func(s fieldref.Step) bool { return s.Index < 0 || s.Index > maxItems }) {
		return d
	}
	var written any = d.written
	for i := 2; i < len(path); i++ {
		parent, _ := path[:i].Get(written)
		if parent == nil {
			if parent = d.at(path[:i]); parent == nil {
				parent = f.nth(f.schemaAt(path[:i]), 0)
			}
		}
		if list, ok := parent.([]any); ok && len(list) < path[i].Index {
			parent = f.resized(f.schemaAt(path[:i]), list, path[i].Index)
		}
		written = Set(written, path[:i], parent)
	}
	edited := draft{seen: slices.Clone(d.seen)}
	edited.written, _ = Set(written, path, value).([]any)
	if len(edited.written) != len(d.written) { // an object itself cannot be removed
		return d
	}
	edited.seen[side] = f.settle(edited.written[side])
	return edited
}

// each returns d with each of the values at path.
func (f *Finder) each(d draft, path fieldref.Path, values ...any) drafts {
	return across(values, func(value any) drafts { return just(f.edit(d, path, value)) })
}

func just(d draft) drafts { return func(yield func(draft) bool) { yield(d) } }

func nothing(func(draft) bool) {}

// later puts off the work of making drafts until they are asked for.
func later(work func() drafts) drafts { return func(yield func(draft) bool) { work()(yield) } }

func across[T any](choices []T, step func(T) drafts) drafts {
	return then(slices.Values(choices), step)
}

func either(ways ...drafts) drafts { return across(ways, func(way drafts) drafts { return way }) }

// then takes a further step from each of the first.
func then[T any](first iter.Seq[T], step func(T) drafts) drafts {
	return func(yield func(draft) bool) {
		for d := range first {
			for next := range step(d) {
				if !yield(next) {
					return
				}
			}
		}
	}
}

func where(all drafts, keep func(draft) bool) drafts {
	return func(yield func(draft) bool) { all(func(d draft) bool { return !keep(d) || yield(d) }) }
}

// orElse returns the first drafts, or the second if there are none.
func orElse(first, second drafts) drafts {
	return func(yield func(draft) bool) {
		isEmpty := true
		if first(func(d draft) bool { isEmpty = false; return yield(d) }); isEmpty {
			second(yield)
		}
	}
}

func atMost(count int, all drafts) drafts {
	return func(yield func(draft) bool) {
		taken := 0
		for d := range all {
			if taken++; !yield(d) || taken == count {
				return
			}
		}
	}
}
