package example

import (
	"context"
	"slices"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// Withhold looks for a request that only the rule c refuses, because an object of the schema parent lacks a key.
func (b *Breaker) Withhold(ctx context.Context, c *Constraint, parent *shape.Node, key string) (Case, bool) {
	h := b.holderOf(ctx, parent)
	self := pathTo(c.Node, h.draft)
	if self == nil {
		return Case{}, false
	}
	// The holder is valid, so it may have what spares the rule the key.
	bare := h.draft
	for _, f := range c.Node.Fields {
		if c.Rule.Names(f.Name) && !f.IsRequired() && !slices.Contains(parent.Line(), f) {
			bare = b.edit(bare, self.Child(f.Name), Absent{})
		}
	}
	// The rule may come to the key only under some condition. Making it false leads there.
	reaching := across(startsOf(c.Rule, bare), func(start draft) drafts {
		return either(just(start), atMost(maxSteered, b.steer(ctx, c.Rule, self, false, start)), atMost(maxWays, b.steer(ctx, c.Rule, self, true, start)))
	})
	var gone any = Absent{}
	if slices.Contains(parent.Required, key) {
		gone = nil // to a rule a null is absent
	}
	candidates := then(reaching, func(d draft) drafts {
		return across(slices.Collect(pathsTo(parent, d)), func(path fieldref.Path) drafts {
			without := func(d draft, side int) draft { return b.edit(d, onSide(side, path[1:]).Child(key), gone) }
			return slices.Values([]draft{without(without(d, newSide), oldSide), without(d, newSide), without(d, oldSide)})
		})
	})
	escaped, _ := apiservercel.Escape(key)
	return b.first(ctx, h, candidates, &aim{breaks: c, byError: func(message string) bool {
		return upstream.IsAboutMissingKey(message, key) || upstream.IsAboutMissingKey(message, escaped)
	}})
}
