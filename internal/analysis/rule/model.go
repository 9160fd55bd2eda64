package rule

import (
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/shape"
)

type formula = logic.Formula

// A model stands for every request that a schema allows, as Boolean variables: whether
// each optional field is there, and whether each condition holds that it cannot see into.
type model struct {
	*logic.Table
	schema *Schema
	update bool
	// width is how many elements a list or a map may have. Two are enough for a rule that
	// compares elements with each other.
	width int
	// focus is the field that is being asked about. Objects that are equal agree on it.
	focus *shape.Node
	// general is set if the focus holds none of the constants that rules make exceptions for.
	general bool
	// counts says which reads of an absent field fail. If it is nil, all do.
	counts func(read) bool
	// forgives is set if the focus, and what is in it, reads as empty where it is absent.
	forgives bool
	// proves is set if what holds in the model has to hold in every request; see holds.go.
	proves bool
	// fresh counts the variables that nothing else is known to agree with.
	fresh int
	// witnessed are the items that a proof has made up so far. all and exists also visit those among instances.
	witnessed, instances []witness
	// leftOut is set if there were too many rules to take them all into account.
	leftOut bool

	places    []*place
	known     map[placeKey]*place
	constants map[string]*constants
	limits    map[string]map[int64]formula
	// reads and tested are the optional fields that rules read, and those that they ask about.
	reads  []read
	tested []*shape.Node
}

// A place is where the new or the old object may have a value.
type place struct {
	placeKey
	node *shape.Node
	// admitted is the schema that admitted the value, in a model that proves.
	admitted *shape.Node
	// name is the same for places that are known to hold the same value.
	name    string
	present formula
}

type placeKey struct {
	parent *place
	// key is a field's name, or the name of an index or of a map's key.
	key string
	old bool
}

// A witness is an item of the list or the map at a place.
type witness struct {
	item
	of *place
}

type read struct {
	place *place
	by    *Expr
}

func newModel(s *Schema, update bool) *model {
	return &model{
		Table: logic.New(), schema: s, update: update, width: 2,
		known: map[placeKey]*place{}, constants: map[string]*constants{}, limits: map[string]map[int64]formula{},
	}
}

// child returns the place of n below parent, or the root if parent is nil.
func (m *model) child(key placeKey, n *shape.Node) *place {
	if p := m.known[key]; p != nil {
		return p
	}
	p := &place{placeKey: key, node: n, name: "new", present: logic.True}
	if key.old {
		p.name = "old"
	}
	if parent := key.parent; parent != nil {
		p.name, p.present = fmt.Sprintf("%s[%q]", parent.name, key.key), parent.present
		if key.old && m.isFrozen(n) {
			p.name = m.twin(p).name
		}
		if m.proves {
			m.admit(p)
		} else if n.IsElement() || m.isOptional(n) {
			p.present = m.And(p.present, m.Var("has "+p.name))
		}
		if parent.node.Type == "array" && key.key == "1" {
			p.present = m.And(p.present, m.element(parent, 0).present)
		}
	}
	m.known[key], m.places = p, append(m.places, p)
	return p
}

// isOptional allows for a create dropping the status, whatever the schema says of it.
func (m *model) isOptional(n *shape.Node) bool {
	return n.IsOptional() || !m.update && n.IsTopLevel("status") && m.schema.hasStatus && !n.IsRequired()
}

// isFrozen reports whether no update can change n while its parent stays.
func (m *model) isFrozen(n *shape.Node) bool {
	return !n.IsElement() && !n.IsOptional() && !slices.Contains(m.focus.Line(), n) &&
		slices.ContainsFunc(m.schema.rules[n], func(r *Rule) bool { return r.Syntax.isImmutability() })
}

// field returns nil for a field that the schema does not describe.
func (m *model) field(parent *place, name string) *place {
	if n := m.schema.property(parent.node, name); n != nil {
		return m.child(placeKey{parent, name, parent.old}, n)
	}
	return nil
}

func (m *model) entry(parent *place, key string) *place {
	return m.child(placeKey{parent, key, parent.old}, parent.node.Element())
}

func (m *model) element(parent *place, i int) *place { return m.entry(parent, fmt.Sprint(i)) }

