package generate

import (
	"context"
	"slices"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/shape"
)

// useFreedoms finds the cases for what a schema allows: they fail when a field becomes required or
// is dropped, a default changes, or a list becomes a set.
func (s *search) useFreedoms(ctx context.Context) {
	for _, freedom := range []example.Freedom{example.ToOmit, example.ToRepeat, example.ToEmpty, example.ToSet} {
		// A status that is a subresource is written by itself, and only it is checked then.
		var main, status []*shape.Node
		for n := range s.root.All() {
			switch {
			case !freedom.IsOf(n) || !s.isFree(n) || freedom == example.ToSet && s.isSet[n]:
			case s.hasStatus() && n.Parent != nil && n.Line()[1].Name == "status" && (freedom != example.ToOmit || n.Parent != s.root):
				status = append(status, n)
			default:
				main = append(main, n)
			}
		}
		for _, nodes := range [][]*shape.Node{main, status} {
			s.breaker.Allow(ctx, freedom, nodes, func(u example.Use) bool { return s.use(ctx, freedom, u) })
		}
	}
}

// isFree reports whether n is in the scope, and the CRD's author decides what it allows.
func (s *search) isFree(n *shape.Node) bool {
	isEnvelope := func(n *shape.Node) bool { return n.Parent != nil && n.Parent.IsResource() && shape.IsEnvelope(n.Name) }
	return !s.isStandard[n] && !s.crossplane.Has(n.Field()) && !slices.ContainsFunc(n.Line(), isEnvelope) &&
		s.freeIn.Has(coverage.Rule{Kind: coverage.Schema, Field: n.Field(), Versions: []string{s.Name}})
}

func (s *search) use(ctx context.Context, freedom example.Freedom, u example.Use) bool {
	tried, result := s.allowed(ctx, u.Case, nameOfUse(freedom, u.Nodes))
	if tried == nil {
		return false
	}
	if freedom == example.ToOmit {
		depth := 1
		if len(s.crossplane) > 0 { // its fields are in the spec and the status
			depth = 2
		}
		tried.want = slices.Concat(tried.want, wantSaved(result.Object().Object, u.Paths, depth))
	}
	s.uses = append(s.uses, tried)
	return true
}
