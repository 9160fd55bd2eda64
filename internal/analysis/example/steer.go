package example

import (
	"context"
	"slices"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file edits a draft so that a rule comes out true or false. It follows the rule's syntax
// down to the values that decide, and runs each part to see whether an edit had its effect.

// The bounds of steering one rule.
const (
	maxSteerSteps = 6000
	// maxWays is how many ways to settle one condition are passed on.
	maxWays = 4
)

// A steering is one search for edits.
type steering struct {
	*Finder
	ctx context.Context
	// steps counts up to limit.
	steps, limit int
	// telling are strings to try before any other.
	telling []string
}

// steer returns drafts in which a rule, with self at a path, has the wanted value.
func (f *Finder) steer(ctx context.Context, r *rule.Rule, path fieldref.Path, want bool, d draft) drafts {
	return (&steering{Finder: f, ctx: ctx, limit: maxSteerSteps}).truth(ruleAt(r, path), want, d)
}

// step reports whether the search may go on.
func (s *steering) step() bool {
	if s.steps++; s.steps > s.limit {
		s.gaveUp = true
	}
	return s.steps <= s.limit && !s.isExhausted() && s.ctx.Err() == nil
}

// briefly gives a way that may well lead nowhere only a share of the steps that are left.
func (s *steering) briefly(way drafts) drafts {
	const share = 8
	return func(yield func(draft) bool) {
		outer := s.limit
		s.limit = s.steps + (outer-s.steps)/share
		for d := range way {
			left := s.limit - s.steps
			if s.limit = outer; !yield(d) {
				return
			}
			s.limit = min(outer, s.steps+left)
		}
		s.limit = outer
	}
}

// comparesWithItself is true where a rule about pairs of items meets one item twice.
func (s *steering) comparesWithItself(t term, d draft) bool {
	if opposites[t.op()] == "" {
		return false
	}
	path := s.place(t.arg(0), d)
	return path != nil && slices.Equal(path, s.place(t.arg(1), d)) && t.arg(0).op() == t.arg(1).op()
}

// until returns d if it passes the test, and else those of the edits that do.
func (s *steering) until(test func(draft) bool, d draft, edits func() drafts) drafts {
	return func(yield func(draft) bool) {
		if !s.step() {
			return
		}
		if test(d) {
			yield(d)
			return
		}
		for next := range edits() {
			if !s.step() || test(next) && !yield(next) {
				return
			}
		}
	}
}

func (s *steering) is(t term, want bool, d draft) bool { return s.eval(t, d) == types.Bool(want) }

// truth returns drafts in which a condition has the wanted value.
func (s *steering) truth(t term, want bool, d draft) drafts {
	holds := func(d draft) bool { return s.is(t, want, d) }
	return s.until(holds, d, func() drafts {
		switch op := t.op(); op {
		case operators.LogicalNot:
			return s.truth(t.arg(0), !want, d)
		case operators.LogicalAnd, operators.LogicalOr:
			if want == (op == operators.LogicalAnd) {
				return s.both(t.arg(0), want, t.arg(1), want, d)
			}
			return either(s.truth(t.arg(0), want, d), s.truth(t.arg(1), want, d))
		case operators.Conditional:
			return s.eachBranch(t, d, func(taken bool, branch term) drafts { return s.both(t.arg(0), taken, branch, want, d) })
		case operators.Has, "hasValue":
			return either(s.presence(t.arg(0), want, d), atMost(maxWays, where(s.guess(t, d), holds)))
		case operators.All, operators.Exists:
			if want == (op == operators.All) {
				return then(s.define(t.arg(0), d), func(d draft) drafts { return s.every(t, want, d) })
			}
			return either(s.another(t, want, d), s.withPair(t, d))
		case operators.ExistsOne, "existsOne":
			return then(s.define(t.arg(0), d), func(d draft) drafts { return either(just(d), s.exactlyOne(t, want, d)) })
		case "orValue":
			if mapped := t.arg(0); mapped.op() == "optMap" {
				return either(s.mapped(mapped, want, d), s.presence(mapped.arg(0), false, d))
			}
		}
		if s.comparesWithItself(t, d) {
			return s.define(t, d)
		}
		return atMost(maxWays, where(then(s.define(t, d), func(d draft) drafts {
			return either(just(d), s.relate(t, want, d), s.guess(t, d))
		}), holds))
	})
}

// both settles two conditions, and the first again in case the second has undone it.
func (s *steering) both(a term, wantA bool, b term, wantB bool, d draft) drafts {
	first := func(d draft) drafts { return s.truth(a, wantA, d) }
	return then(then(first(d), func(d draft) drafts { return s.truth(b, wantB, d) }), first)
}

// eachBranch tries the branch of a conditional that d takes, and then the other.
func (s *steering) eachBranch(t term, d draft, try func(taken bool, branch term) drafts) drafts {
	taken := !s.is(t.arg(0), false, d)
	return across([]bool{taken, !taken}, func(taken bool) drafts {
		if taken {
			return try(true, t.arg(1))
		}
		return try(false, t.arg(2))
	})
}

// presence sets or removes the value that t reads.
func (s *steering) presence(t term, want bool, d draft) drafts {
	path := s.place(t, d)
	switch {
	case len(path) < 2:
		return nothing
	case !want && d.at(path[:len(path)-1]) == nil: // has() is an error without the parent
		return then(s.set(path[:len(path)-1], d), func(d draft) drafts { return s.each(d, path, Absent{}) })
	case !want:
		return s.each(d, path, Absent{})
	}
	return s.set(path, d)
}

// set gives a path some plain values.
func (s *steering) set(path fieldref.Path, d draft) drafts {
	return atMost(2, later(func() drafts { return s.each(d, path, s.samples(s.schemaAt(path), Hints{}, 2)...) }))
}

// mapped settles the body of an optMap.
func (s *steering) mapped(t term, want bool, d draft) drafts {
	path := s.place(t.arg(0), d)
	if path == nil {
		return nothing
	}
	body := bind(t, member{value: term{path: path}}, 0)
	return then(s.define(term{path: path}, d), func(d draft) drafts { return s.truth(body, want, d) })
}

// define returns drafts in which t is no error.
func (s *steering) define(t term, d draft) drafts {
	if t.op() == rule.OpVariable { // it is bound to nothing, so it names a library or a type
		return just(d)
	}
	isDefined := func(d draft) bool { return !types.IsError(s.eval(t, d)) }
	return atMost(2, s.until(isDefined, d, func() drafts {
		if path := s.place(t, d); len(path) > 1 {
			return s.set(path, d)
		}
		switch t.op() {
		case "":
			return nothing
		case operators.Conditional:
			return s.eachBranch(t, d, func(taken bool, branch term) drafts {
				return then(s.truth(t.arg(0), taken, d), func(d draft) drafts { return s.define(branch, d) })
			})
		case operators.LogicalAnd, operators.LogicalOr, operators.Has:
			return either(s.truth(t, true, d), s.truth(t, false, d))
		}
		operands := just(d)
		for i := range t.expr.Operands() {
			operands = then(operands, func(d draft) drafts { return s.define(t.arg(i), d) })
		}
		return then(operands, func(d draft) drafts { return either(just(d), s.defineBodies(t, d), s.grow(t, nil, d), s.guess(t, d)) })
	}))
}

// defineBodies mends the first member of a collection on which a macro's body is an error.
func (s *steering) defineBodies(t term, d draft) drafts {
	if t.expr.Variables() == 0 {
		return nothing
	}
	for _, m := range s.members(t.arg(0), d) {
		if body := bind(t, m, 0); types.IsError(s.eval(body, d)) {
			return then(s.define(body, d), func(d draft) drafts { return s.define(t, d) })
		}
	}
	return nothing
}