// twin returns the same place in the other object.
func (m *model) twin(p *place) *place {
	if p == nil {
		return nil
	}
	return m.child(placeKey{m.twin(p.parent), p.key, !p.old}, p.node)
}

// placeOf returns one of the places that n describes.
func (m *model) placeOf(n *shape.Node, old bool) *place {
	return m.below(m.child(placeKey{old: old}, m.schema.Root), n)
}

func (m *model) below(above *place, n *shape.Node) *place {
	switch {
	case n == above.node:
		return above
	case n.IsElement():
		return m.element(m.below(above, n.Parent), 0)
	}
	return m.field(m.below(above, n.Parent), n.Name)
}

// run evaluates a rule with self at a place.
func (m *model) run(r *Rule, self *place) value {
	scope := scope{"self": placed(self)}
	if r.IsTransition {
		old := m.twin(self)
		if scope["oldSelf"] = placed(old); r.RunsOnCreate() {
			scope["oldSelf"] = m.maybe(old)
		}
	}
	return m.evaluate(r.Syntax, scope)
}

// runs says when the server runs a rule at a place.
func (m *model) runs(r *Rule, self *place) formula {
	if r.RunsOnCreate() {
		return self.present
	}
	return m.And(self.present, m.twin(self).present)
}

// permitted says when nothing refuses the request on purpose, of all that the schema
// has at the places which were looked at so far. An error in a rule is no purpose.
func (m *model) permitted(except *Rule) formula {
	m.counts = nil
	permitted := logic.True
	var runs []run
	for _, p := range slices.Clone(m.places) {
		permitted = m.And(permitted, m.Implies(p.present, m.satisfies(p, p.node.JSONSchemaProps)))
		for _, r := range m.schema.rules[p.node] {
			if r != except && (!r.IsTransition || !p.old && m.update) {
				runs = append(runs, run{r, p})
			}
		}
	}
	all := []formula{permitted}
	for _, other := range m.nearest(runs, except) {
		result := m.run(other.Rule, other.self)
		all = append(all, m.Implies(m.runs(other.Rule, other.self), m.Or(result.fails, m.truth(result))))
	}
	slices.Reverse(all) // a diagram is cheap to extend at its top, where the earlier variables are
	return m.And(all...)
}

// satisfies says when an object has the fields that a schema's junctors and minProperties ask for.
func (m *model) satisfies(p *place, s *apiextensions.JSONSchemaProps) formula {
	result := logic.True
	if s.MinProperties != nil && *s.MinProperties > 0 && len(p.node.Fields) > 0 && p.node.XPreserveUnknownFields == nil {
		result = logic.False
		for _, n := range p.node.Fields {
			result = m.Or(result, m.below(p, n).present)
		}
	}
	for i := range s.AllOf {
		result = m.And(result, m.matches(p, &s.AllOf[i]))
	}
	if len(s.AnyOf) > 0 {
		some, _ := m.count(m.branches(p, s.AnyOf))
		result = m.And(result, some)
	}
	if len(s.OneOf) > 0 {
		_, one := m.count(m.branches(p, s.OneOf))
		result = m.And(result, one)
	}
	if s.Not != nil {
		result = m.And(result, m.Not(m.matches(p, s.Not)))
	}
	return result
}

func (m *model) branches(p *place, branches []apiextensions.JSONSchemaProps) []formula {
	var matched []formula
	for i := range branches {
		matched = append(matched, m.matches(p, &branches[i]))
	}
	return matched
}

func (m *model) matches(p *place, branch *apiextensions.JSONSchemaProps) formula {
	result := m.satisfies(p, branch)
	for _, name := range branch.Required {
		if required := m.field(p, name); required != nil {
			result = m.And(result, required.present)
		}
	}
	if len(branch.Properties) > 0 || len(branch.Required)+len(shape.Branches(branch)) == 0 {
		result = m.And(result, m.Var(fmt.Sprintf("%s matches %p", p.name, branch)))
	}
	return result
}

// count says when some of the conditions hold, and when exactly one does.
func (m *model) count(conditions []formula) (some, one formula) {
	for _, c := range conditions {
		some, one = m.Or(some, c), m.If(c, m.Not(some), one)
	}
	return some, one
}
