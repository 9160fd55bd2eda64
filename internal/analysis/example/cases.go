package example

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file finds requests that break one constraint, or that just meet it.

// The bounds of the search for one case.
const (
	maxCandidatesPerCase = 60
	maxRepairsPerCase    = 6
	maxShrinkSteps       = 40
)

// A Case is a request that the stages judge as it was asked for.
type Case struct {
	// Base is the index of the object that the case was made from.
	Base int
	// Object is what is sent. Old is what is stored, or nil for a create.
	Object, Old map[string]any
}

// A Breaker finds cases for the constraints of one schema. It is not safe for concurrent use.
type Breaker struct {
	*Finder
	bases   []draft
	holders map[*shape.Node]holder
}

// A holder is a draft, valid if possible, that has a value for some schema.
type holder struct {
	draft
	base int
}

// NewBreaker returns a breaker that starts from samples, which must be valid. With none it
// looks for a small valid object, and reports whether it found one.
func NewBreaker(ctx context.Context, checker *Checker, apiVersion, kind string, samples []map[string]any) (*Breaker, bool) {
	b := &Breaker{Finder: newFinder(checker, apiVersion, kind, true), holders: map[*shape.Node]holder{}}
	for _, sample := range samples {
		b.bases = append(b.bases, b.draftOf(sample))
	}
	if len(samples) > 0 {
		return b, true
	}
	seed := b.draftOf(b.seed)
	// With a spec in the base, no patch has to repeat what the spec requires.
	for _, n := range []*shape.Node{checker.Root().Property("spec"), checker.Root()} {
		if n == nil {
			continue
		}
		if d, ok := b.hold(ctx, seed, n, &aim{}); ok {
			b.bases = []draft{d}
			return b, true
		}
	}
	b.bases = []draft{seed}
	return b, false
}

// Bases returns the objects that the cases are made from. They are valid if NewBreaker said so.
func (b *Breaker) Bases() (objects []map[string]any) {
	for _, d := range b.bases {
		objects = append(objects, d.object(newSide))
	}
	return objects
}

// pathTo returns the first path at which the new object has a value of n, or nil.
func pathTo(n *shape.Node, d draft) fieldref.Path {
	for path := range pathsTo(n, d) {
		return path
	}
	return nil
}

func pathsTo(n *shape.Node, d draft) iter.Seq[fieldref.Path] {
	return func(yield func(fieldref.Path) bool) {
		var descend func(path fieldref.Path, line []*shape.Node) bool
		descend = func(path fieldref.Path, line []*shape.Node) bool {
			switch value := d.at(path); {
			case value == nil:
				return true
			case len(line) == 0:
				return yield(path)
			case !line[0].IsElement():
				return descend(path.Child(line[0].Name), line[1:])
			default:
				return !slices.ContainsFunc(stepsInto(value), func(step fieldref.Step) bool { return !descend(append(slices.Clip(path), step), line[1:]) })
			}
		}
		descend(onSide(newSide, nil), n.Line()[1:])
	}
}

func stepsInto(value any) (steps []fieldref.Step) {
	list, _ := value.([]any)
	for i := range list {
		steps = append(steps, fieldref.Step{Index: i, IsIndex: true})
	}
	fields, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		steps = append(steps, fieldref.Step{Key: name})
	}
	return steps
}

// holderOf prefers a base that has a value of n, and else adds one to the holder of its parent.
func (b *Breaker) holderOf(ctx context.Context, n *shape.Node) holder {
	if known, ok := b.holders[n]; ok {
		return known
	}
	h := holder{base: slices.IndexFunc(b.bases, func(d draft) bool { return pathTo(n, d) != nil })}
	if h.base >= 0 {
		h.draft = b.bases[h.base]
	} else {
		h = b.holderOf(ctx, n.Parent)
		aim := &aim{}
		var isValid bool
		if h.draft, isValid = b.hold(ctx, h.draft, n, aim); isValid {
			h.draft = b.shrink(ctx, h, aim)
		}
	}
	b.holders[n] = h
	return h
}

// hold adds a value of n to a draft that has its parent, and reports whether that is valid.
func (b *Breaker) hold(ctx context.Context, d draft, n *shape.Node, aim *aim) (draft, bool) {
	defer b.ask()()
	aim.holds = func(d draft) bool { return pathTo(n, d) != nil }
	if !aim.holds(d) {
		path := pathTo(n.Parent, d)
		switch {
		case path == nil:
			return d, false
		case n == n.Parent.Item:
			d = b.edit(d, path.At(0), b.item(b.schemaAt(path), 0))
		default:
			path = path.Child(cmp.Or(n.Name, MapKey))
			d = b.edit(d, path, b.nth(b.schemaAt(path), 0))
		}
	}
	if repaired, ok := b.repair(ctx, b.attempt(ctx, d, aim), aim); ok {
		return repaired.draft, true
	}
	return d, false
}

