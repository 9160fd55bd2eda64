package cel

import (
	"maps"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	upstream "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

const requestBudget = celconfig.RuntimeCELCostBudget

// node is a schema that has rules, on itself or further down. Upstream's validator
// compiles a whole tree at once and walks it in map order. One validator to a node
// compiles only what objects reach, and lets the walk keep one order.
type node struct {
	schema   *structuralschema.Structural // with no rules in it
	at       fieldref.Path
	resource bool

	rules []rule
	all   func() *upstream.Validator

	properties []property // sorted by name
	values     *node
	items      *node
}

type property struct {
	name string
	*node
}

type rule struct {
	apiextensionsv1.ValidationRule
	alone       func() *upstream.Validator
	usesOldSelf func() bool
}

func newRoot(s *structuralschema.Structural) *node {
	bare := s.DeepCopy()
	(&structuralschema.Visitor{Structural: func(s *structuralschema.Structural) bool {
		s.XValidations = nil
		return true
	}}).Visit(bare)
	return newNode(s, bare, nil)
}

// newNode returns nil for a schema without any rule.
func newNode(s, bare *structuralschema.Structural, at fieldref.Path) *node {
	if s == nil {
		return nil
	}
	n := &node{schema: bare, at: at, resource: len(at) == 0 || s.XEmbeddedResource}
	n.items = newNode(s.Items, bare.Items, at.Child("items"))
	n.values = newNode(structural.Values(s), structural.Values(bare), at.Child("additionalProperties"))
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		child, bareChild := s.Properties[name], bare.Properties[name]
		if below := newNode(&child, &bareChild, at.Child("properties").Child(name)); below != nil {
			n.properties = append(n.properties, property{name, below})
		}
	}
	if len(s.XValidations) == 0 && n.items == nil && n.values == nil && len(n.properties) == 0 {
		return nil
	}
	n.all = n.validator(s.XValidations)
	for _, r := range s.XValidations {
		n.rules = append(n.rules, rule{
			ValidationRule: r,
			alone:          n.validator(apiextensionsv1.ValidationRules{r}),
			usesOldSelf:    sync.OnceValue(func() bool { return n.usesOldSelf(r) }),
		})
	}
	return n
}

func (n *node) with(rules apiextensionsv1.ValidationRules) *structuralschema.Structural {
	s := *n.schema
	s.XValidations = rules
	return &s
}

func (n *node) validator(rules apiextensionsv1.ValidationRules) func() *upstream.Validator {
	return sync.OnceValue(func() *upstream.Validator {
		return upstream.NewValidator(n.with(rules), n.resource, celconfig.PerCallLimit)
	})
}

func (n *node) usesOldSelf(r apiextensionsv1.ValidationRule) bool {
	if !strings.Contains(r.Rule, upstream.OldScopedVarName) {
		return false
	}
	s := n.with(apiextensionsv1.ValidationRules{r})
	compiled, err := upstream.Compile(s, model.SchemaDeclType(s, n.resource), celconfig.PerCallLimit,
		environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), upstream.StoredExpressionsEnvLoader())
	return err == nil && compiled[0].UsesOldSelf
}

// each visits the nodes of the tree, parents first.
func (n *node) each(visit func(*node)) {
	if n == nil {
		return
	}
	visit(n)
	n.items.each(visit)
	n.values.each(visit)
	for _, p := range n.properties {
		p.each(visit)
	}
}
