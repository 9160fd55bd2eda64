package cel

import (
	"context"
	"maps"
	"slices"

	upstream "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel/common"
)

// place is one value in an object, with what an update can compare it to.
type place struct {
	path          *field.Path
	self, oldSelf any
	// own pairs the value with its stored counterpart. Where there is none, as in an
	// atomic list, the nearest pair above decides whether the value is unchanged.
	own, above *common.CorrelatedObject
}

func rootPlace(root *node, obj, old map[string]any) place {
	if old == nil || root == nil {
		return place{self: obj}
	}
	return place{self: obj, oldSelf: old, own: common.NewCorrelatedObject(obj, old, &model.Structural{Structural: root.schema})}
}

func (p place) nearestPair() *common.CorrelatedObject {
	if p.own != nil {
		return p.own
	}
	return p.above
}

func (p place) run(ctx context.Context, rules *upstream.Validator, budget int64) (field.ErrorList, int64) {
	return rules.Validate(ctx, p.path, nil, p.self, p.oldSelf, budget, upstream.WithRatcheting(p.nearestPair()))
}

func (p place) key(path *field.Path, name string, self any) place {
	old, _ := p.oldSelf.(map[string]any)
	child := place{path: path, self: self, oldSelf: old[name]}
	// Reading an object in another version changes these two, so they never ratchet.
	if isTypeMeta := p.path == nil && (name == "apiVersion" || name == "kind"); !isTypeMeta {
		child.own, child.above = p.own.Key(name), p.nearestPair()
	}
	return child
}

// walk calls visit for each value that has rules, until it returns false.
func (n *node) walk(at place, visit func(*node, place) bool) bool {
	if n == nil || at.self == nil {
		return true
	}
	if len(n.rules) > 0 && !visit(n, at) {
		return false
	}
	switch self := at.self.(type) {
	case map[string]any:
		return n.walkFields(at, self, visit)
	case []any:
		return n.walkItems(at, self, visit)
	}
	return true
}

func (n *node) walkFields(at place, self map[string]any, visit func(*node, place) bool) bool {
	if n.values != nil {
		for _, name := range slices.Sorted(maps.Keys(self)) {
			if !n.values.walk(at.key(at.path.Key(name), name, self[name]), visit) {
				return false
			}
		}
	}
	for _, p := range n.properties {
		if value, ok := self[p.name]; ok && !p.walk(at.key(at.path.Child(p.name), p.name, value), visit) {
			return false
		}
	}
	return true
}

func (n *node) walkItems(at place, self []any, visit func(*node, place) bool) bool {
	if n.items == nil {
		return true
	}
	old, _ := at.oldSelf.([]any)
	oldByKey := common.MakeMapList(&model.Structural{Structural: n.schema}, old)
	for i, item := range self {
		child := place{path: at.path.Index(i), self: item, oldSelf: oldByKey.Get(item), own: at.own.Index(i), above: at.nearestPair()}
		if !n.items.walk(child, visit) {
			return false
		}
	}
	return true
}
