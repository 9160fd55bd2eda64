package example

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file finds the requests that show what a schema makes of one value.

// Mistype looks for a request that only the rule c refuses, because the int-or-string n holds
// the wrong one of the two for it. That is a string if text is set, and else an integer.
func (b *Breaker) Mistype(ctx context.Context, c *Constraint, n *shape.Node, text bool) (Case, bool) {
	isText := func(value any) bool { _, is := value.(string); return is }
	h := b.holderOf(ctx, n)
	if pathTo(n, h.draft) == nil {
		return Case{}, false
	}
	values := slices.DeleteFunc(b.samples(n, hintsOf(c.Rule.Syntax), editsPerField), func(value any) bool { return isText(value) != text })
	starts := startsOf(c.Rule, h.draft)
	start := starts[len(starts)-1]
	holds := func(d draft) bool {
		return slices.ContainsFunc(slices.Collect(pathsTo(n, d)), func(path fieldref.Path) bool { return isText(d.at(path)) == text })
	}
	// The rule may come to the value only under some condition. Making it false leads there.
	reaching := either(just(start), atMost(editsPerField, b.steer(ctx, c.Rule, pathTo(c.Node, start), false, start)))
	candidates := then(reaching, func(d draft) drafts {
		return across(slices.Collect(pathsTo(n, d)), func(path fieldref.Path) drafts { return b.each(d, path, values[:min(len(values), 2)]...) })
	})
	return b.first(ctx, h, candidates, &aim{holds: holds, breaks: c, byError: upstream.IsAboutOverload})
}

// Admit looks for a valid object that has one of the values at n.
func (b *Breaker) Admit(ctx context.Context, n *shape.Node, values ...any) (Case, bool) {
	h := b.holderOf(ctx, n)
	path := pathTo(n, h.draft)
	if path == nil {
		return Case{}, false
	}
	holds := func(d draft) bool {
		return slices.ContainsFunc(values, func(value any) bool { return reflect.DeepEqual(value, d.at(path)) })
	}
	return b.first(ctx, h, b.each(h.draft, path, values...), &aim{holds: holds})
}

// Lacking returns an object whose value at n has none of the fields. It need not be invalid for that alone.
func (b *Breaker) Lacking(ctx context.Context, n *shape.Node, fields []string) (Case, bool) {
	h := b.holderOf(ctx, n)
	path := pathTo(n, h.draft)
	if path == nil {
		return Case{}, false
	}
	whole, _ := h.own(path).(map[string]any)
	rest := maps.Clone(whole)
	for _, name := range fields {
		delete(rest, name)
	}
	return Case{Base: h.base, Object: b.edit(h.draft, path, rest).object(newSide)}, true
}

func (b *Breaker) first(ctx context.Context, h holder, candidates drafts, aim *aim) (found Case, ok bool) {
	ok = b.search(ctx, h, candidates, aim, func(candidate Case) bool { found = candidate; return true })
	return found, ok
}

// Holding returns an object that has a value at n, and little else. It need not be valid. With a
// nil value, it has the plainest that n takes.
func (b *Breaker) Holding(ctx context.Context, n *shape.Node, value any) (Case, bool) {
	h := b.holderOf(ctx, n)
	path := pathTo(n, h.draft)
	if path != nil && value != nil {
		h.draft = b.edit(h.draft, path, value)
	}
	return Case{Object: h.object(newSide)}, path != nil
}
