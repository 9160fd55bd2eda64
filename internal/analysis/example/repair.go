package example

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/analysis/shape"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
)

// An attempt is an object, and how far it is from being valid.
type attempt struct {
	obj    map[string]any
	faults field.ErrorList
	cost   float64
}

func byCost(a, b attempt) int { return cmp.Compare(a.cost, b.cost) }

func (f *Finder) attempt(ctx context.Context, obj map[string]any) attempt {
	faults := f.checker.Faults(ctx, obj, nil)
	cost := 0.0
	for _, fault := range faults {
		// Adding a field that a rule asks for is progress, even if it has faults of its own.
		cost += math.Pow(4, -float64(len(Locate(fault, obj))))
	}
	if cel.Blocked(faults) { // any number of failed rules may be hidden
		cost += 100
	}
	return attempt{obj, faults, cost}
}

// repair edits obj until it is valid, keeping to the goal. It returns nil if it gives up.
func (f *Finder) repair(ctx context.Context, obj map[string]any, goal Goal) map[string]any {
	open, seen := []attempt{f.attempt(ctx, obj)}, map[string]bool{}
	spent := 0
	for len(open) > 0 && ctx.Err() == nil {
		slices.SortStableFunc(open, byCost)
		best := open[0]
		if open = open[1:]; best.cost == 0 {
			return best.obj
		}
		for edited := range f.remedies(best) {
			key := JSON(edited)
			if seen[key] {
				continue
			}
			if seen[key], spent = true, spent+weight(key); spent > maxRepairSteps {
				f.gaveUp = true
				return nil
			}
			if !goal(edited) {
				continue
			}
			if open = append(open, f.attempt(ctx, edited)); open[len(open)-1].cost == 0 {
				return edited
			}
		}
	}
	return nil
}

// remedies returns edits at the first fault, and at the rules and junctors above it up to
// the one that it comes from.
func (f *Finder) remedies(a attempt) iter.Seq[map[string]any] {
	return func(yield func(map[string]any) bool) {
		fault := a.faults[0]
		path := Locate(fault, a.obj)
		for depth := len(path); depth >= 0; depth-- {
			n := f.root.At(path[:depth])
			demands := demandsBehind(fault, n)
			if len(demands) == 0 && depth < len(path) {
				continue
			}
			value, _ := path[:depth].Get(a.obj)
			for _, edit := range f.edits(n, value, HintsIn(demands), all) {
				if !yield(With(a.obj, path[:depth], edit)) {
					return
				}
			}
			if demands["rule"] != nil {
				return
			}
		}
	}
}

// demandsBehind returns the rule of n that fault quotes, or else all its rules and junctors.
func demandsBehind(fault *field.Error, n *shape.Node) (demands map[string]any) {
	var rules []any
	for _, r := range n.XValidations {
		if strings.HasSuffix(fault.Detail, strings.TrimSpace(cmp.Or(r.Message, r.Rule))) {
			return map[string]any{"rule": r.Rule}
		}
		rules = append(rules, map[string]any{"rule": r.Rule})
	}
	junctors := spec.SchemaProps{AllOf: n.OpenAPI.AllOf, AnyOf: n.OpenAPI.AnyOf, OneOf: n.OpenAPI.OneOf, Not: n.OpenAPI.Not}
	if err := json.Unmarshal([]byte(JSON(junctors)), &demands); err == nil && len(rules) > 0 {
		demands["x-kubernetes-validations"] = rules
	}
	return demands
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
