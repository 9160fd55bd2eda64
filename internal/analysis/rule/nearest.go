package rule

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// MaxOthers is how many other rules bear on a question about one. Without a bound, an object's
// rules would take time by the square of their number.
const MaxOthers = 32

// An Extent says how far a question could be followed.
type Extent int

// The extents, the best first.
const (
	// Whole means that every rule was taken into account.
	Whole Extent = iota
	// Nearest means that only MaxOthers rules were.
	Nearest
	// GaveUp means that the formulas grew too large, so the answer means nothing.
	GaveUp
)

func (m *model) extent() Extent {
	switch {
	case m.GaveUp():
		return GaveUp
	case m.leftOut:
		return Nearest
	}
	return Whole
}

// A run is a rule at a place.
type run struct {
	*Rule
	self *place
}

// nearest keeps the runs that share a field with r, directly or through each other. Those that
// name no field are about a value as a whole, and come first.
func (m *model) nearest(runs []run, r *Rule) (near []run) {
	if len(runs) <= MaxOthers {
		return runs
	}
	fields := r.fields.Clone()
	for _, n := range r.Node.Line() {
		fields.Insert(n.Name)
	}
	for _, p := range m.places {
		if len(p.node.AllOf)+len(p.node.AnyOf)+len(p.node.OneOf) > 0 || p.node.Not != nil || p.node.MinProperties != nil {
			fields.Insert(slices.Collect(maps.Keys(p.node.Properties))...) // a junctor may tie any of them together
		}
	}
	for tried := sets.New[string](); ; {
		known, reached := len(near), fields.Difference(tried).UnsortedList()
		tried.Insert(reached...)
		runs = slices.DeleteFunc(runs, func(other run) bool {
			if len(other.fields) > 0 && !other.fields.HasAny(reached...) {
				return false
			}
			near = append(near, other)
			fields.Insert(other.fields.UnsortedList()...)
			return true
		})
		if len(near) == known || len(near) > MaxOthers {
			m.leftOut = len(near) > MaxOthers
			return near[:min(len(near), MaxOthers)]
		}
	}
}
