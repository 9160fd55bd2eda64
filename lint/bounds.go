package lint

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file finds what drives a cost by experiment: it limits everything that an expression
// may depend on, and then lifts each limit that the server's estimate can do without.

// A scale is how long the experiments let collections and strings be.
type scale struct{ entries, characters int64 }

var scales = []scale{{64, 256}, {16, 64}, {4, 16}}

// An experiment is about an expression, and the fields that it selects.
type experiment struct {
	expression
	fields sets.Set[string]
}

// limits are the bounds of one trial.
type limits map[*shape.Node]int64

// means are what an experiment may do. To lower limits includes adding those that are missing.
type means int

const (
	addLimits means = iota
	lowerLimits
)

// findBounds sets none unless limits bring the cost within the budget, or halve it if it is.
func (v *version) findBounds(e *expression, by means) {
	enough := e.Budget
	if e.Cost <= e.Budget {
		enough = e.Cost / 2
	}
	x := experiment{*e, rule.Parse(e.Text).Fields()}
	candidates := x.candidates()
	for _, s := range scales {
		trial := s.limitsOn(candidates, by)
		if len(trial) == 0 {
			continue
		}
		if floor := x.costWith(trial); floor <= enough && e.Cost > 0 {
			e.Bounds, e.BoundedCost = v.needed(x, candidates, trial, min(max(2*floor, slight), enough))
			return
		}
	}
}

// needed lifts the limits of a trial, as far as the cost stays within target.
func (v *version) needed(e experiment, candidates []*shape.Node, trial limits, target uint64) ([]Bound, uint64) {
	// Where either would do, blame a missing limit rather than one that an author chose.
	for _, declared := range []bool{true, false} {
		for _, n := range candidates {
			if limit, tried := trial[n]; tried && declared == (limitOn(n) != nil) {
				if delete(trial, n); e.costWith(trial) > target {
					trial[n] = limit
				}
			}
		}
	}
	var bounds []Bound
	for _, n := range candidates {
		if limit, kept := trial[n]; kept {
			keyword, _ := limitOf(n.JSONSchemaProps)
			bounds = append(bounds, Bound{Location: v.locate(n, nil), Keyword: keyword, Current: ptr.Deref(limitOn(n), 0), Suggested: limit})
		}
	}
	return bounds, e.costWith(trial)
}

// candidates are the collections above the expression, and what it may read below.
func (e experiment) candidates() []*shape.Node {
	found := e.of.Node.Parent.Line()
	for n := range e.of.Node.All() {
		if n == e.of.Node || (n.IsElement() || e.fields.Has(n.Name)) && slices.Contains(found, n.Parent) {
			found = append(found, n)
		}
	}
	return slices.DeleteFunc(found, func(n *shape.Node) bool {
		keyword, _ := limitOf(n.JSONSchemaProps)
		return keyword == ""
	})
}

func (s scale) limitsOn(candidates []*shape.Node, by means) limits {
	trial := limits{}
	for _, n := range candidates {
		limit := s.entries
		if n.Element() == nil {
			limit = s.characters
		}
		if current := limitOn(n); current == nil || by == lowerLimits && *current > limit {
			trial[n] = limit
		}
	}
	return trial
}

// limitOf returns the keyword that limits the size of a schema's values, and its field.
func limitOf(s *shape.Props) (string, **int64) {
	switch {
	case s.Type == "array":
		return "maxItems", &s.MaxItems
	case s.AdditionalProperties != nil:
		return "maxProperties", &s.MaxProperties
	case (s.Type == "string" || s.XIntOrString) && (len(s.Enum) == 0 || s.MaxLength != nil):
		return "maxLength", &s.MaxLength
	}
	return "", new(*int64)
}

func limitOn(n *shape.Node) *int64 {
	_, limit := limitOf(n.JSONSchemaProps)
	return *limit
}

// costWith returns the cost under the limits of a trial. The fields that have no bearing on it are left out, for speed.
func (e experiment) costWith(trial limits) uint64 {
	line := e.of.Node.Line()
	limited := line[0].Rewrite(func(n *shape.Node, s shape.Props) *shape.Props {
		if !slices.Contains(line, n) && !n.IsElement() && !e.fields.Has(n.Name) && !n.IsRequired() && n.Name != "metadata" && n.Parent.Name != "metadata" {
			return nil
		}
		if limit, ok := trial[n]; ok {
			_, keyword := limitOf(&s)
			*keyword = &limit
		}
		return &s
	})
	return costsIn(limited, upstream.Current(), e.expression)[0]
}
