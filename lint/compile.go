package lint

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// compiledRules are the rules of one schema, as the server compiles them for a new CRD.
type compiledRules struct {
	context *validation.CELSchemaContext
	results []schemacel.CompilationResult
}

// readRules keeps the rules that compile. The server's refusal tells of the others.
func (v *version) readRules(root *shape.Node) {
	v.compiled = map[*shape.Node]compiledRules{}
	for n := range root.All() {
		context := contextOf(n, n.JSONSchemaProps, v.compiled[n.Parent].context)
		v.compiled[n] = compiledRules{context, compile(context, n.XValidations, upstream.Current().CELEnvironment())}
	}
	v.Schema = rule.Read(root, v.hasStatus(), func(n *shape.Node, i int) bool {
		results := v.compiled[n].results
		return i < len(results) && results[i].Program != nil
	})
}

// contextOf returns the context of props, which stands where n does, from that of its parent.
func contextOf(n *shape.Node, props *apiextensions.JSONSchemaProps, parent *validation.CELSchemaContext) *validation.CELSchemaContext {
	switch {
	case n.Parent == nil:
		return validation.RootCELContext(props)
	case n == n.Parent.Item:
		return parent.ChildItemsContext(props)
	case n == n.Parent.Value:
		return parent.ChildAdditionalPropertiesContext(props)
	}
	return parent.ChildPropertyContext(props, n.Name)
}

// compile compiles rules as the server does for a new CRD. It returns nothing where the
// schema has no CEL type, for which the server refuses the CRD.
func compile(context *validation.CELSchemaContext, rules apiextensions.ValidationRules, env *environment.EnvSet) []schemacel.CompilationResult {
	if len(rules) == 0 {
		return nil
	}
	info, err := context.TypeInfo()
	if err != nil || info == nil {
		return nil
	}
	schema := *info.Schema
	schema.XValidations = nil
	for _, r := range rules {
		schema.XValidations = append(schema.XValidations,
			apiextensionsv1.ValidationRule{Rule: r.Rule, MessageExpression: r.MessageExpression, OptionalOldSelf: r.OptionalOldSelf})
	}
	results, err := schemacel.Compile(&schema, info.DeclType, celconfig.PerCallLimit, env, schemacel.NewExpressionsEnvLoader())
	if err != nil {
		return nil
	}
	return results
}
