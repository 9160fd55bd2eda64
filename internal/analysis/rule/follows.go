package rule

import (
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/logic"
	"github.com/admitsim/admitsim/internal/shape"
)

// maxInstances bounds the work on old rules, each of whose loops takes another turn for an instance.
const maxInstances = 3

// Follows reports whether r passes every request that an earlier edition of its schema admitted.
// admitted is the root of that edition. given are rules that it had, each on the node of r's tree
// that stands where its own did, which is r's node or one above it.
func Follows(r *Rule, admitted *shape.Node, given []*Rule) bool {
	line := r.Node.Line()
	m := newModel(&Schema{implied: map[string]*shape.Node{}}, true)
	m.proves = true
	self, old := m.child(placeKey{}, line[0]), m.child(placeKey{old: true}, line[0])
	self.admitted, old.admitted, old.present = admitted, admitted, m.Var("update")
	// unchanged says when the value is the stored one, because it or something above it is.
	unchanged, places := logic.False, map[*shape.Node]*place{}
	for _, n := range line {
		if n.IsElement() {
			self = m.entry(self, "*") // any one, and so not one that a rule can pick by its index or key
		} else if n.Parent != nil {
			self = m.field(self, n.Name)
		}
		places[n] = self
		if r.IsTransition {
			unchanged = m.Or(unchanged, m.equal(placed(self), placed(m.twin(self))))
		}
	}
	passes := m.passes(m.doubtUnless(self.isTyped(), m.run(r, self)))
	if r.IsTransition {
		passes = m.Or(passes, m.And(unchanged, m.twin(self).present, m.passesUnchanged(r, self)))
	}
	// What the old rules say of all the items of a list, they say of those that decide r.
	known := m.runs(r, self)
	m.instances = slices.Clone(m.witnessed[:min(len(m.witnessed), maxInstances)])
	for _, g := range given {
		known = m.And(known, m.Implies(m.runs(g, places[g.Node]), m.passes(m.run(g, places[g.Node]))))
	}
	return m.Implies(known, passes) == logic.True && !m.GaveUp()
}

// passesUnchanged says when a rule passes a value that equals the stored one.
func (m *model) passesUnchanged(r *Rule, self *place) formula {
	if r.Syntax.isImmutability() && !r.RunsOnCreate() {
		return logic.True
	}
	// Two lists of the type set or map are equal in any order.
	for n := range r.Node.All() {
		if n.XListType != nil && *n.XListType != "atomic" && !r.Syntax.ignoresOrder() {
			return logic.False
		}
	}
	variables := scope{"self": placed(self), "oldSelf": placed(self)}
	if r.RunsOnCreate() {
		variables["oldSelf"] = m.maybe(self)
	}
	return m.passes(m.doubtUnless(self.isTyped(), m.evaluate(r.Syntax, variables)))
}

var (
	// tests are the functions that give a truth or a count, and read no more of an object than they are led to.
	tests = []string{
		"has", "hasValue", "size", opNot, opAnd, opOr, opLess, opAtMost, opAtLeast, opGreater,
		"all", "exists", "exists_one", "existsOne", "matches", "startsWith", "endsWith",
	}
	// steps are those that lead to a value without looking at it.
	steps = []string{OpVariable, OpLiteral, OpSelect, OpList, opMaybeSelect, opIf, "value", "orValue"}
)

// ignoresOrder reports whether e is sure to come out the same for any order of a list's items.
func (e *Expr) ignoresOrder() bool {
	isBlind := slices.Contains(tests, e.Op) || slices.Contains(steps, e.Op) || e.Op == opIn ||
		(e.Op == opEqual || e.Op == opUnequal) && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Op == OpList })
	return isBlind && e.Variables() < 2 && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.ignoresOrder() })
}

// ReadsOnlyNamed reports whether e is sure to read no field of an object but its [Expr.Fields].
// That is not so where it may compare two objects.
func (e *Expr) ReadsOnlyNamed() bool {
	switch e.Op {
	case opEqual, opUnequal, opIn, opAdd:
		if !slices.ContainsFunc(e.Args, (*Expr).holdsNoObject) {
			return false
		}
	case "filter", "map", "int", "duration", "quantity":
	case opIndex:
		if _, isIndex := e.Args[1].Value.(int64); !isIndex {
			return false
		}
	default:
		if !slices.Contains(tests, e.Op) && !slices.Contains(steps, e.Op) {
			return false
		}
	}
	return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.ReadsOnlyNamed() })
}

func (e *Expr) holdsNoObject() bool {
	switch e.Op {
	case OpLiteral, opEqual, opUnequal, opIn:
		return true
	case OpList, opIf, opAdd:
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.holdsNoObject() })
	}
	return slices.Contains(tests, e.Op)
}
