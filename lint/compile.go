package lint

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/apiserver/crd/cost"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
)

// readRules keeps the rules that compile. The server's refusal tells of the others.
func (v *version) readRules(root *shape.Node) {
	v.contexts, v.compiled = cost.Contexts(root), map[*shape.Node][]schemacel.CompilationResult{}
	for n := range root.All() {
		v.compiled[n] = compile(v.contexts[n], upstream.Current(), n.XValidations...)
	}
	v.Schema = rule.Read(root, v.hasStatus(), func(n *shape.Node, i int) bool {
		return i < len(v.compiled[n]) && v.compiled[n][i].Program != nil
	})
}

// compile compiles rules as the server does for a new CRD. It returns nothing where the
// schema has no CEL type, for which the server refuses the CRD.
func compile(context *validation.CELSchemaContext, release upstream.Release, rules ...apiextensions.ValidationRule) []schemacel.CompilationResult {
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
	results, _ := schemacel.Compile(&schema, info.DeclType, celconfig.PerCallLimit, release.CELEnvironment(), schemacel.NewExpressionsEnvLoader())
	return results
}
