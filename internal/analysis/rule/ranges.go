package rule

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// This file gives a proof the bounds that keywords put on numbers and sizes.

// keywords returns the schema whose keywords the value at p has met, or nil if that is not known.
func (p *place) keywords() *shape.Node {
	if p == nil || p.admitted == nil || p.node.Default != nil && p.admitted != p.node { // a new default need not meet them
		return nil
	}
	return p.admitted
}

// ranged returns t with the bounds of its schema, if it is a whole number.
func ranged(t term) term {
	n := t.place.keywords()
	if n == nil || n.Type != "integer" {
		return t
	}
	const exact = 1 << 53 // as far as a keyword counts exactly
	t.kind, t.low, t.high = number, math.MinInt64, unlimited
	if least := ptr.Deref(n.Minimum, math.Inf(-1)); math.Abs(least) < exact {
		if t.low = int64(math.Ceil(least)); n.ExclusiveMinimum && float64(t.low) == least {
			t.low++
		}
	}
	if most := ptr.Deref(n.Maximum, math.Inf(1)); math.Abs(most) < exact {
		if t.high = int64(math.Floor(most)); n.ExclusiveMaximum && float64(t.high) == most {
			t.high--
		}
	}
	return t
}

// sizeWithin returns the size of the value at a place, with the bounds of its schema n.
func sizeWithin(t term, n *shape.Node) term {
	least, most := n.MinLength, n.MaxLength
	if t.isList() {
		least, most = n.MinItems, n.MaxItems
	} else if t.isMap() {
		least, most = n.MinProperties, n.MaxProperties
	}
	size := atLeast(ptr.Deref(least, 0), opaque("size", single(t)))
	if size.high = ptr.Deref(most, unlimited); size.isLiteral() {
		return between(size.low, size.high) // a constant has one name
	}
	return size
}

func (t term) isWhole() bool {
	return t.kind == number || t.place != nil && t.place.node.Type == "integer"
}

// isBelow says when a whole number is less than a constant, in a way that agrees with the
// other constants that it was compared with.
func (m *model) isBelow(t term, limit int64) formula {
	if m.limits[t.name] == nil {
		m.limits[t.name] = map[int64]formula{}
	}
	known := m.limits[t.name]
	if _, ok := known[limit]; !ok {
		below := m.Var(fmt.Sprint(t.name, " < ", limit))
		for _, other := range slices.Sorted(maps.Keys(known)) {
			if other < limit {
				below = m.Or(below, known[other])
			} else {
				below = m.And(below, known[other])
			}
		}
		known[limit] = below
	}
	return known[limit]
}