// Break offers accept the cases that break c and nothing else, until it takes one. If it takes
// none, Break returns the constraints that c was seen to fail with, if it was seen to fail.
func (b *Breaker) Break(ctx context.Context, c *Constraint, accept func(Case) bool) (found bool, alongside []*Constraint) {
	aim := &aim{breaks: c}
	if b.breakFor(ctx, aim, accept) {
		return true, nil
	}
	return false, aim.alongside
}

// BreakWith is Break, for cases that may break some others too.
func (b *Breaker) BreakWith(ctx context.Context, c *Constraint, others []*Constraint, accept func(Case) bool) bool {
	return b.breakFor(ctx, &aim{breaks: c, tolerates: others}, accept)
}

func (b *Breaker) breakFor(ctx context.Context, aim *aim, accept func(Case) bool) bool {
	c := aim.breaks
	for _, n := range startingPoints(c) {
		h := b.holderOf(ctx, n)
		path := pathTo(c.Node, h.draft)
		if path == nil {
			continue
		}
		if c.Rule == nil {
			return b.search(ctx, h, b.againstKeyword(ctx, c, path, h.draft), aim, accept)
		}
		for _, start := range startsOf(c.Rule, h.draft) {
			if b.search(ctx, h, b.steer(ctx, c.Rule, path, false, start), aim, accept) {
				return true
			}
		}
	}
	return false
}

// startingPoints returns the schemas from whose holders a search for c starts. A rule that compares
// items may need one that is valid before it is copied, since a repair changes one at a time.
func startingPoints(c *Constraint) []*shape.Node {
	nodes := []*shape.Node{c.Node}
	for n := range c.Node.All() {
		if c.Rule != nil && n != c.Node && n.Parent.IsElement() && c.Rule.Names(n.Name) && len(nodes) <= maxWays {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// startsOf returns the requests for one object in which a rule runs: an update that changes nothing, or a create.
func startsOf(r *rule.Rule, d draft) (starts []draft) {
	if r.IsTransition {
		starts = append(starts, draft{slices.Repeat(d.written, 2), slices.Repeat(d.seen, 2)})
	}
	if r.RunsOnCreate() {
		starts = append(starts, d)
	}
	return starts
}

// search offers the candidates that meet the aim as they are, and then those that can be repaired.
func (b *Breaker) search(ctx context.Context, h holder, candidates drafts, aim *aim, accept func(Case) bool) bool {
	offer := func(d draft) bool {
		if h.draft = d; aim.breaks != nil && aim.breaks.Rule != nil {
			d = b.shrink(ctx, h, aim)
		}
		return accept(Case{h.base, d.object(newSide), d.object(oldSide)})
	}
	defer b.ask()()
	var flawed []attempt
	seen, spent, repairs := map[string]bool{}, 0, 0
	repairBest := func() bool {
		slices.SortStableFunc(flawed, byCost)
		best := flawed[0]
		flawed, repairs = flawed[1:], repairs+1
		repaired, ok := b.repair(ctx, best, aim)
		return ok && offer(repaired.draft)
	}
	for d := range candidates {
		key := JSON(d.written)
		if seen[key] {
			continue
		}
		if seen[key], spent = true, spent+min(weight(key), maxWays); spent > maxCandidatesPerCase {
			break
		}
		switch a := b.attempt(ctx, d, aim); {
		case a.cost == 0 && offer(d):
			return true
		case a.cost > 0 && !math.IsInf(a.cost, 1):
			flawed = append(flawed, a)
		}
		// The first few ways to break a rule are the likeliest, and most need only a small repair.
		if aim.breaks != nil && aim.breaks.Rule != nil && len(flawed) == maxWays && repairs == 0 && !aim.orMeets {
			end := b.ask()
			found := repairBest()
			if end(); found {
				return true
			}
		}
		if b.effort > b.mostEffort/2 { // the rest is for repairs
			break
		}
	}
	for len(flawed) > 0 && repairs < maxRepairsPerCase && !b.isExhausted() {
		if repairBest() {
			return true
		}
	}
	return false
}

// shrink takes back the differences from the base that the aim can do without.
func (b *Breaker) shrink(ctx context.Context, h holder, aim *aim) draft {
	defer b.ask()()
	d, base, steps := h.draft, b.bases[h.base].object(newSide), 0
	var visit func(path fieldref.Path)
	visit = func(path fieldref.Path) {
		value, _ := path.Get(d.object(newSide))
		original, had := path.Get(base)
		if steps > maxShrinkSteps || aim.orMeets && b.isExhausted() || had && reflect.DeepEqual(value, original) {
			return
		}
		if last := len(path) - 1; last >= 0 && (had || !slices.Contains(b.root.At(path[:last]).Required, path[last].Key)) {
			if !had {
				original = Absent{}
			}
			smaller := d
			for side := range d.written {
				smaller = b.edit(smaller, onSide(side, path), original)
			}
			if steps += weight(JSON(value)); b.attempt(ctx, smaller, aim).cost == 0 {
				d = smaller
				return
			}
		}
		for _, step := range slices.Backward(stepsInto(value)) {
			visit(append(slices.Clip(path), step))
		}
	}
	visit(nil)
	return d
}
