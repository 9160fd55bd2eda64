package example

import (
	"context"
	"slices"

	"github.com/google/cel-go/common/types"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file finds, for each small edit of a rule, a request that the edited rule would judge otherwise.

// The bounds of the search for one edit. Many edits change nothing, and each of those uses them up.
const (
	maxStepsPerEdit      = 800
	maxCandidatesPerEdit = 12
	// effortPerEdit is for a small object. To that comes the effort of making a large one so many times.
	effortPerEdit, copiesPerEdit = 30_000, 100
)

// A Decision is a case that one condition of a rule decides.
type Decision struct {
	Case
	// Allowed is set if the request is valid. Otherwise it breaks the rule, and nothing else.
	Allowed bool
	// Condition is the part of the rule that decides.
	Condition string
}

// Decide offers accept cases for the rule c, until each small edit of the rule changes the result of
// one that it took, or of one of the known cases. It returns the conditions for whose edits it found none.
func (b *Breaker) Decide(ctx context.Context, c *Constraint, known []Case, accept func(Decision) bool) (undecided []string) {
	h := b.holderOf(ctx, c.Node)
	path := pathTo(c.Node, h.draft)
	if path == nil {
		return nil
	}
	b.mostEffort = min(effortPerEdit+copiesPerEdit*effortOf(h.seen, false), maxEffort)
	defer func() { b.mostEffort = maxEffort }()
	taken := []draft{b.bases[h.base]}
	starts := startsOf(c.Rule, h.draft)
	for _, k := range known {
		taken = append(taken, b.draftOfCase(k))
	}
	// What has the rule's own case is often one step from the others.
	if last := taken[len(known)]; len(known) > 0 && known[len(known)-1].Base == h.base && last.at(path) != nil && weight(JSON(last.seen)) < maxWays {
		starts = append(starts, last)
	}
	for _, edit := range rule.Edits(c.Rule.Rule) {
		edited := *c.Rule
		edited.Syntax = edit.Rule()
		notices := func(d draft) bool { return b.notices(c.Rule, &edited, d) }
		offer := func(found Case) bool {
			d := b.draftOfCase(found)
			isTaken := accept(Decision{found, !b.isFalse(c.Rule, d), conditionAt(c.Rule.Syntax, edit.At)})
			if isTaken {
				taken = append(taken, d)
			}
			return isTaken
		}
		isFoundFrom := func(start draft) bool {
			f := fork{ruleAt(c.Rule, path), ruleAt(&edited, path), edit.At}
			s := &steering{Finder: b.Finder, ctx: ctx, limit: maxStepsPerEdit, telling: tellingTexts(f)}
			return b.search(ctx, h, atMost(maxCandidatesPerEdit, s.differ(f, start)), &aim{holds: notices, breaks: c, orMeets: true}, offer)
		}
		if !slices.ContainsFunc(taken, notices) && !slices.ContainsFunc(starts, isFoundFrom) {
			if condition := conditionAt(c.Rule.Syntax, edit.At); !slices.Contains(undecided, condition) {
				undecided = append(undecided, condition)
			}
		}
		b.forget(edited.Syntax, edit.At)
		if ctx.Err() != nil {
			break
		}
	}
	return undecided
}

func (f *Finder) draftOfCase(c Case) draft {
	if c.Old == nil {
		return f.draftOf(c.Object)
	}
	return f.draftOf(c.Object, c.Old)
}

// notices reports whether a rule and an edit of it disagree at some value where the server runs them.
func (f *Finder) notices(own, edited *rule.Rule, d draft) bool {
	return f.runsWhere(own, d, func(path fieldref.Path) bool { return f.disagree(ruleAt(own, path), ruleAt(edited, path), d) })
}

// isFalse reports whether a rule refuses some value of d.
func (f *Finder) isFalse(r *rule.Rule, d draft) bool {
	return f.runsWhere(r, d, func(path fieldref.Path) bool { return f.eval(ruleAt(r, path), d) == types.False })
}

// runsWhere reports whether the test is true of some value at which the server runs a rule.
func (f *Finder) runsWhere(r *rule.Rule, d draft, test func(fieldref.Path) bool) bool {
	isUpdate := len(d.seen) > 1
	if isUpdate && !r.IsTransition { // a failure may ratchet
		return false
	}
	for path := range pathsTo(r.Node, d) {
		hasOld := isUpdate && d.at(onSide(oldSide, path[1:])) != nil
		if (hasOld && f.isCorrelated(path, d) || !hasOld && r.RunsOnCreate()) && test(path) {
			return true
		}
	}
	return false
}

// isCorrelated reports whether the server pairs the value at path with the old one at the same place.
func (f *Finder) isCorrelated(path fieldref.Path, d draft) bool {
	for i := 2; i < len(path); i++ {
		for _, key := range f.schemaAt(path[:i]).XListMapKeys {
			if at := path[:i+1].Child(key); JSON(d.at(at)) != JSON(d.at(onSide(oldSide, at[1:]))) {
				return false
			}
		}
	}
	return true
}

// forget drops the programs that only an edit needed, since a long rule has hundreds.
func (f *Finder) forget(edited *rule.Expr, at []int) {
	for _, i := range at {
		delete(f.programs, edited.Source())
		edited = edited.Args[i]
	}
}

// conditionAt returns the smallest part of a rule around an edit that says something by itself.
func conditionAt(e *rule.Expr, at []int) string {
	condition := e
	for _, i := range at {
		if e = e.Args[i]; readsVariable(e) && e.Op != rule.OpVariable && e.Op != rule.OpSelect {
			condition = e
		}
	}
	return condition.Source()
}

func readsVariable(e *rule.Expr) bool {
	return e.Op == rule.OpVariable || slices.ContainsFunc(e.Args, readsVariable)
}
