package cel

import (
	"maps"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

const requestBudget = celconfig.RuntimeCELCostBudget

// A site is a schema that has rules, on itself or further down. Upstream's validator
// compiles a whole tree at once and walks it in map order. One validator to a site
// compiles only what objects reach, and lets the walk keep one order.
type site struct {
	*shape.Node
	bare structuralschema.Structural // with no rules in or below it
	// dead is set if the server runs no rule here.
	dead  bool
	rules []rule
	all   func() *schemacel.Validator
	// within has this site and those below it, in the order of the schema.
	within []*site
}

type rule struct {
	apiextensionsv1.ValidationRule
	// keyword is where the schema holds the rule.
	keyword     string
	alone       func() *schemacel.Validator
	usesOldSelf func() bool
}

type sites map[*shape.Node]*site

// add records the sites at and below n. It returns nil if there is no rule there.
func (all sites) add(n *shape.Node) *site {
	if n == nil {
		return nil
	}
	bare, properties := *n.Structural, map[string]structuralschema.Structural{}
	item, value := all.add(n.Item), all.add(n.Value)
	children := []*site{item, value}
	for _, f := range n.Fields {
		if below := all.add(f); below != nil {
			properties[f.Name], children = below.bare, append(children, below)
		}
	}
	if len(bare.XValidations)+len(properties) == 0 && item == nil && value == nil {
		return nil
	}
	bare.XValidations, bare.Properties = nil, maps.Clone(bare.Properties)
	maps.Copy(bare.Properties, properties)
	if item != nil {
		bare.Items = &item.bare
	}
	if value != nil {
		bare.AdditionalProperties = &structuralschema.StructuralOrBool{Structural: &value.bare, Bool: true}
	}

	s := &site{Node: n, bare: bare, dead: len(n.XValidations) > 0 && n.HidesRules() != nil}
	s.within = []*site{s}
	for _, child := range children {
		if child != nil {
			s.within = append(s.within, child.within...)
		}
	}
	s.all = all.validator(s, n.Structural.XValidations)
	for i, r := range n.Structural.XValidations {
		alone := s.all
		if len(n.Structural.XValidations) > 1 {
			alone = all.validator(s, apiextensionsv1.ValidationRules{r})
		}
		keyword := slices.Concat(n.Written(), shape.RulePath(i)).String()
		s.rules = append(s.rules, rule{r, keyword, alone, sync.OnceValue(func() bool { return s.usesOldSelf(r) })})
	}
	all[n] = s
	return s
}

func (s *site) with(rules apiextensionsv1.ValidationRules) *structuralschema.Structural {
	schema := s.bare
	schema.XValidations = rules
	return &schema
}

func (all sites) validator(s *site, rules apiextensionsv1.ValidationRules) func() *schemacel.Validator {
	return sync.OnceValue(func() *schemacel.Validator { return bindValues(all.compile(s.Node, s.with(rules))) })
}

// compile returns the validator of a schema that stands at n.
func (all sites) compile(n *shape.Node, schema *structuralschema.Structural) *schemacel.Validator {
	if n.Parent == nil || n.IsElement() || !n.IsFixedMetadata() && !n.Parent.IsFixedMetadata() {
		return schemacel.NewValidator(schema, n.IsResource(), celconfig.PerCallLimit)
	}
	// The resource decides the type of its metadata.
	parent := all[n.Parent].with(nil)
	parent.Properties = maps.Clone(parent.Properties)
	parent.Properties[n.Name] = *schema
	return new(all.compile(n.Parent, parent).Properties[n.Name])
}

func (s *site) usesOldSelf(r apiextensionsv1.ValidationRule) bool {
	if !strings.Contains(r.Rule, schemacel.OldScopedVarName) {
		return false
	}
	schema := s.with(apiextensionsv1.ValidationRules{r})
	compiled, err := schemacel.Compile(schema, model.SchemaDeclType(schema, s.IsResource()), celconfig.PerCallLimit,
		upstream.Current().CELEnvironment(), schemacel.StoredExpressionsEnvLoader())
	return err == nil && compiled[0].UsesOldSelf
}
