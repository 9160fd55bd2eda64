package example

import (
	"cmp"
	"context"
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// The bounds of one step of a repair.
const (
	// maxSteered is how many of the edits that a rule's syntax suggests are looked at.
	maxSteered = 60
	// enoughRemedies is how many edits are compared before one that helps is taken.
	enoughRemedies = 6
)

// An aim is what a repair has to keep.
type aim struct {
	// holds is true of every draft on the way. If it is nil, all will do.
	holds func(draft) bool
	// breaks is the one constraint that the draft is to break, if any.
	breaks *Constraint
	// byError is set if that rule is to end in an error, and not to be false. It knows the error's message.
	byError func(message string) bool
	// orMeets is set if a draft that breaks nothing will do as well.
	orMeets bool
	// tolerates are other constraints that the draft may break.
	tolerates []*Constraint
	// alongside are the fewest other constraints that were seen to fail with it.
	alongside []*Constraint
}

// An attempt is a draft, and how far it is from the aim.
type attempt struct {
	draft
	// flaws are the breaches that the aim does not ask for.
	flaws []breach
	cost  float64
}

func byCost(a, b attempt) int { return cmp.Compare(a.cost, b.cost) }

// attempt gives an infinite cost to a draft that has lost its aim.
func (f *Finder) attempt(ctx context.Context, d draft, aim *aim) attempt {
	a := attempt{draft: d}
	if aim.holds != nil && !aim.holds(d) {
		a.cost = math.Inf(1)
		return a
	}
	breaches, blocked := f.breaches(ctx, d)
	isBroken := false
	for _, b := range breaches {
		if !isBroken && aim.breaks != nil && b.Constraint == aim.breaks && b.path[0].Index == newSide && f.isAimedAt(aim, b, d) {
			isBroken = true
			continue
		}
		if b.path[0].Index == newSide && slices.Contains(aim.tolerates, b.Constraint) {
			continue
		}
		// Adding a field that a rule asks for is progress, even if it has faults of its own.
		a.flaws, a.cost = append(a.flaws, b), a.cost+math.Pow(4, -float64(len(b.path)))
	}
	switch isHidden := blocked && len(a.flaws) > 0; {
	case aim.breaks != nil && !aim.orMeets && !isBroken && (!isHidden || aim.breaks.Rule == nil):
		a.cost = math.Inf(1)
	case isHidden: // any number of failed rules may be hidden
		a.cost += 100
	}
	if isBroken {
		aim.note(a.flaws)
	}
	return a
}

func (f *Finder) isAimedAt(aim *aim, b breach, d draft) bool {
	if aim.byError != nil {
		return aim.byError(b.message)
	}
	return f.isVerdict(b, d)
}

func (a *aim) note(flaws []breach) {
	var others []*Constraint
	for _, b := range flaws {
		if b.Constraint != nil && b.Constraint != a.breaks && !slices.Contains(others, b.Constraint) {
			others = append(others, b.Constraint)
		}
	}
	if len(others) > 0 && (a.alongside == nil || len(others) < len(a.alongside)) {
		a.alongside = others
	}
}

// repair edits a draft until it has no flaw, keeping to the aim. It reports false if it gives up.
func (f *Finder) repair(ctx context.Context, start attempt, aim *aim) (attempt, bool) {
	open, seen := []attempt{start}, map[string]bool{JSON(start.written): true}
	spent := 0
	for len(open) > 0 && ctx.Err() == nil {
		slices.SortStableFunc(open, byCost)
		best := open[0]
		if open = open[1:]; best.cost == 0 || len(best.flaws) == 0 {
			return best, best.cost == 0
		}
		compared, helps := 0, false
		for edited := range f.remedies(ctx, best.draft, best.flaws[0]) {
			key := JSON(edited.written)
			if seen[key] {
				continue
			}
			if seen[key], spent = true, spent+weight(key); spent > maxRepairSteps || f.isExhausted() {
				f.gaveUp = true
				return attempt{}, false
			}
			next := f.attempt(ctx, edited, aim)
			if next.cost == 0 {
				return next, true
			}
			if !math.IsInf(next.cost, 1) {
				open = append(open, next)
			}
			if compared, helps = compared+1, helps || next.cost < best.cost; helps && compared >= enoughRemedies {
				break
			}
		}
	}
	return attempt{}, false
}

// remedies returns edits that may mend a breach. The last resort is to remove what has it.
func (f *Finder) remedies(ctx context.Context, d draft, b breach) drafts {
	n, value := f.schemaAt(b.path), d.own(b.path)
	var removals drafts = nothing
	for depth := 2; depth <= len(b.path); depth++ {
		if !slices.Contains(f.schemaAt(b.path[:depth-1]).Required, b.path[depth-1].Key) {
			removals = either(f.each(d, b.path[:depth], Absent{}), removals)
		}
	}
	switch {
	case b.Constraint == nil:
	case b.Rule != nil:
		steered := atMost(maxSteered, f.steer(ctx, b.Rule, b.path, true, d))
		return either(steered, removals, later(func() drafts {
			return atMost(editsPerField, f.each(d, b.path, f.edits(n, value, hintsOf(b.Rule.Syntax), editsPerField)...))
		}))
	case b.Keyword.Name == "required":
		return either(f.each(d, b.path.Child(b.Keyword.Text), f.samples(n.Child(b.Keyword.Text), Hints{}, editsPerField)...), removals)
	case b.Keyword.Name == "maxProperties":
		return either(across(stepsInto(value), func(step fieldref.Step) drafts { return f.each(d, b.path.Child(step.Key), Absent{}) }), removals)
	case b.Keyword.Name == "minProperties" && len(n.Fields) > 0:
		return either(f.each(d, b.path, f.edits(n, value, Hints{shallow: true}, editsPerField)...), removals)
	case b.Keyword.IsJunctor():
		return either(f.each(d, b.path, f.edits(n, value, junctorHints(n), editsPerField)...), removals)
	}
	edits := f.edits(n, value, HintsIn(map[string]any{"keys": anys(n.XListMapKeys)}), editsPerField)
	if len(b.path) > 1 && isComposite(n) {
		edits = append(edits, f.samples(n, Hints{}, editsPerField)...)
	}
	return either(f.each(d, b.path, edits...), removals)
}

func junctorHints(n *shape.Node) Hints {
	var demands map[string]any
	junctors := spec.SchemaProps{AllOf: n.OpenAPI.AllOf, AnyOf: n.OpenAPI.AnyOf, OneOf: n.OpenAPI.OneOf, Not: n.OpenAPI.Not}
	_ = json.Unmarshal([]byte(JSON(junctors)), &demands) // it was just encoded
	return HintsIn(demands)
}

func anys[T any](items []T) (list []any) {
	for _, item := range items {
		list = append(list, item)
	}
	return list
}

// Locate returns the deepest value of obj on the way to a fault.
func Locate(fault *field.Error, obj map[string]any) fieldref.Path {
	text := fault.Field
	if named, ok := upstream.JunctorField(fault.Detail); ok && (text == "" || text == upstream.RootField) {
		text = named
	}
	path, _ := fieldref.Resolve(text, obj)
	return path
}
