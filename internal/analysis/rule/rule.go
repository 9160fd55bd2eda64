// Package rule reasons about CEL rules without running them. It evaluates a rule once for
// all the requests that a schema allows, as Boolean formulas over which fields are there and
// what they equal. It follows presence, equality with constants and small counts, and takes
// any other condition to be able to go either way.
package rule

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// A Rule is an entry of x-kubernetes-validations.
type Rule struct {
	apiextensions.ValidationRule
	// Node has the rule at Index.
	Node   *shape.Node
	Index  int
	Syntax *Expr
	// IsTransition is set if the rule uses oldSelf.
	IsTransition bool

	fields sets.Set[string]
}

// New parses a rule that n has at an index.
func New(written apiextensions.ValidationRule, n *shape.Node, index int) *Rule {
	syntax := Parse(written.Rule)
	return &Rule{written, n, index, syntax, syntax.Uses("oldSelf"), syntax.Fields()}
}

// Names reports whether r may select a field of this name.
func (r *Rule) Names(field string) bool { return r.fields.Has(field) }

// RunsOnCreate is true of any rule but one that needs an oldSelf.
func (r *Rule) RunsOnCreate() bool { return !r.IsTransition || ptr.Deref(r.OptionalOldSelf, false) }

// A Schema is the rules of one version of a CRD. It is not safe for concurrent use.
type Schema struct {
	Root      *shape.Node
	hasStatus bool
	all       []*Rule
	// rules are those that the server runs.
	rules map[*shape.Node][]*Rule
	// implied are the parts of the metadata that rules read and Root does not declare, by name.
	implied map[string]*shape.Node
}

// Read parses the rules of root that keep accepts. hasStatus says whether the status is a subresource.
func Read(root *shape.Node, hasStatus bool, keep func(n *shape.Node, index int) bool) *Schema {
	s := &Schema{Root: root, hasStatus: hasStatus, rules: map[*shape.Node][]*Rule{}, implied: map[string]*shape.Node{}}
	for n := range root.All() {
		for i, written := range n.XValidations {
			if !keep(n, i) {
				continue
			}
			r := New(written, n, i)
			if s.all = append(s.all, r); n.HidesRules() == nil {
				s.rules[n] = append(s.rules[n], r)
			}
		}
	}
	return s
}

// RulesOn returns the rules that the server runs at n itself.
func (s *Schema) RulesOn(n *shape.Node) []*Rule { return s.rules[n] }

// Rules returns all the rules, parents first, whether or not the server runs them.
func (s *Schema) Rules() []*Rule { return s.all }

// property also finds the metadata that every rule at the root can read. It returns nil
// for another field that is not declared.
func (s *Schema) property(n *shape.Node, name string) *shape.Node {
	isImplied := n.Parent == nil && name == "metadata" || n.IsTopLevel("metadata") && (name == "name" || name == "generateName")
	if declared := n.Property(name); declared != nil || !isImplied {
		return declared
	}
	if s.implied[name] == nil {
		s.implied[name] = &shape.Node{JSONSchemaProps: shape.Any.JSONSchemaProps, Parent: n, Name: name}
	}
	return s.implied[name]
}
