package cel

import (
	"context"
	"maps"
	"slices"

	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// place is one value in an object, with what an update can compare it to.
type place struct {
	path          *field.Path
	self, oldSelf any
	// own pairs the value with its stored counterpart. Where there is none, as in an
	// atomic list, the nearest pair above decides whether the value is unchanged.
	own, above *common.CorrelatedObject
}

func (p place) nearestPair() *common.CorrelatedObject {
	if p.own != nil {
		return p.own
	}
	return p.above
}

func (p place) run(ctx context.Context, rules *schemacel.Validator, budget int64) (errs field.ErrorList, left int64) {
	errs, left = rules.Validate(older.RuleWarnings(ctx, rules.Schema.Type, p.self), p.path, nil, p.self, p.oldSelf, budget,
		schemacel.WithRatcheting(p.nearestPair()))
	return older.RuleErrors(rules.Schema.Type, errs), left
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
func (r *Rules) walk(obj, old map[string]any, visit func(*site, place) bool) {
	if r == nil || r.sites == nil || len(*r.sites) == 0 {
		return
	}
	root := place{self: obj}
	if old != nil {
		root.oldSelf, root.own = old, common.NewCorrelatedObject(obj, old, &model.Structural{Structural: r.root.Structural})
	}
	walker{*r.sites, visit}.walk(r.root, root)
}

type walker struct {
	sites sites
	visit func(*site, place) bool
}

func (w walker) walk(n *shape.Node, at place) bool {
	s := w.sites[n]
	if s == nil || at.self == nil {
		return true
	}
	if len(s.rules) > 0 && !w.visit(s, at) {
		return false
	}
	switch self := at.self.(type) {
	case map[string]any:
		return w.walkFields(n, at, self)
	case []any:
		return w.walkItems(n, at, self)
	}
	return true
}

func (w walker) walkFields(n *shape.Node, at place, self map[string]any) bool {
	if w.sites[n.Value] != nil {
		for _, name := range slices.Sorted(maps.Keys(self)) {
			if !w.walk(n.Value, at.key(at.path.Key(name), name, self[name])) {
				return false
			}
		}
	}
	for _, f := range n.Fields {
		if w.sites[f] != nil && self[f.Name] != nil && !w.walk(f, at.key(at.path.Child(f.Name), f.Name, self[f.Name])) {
			return false
		}
	}
	return true
}

func (w walker) walkItems(n *shape.Node, at place, self []any) bool {
	if w.sites[n.Item] == nil {
		return true
	}
	old, _ := at.oldSelf.([]any)
	oldByKey := common.MakeMapList(&model.Structural{Structural: n.Structural}, old)
	for i, item := range self {
		child := place{path: at.path.Index(i), self: item, oldSelf: oldByKey.Get(item), own: at.own.Index(i), above: at.nearestPair()}
		if !w.walk(n.Item, child) {
			return false
		}
	}
	return true
}
