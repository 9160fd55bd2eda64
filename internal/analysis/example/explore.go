package example

import (
	"context"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file serves a search whose goals are its own: it puts values of its choice in an object, and
// has the rest of the object made to fit.

// Schema returns that of the value at path. Unlike the checker's, it describes the object's name.
func (f *Finder) Schema(path fieldref.Path) *shape.Node { return f.root.At(path) }

// Site returns a small object that has a value of n, and the path of the value. The object is
// valid if a valid one was found, and nil if there is no room for such a value.
func (b *Breaker) Site(ctx context.Context, n *shape.Node) (map[string]any, fieldref.Path) {
	h := b.holderOf(ctx, n)
	if path := pathTo(n, h.draft); path != nil {
		return h.object(newSide), path[1:]
	}
	return nil, nil
}

// Put is [With], but makes up what is missing on the way to path, with the fields that it requires.
func (f *Finder) Put(obj map[string]any, path fieldref.Path, value any) map[string]any {
	if _, hasParent := path[:max(len(path)-1, 0)].Get(obj); hasParent {
		return With(obj, path, value)
	}
	defer f.ask()()
	return f.edit(f.draftOf(obj), onSide(newSide, path), value).object(newSide)
}

// Mend returns a valid request that is near c. At each of the paths to keep, both objects stay
// without a value, or keep their scalar, or the size of their list or object.
func (f *Finder) Mend(ctx context.Context, c Case, keep ...fieldref.Path) (Case, bool) {
	defer f.ask()()
	if len(keep) > 1 { // values that were put together by chance often exclude each other
		f.effort = maxEffort - maxEffort/10
	}
	start := f.draftOf(c.Object)
	if c.Old != nil {
		start = f.draftOf(c.Object, c.Old)
	}
	var kept []fieldref.Path
	for side := range start.written {
		for _, path := range keep {
			kept = append(kept, onSide(side, path))
		}
	}
	aim := &aim{holds: func(d draft) bool {
		return !slices.ContainsFunc(kept, func(path fieldref.Path) bool { return !keeps(start, d, path) })
	}}
	first := f.attempt(ctx, start, aim)
	for _, flaw := range first.flaws {
		if !isComposite(f.schemaAt(flaw.path)) && slices.ContainsFunc(kept, func(path fieldref.Path) bool { return slices.Equal(path, flaw.path) }) {
			return c, false // no other field has a say
		}
	}
	mended, ok := f.repair(ctx, first, aim)
	if ok {
		c.Object, c.Old = mended.object(newSide), mended.object(oldSide)
	}
	return c, ok
}

func keeps(before, after draft, path fieldref.Path) bool {
	was, had := path.Get(before.written)
	is, has := path.Get(after.written)
	switch was.(type) {
	case map[string]any, []any:
		return is != nil && sizeOf(is) == sizeOf(was)
	}
	return had == has && reflect.DeepEqual(was, is)
}
