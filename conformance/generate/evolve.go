package generate

import (
	"fmt"
	"reflect"
	"slices"
)

// clone copies what evolving may change.
func (n *node) clone() *node {
	if n == nil {
		return nil
	}
	out := *n
	out.elem = n.elem.clone()
	out.fields = make([]*field, len(n.fields))
	for i, f := range n.fields {
		out.fields[i] = &field{f.name, f.node.clone(), f.required, f.fixed}
	}
	return &out
}

// A slot is a field that may evolve, with the object that holds it.
type slot struct {
	parent *node
	*field
	underMap bool
}

func (s slot) remove() {
	s.parent.fields = slices.DeleteFunc(s.parent.fields, func(f *field) bool { return f == s.field })
}

func (n *node) slots() []slot {
	var found []slot
	if n.elem != nil {
		found = n.elem.slots()
		for i := range found {
			found[i].underMap = found[i].underMap || n.shape == mapShape
		}
	}
	for _, f := range n.fields {
		if !f.fixed {
			found = append(found, slot{parent: n, field: f})
		}
		found = append(found, f.node.slots()...)
	}
	return found
}

// vary changes what one field allows, but not its type.
func (d dice) vary(root *node) {
	slots := root.slots()
	if len(slots) == 0 {
		return
	}
	s := pick(d, slots)
	switch n := s.node; d.IntN(7) {
	case 0, 1:
		s.required, s.parent.defaultValue = !s.required, nil
	case 2:
		d.addDefault(n)
	case 3:
		n.nullable = !n.nullable
	case 4:
		d.addTransitionRule(n)
	default: // new bounds, enums and rules leave stored values to be ratcheted
		if n.shape == leafShape && slices.Contains(scalars, n.leaf) {
			n.leaf, n.defaultValue = pick(d, slices.DeleteFunc(slices.Clone(scalars), func(l *leaf) bool { return l.family() != n.leaf.family() })), nil
		}
	}
}

// variant returns the schema of the version with the given index. Only the
// second may lack a field, and only one that is not under a map: an apply that
// meets several missing fields reports whichever comes first in map order. The
// status is not varied: whether leaving out a default that only the storage version
// has is a write depends on the watch cache.
func (d dice) variant(common *node, index int) *node {
	root := common.clone()
	varied := &node{fields: slices.DeleteFunc(slices.Clone(root.fields), func(f *field) bool { return f.name == "status" })}
	for range 3 {
		d.vary(varied)
	}
	if slots := slices.DeleteFunc(root.slots(), func(s slot) bool { return s.underMap }); index == 1 && len(slots) > 0 && d.percent(40) {
		pick(d, slots).remove()
	}
	return root
}

// dropComparisons removes the rules that compare whole objects. A comparison stops
// at the first field, in map order, that differs or that has the wrong type.
func (n *node) dropComparisons() {
	if n.shape == objectShape {
		n.rules = slices.DeleteFunc(slices.Clone(n.rules), func(rule any) bool {
			return reflect.DeepEqual(rule, parse[any](setOnce)) || reflect.DeepEqual(rule, parse[any](immutable))
		})
	}
	if n.elem != nil {
		n.elem.dropComparisons()
	}
	for _, f := range n.fields {
		f.node.dropComparisons()
	}
}

// evolve makes the next revision of a schema, and reports whether stored values may now be of the wrong type.
func (d dice) evolve(root *node, revision int) (retyped bool) {
	for range 2 + d.IntN(5) {
		d.vary(root)
	}
	slots := root.slots()
	if len(slots) == 0 {
		return false
	}
	switch s := pick(d, slots); d.IntN(6) {
	case 0:
		s.node = d.node(1, s.parent.uncorrelated)
		return true
	case 1, 2:
		added := &field{name: fmt.Sprint("added", revision), node: d.node(1, s.parent.uncorrelated), required: d.percent(40)}
		s.parent.fields, s.parent.defaultValue = append(s.parent.fields, added), nil
	case 3:
		s.remove()
	default:
		for _, s := range slots {
			if list := s.node; list.shape == listShape && list.listType != "map" && slices.Contains(scalars, list.elem.leaf) && !list.elem.nullable {
				list.listType = pick(d, []string{"atomic", "set"})
			}
		}
	}
	return false
}
