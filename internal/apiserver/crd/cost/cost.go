// Package cost works out what the server estimates a CRD's rules to cost. Upstream does that
// only in the course of validating a whole CRD, and tells no figure that is within its budget.
package cost

import (
	"math"
	"math/bits"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/shape"
)

// The server refuses a CRD in which one expression, or all those of a schema, cost more than this.
const (
	ExpressionBudget = validation.StaticEstimatedCostLimit
	SchemaBudget     = validation.StaticEstimatedCRDCostLimit
)

// Contexts returns, for each schema, its CEL types and how many values it can describe in one
// object. They work out their types when asked, and are not safe for concurrent use.
func Contexts(root *shape.Node) map[*shape.Node]*validation.CELSchemaContext {
	contexts := map[*shape.Node]*validation.CELSchemaContext{}
	for n := range root.All() {
		switch parent := contexts[n.Parent]; n {
		case root:
			contexts[n] = validation.RootCELContext(n.JSONSchemaProps)
		case n.Parent.Item:
			contexts[n] = parent.ChildItemsContext(n.JSONSchemaProps)
		case n.Parent.Value:
			contexts[n] = parent.ChildAdditionalPropertiesContext(n.JSONSchemaProps)
		default:
			contexts[n] = parent.ChildPropertyContext(n.JSONSchemaProps, n.Name)
		}
	}
	return contexts
}

// Of returns the costs of a rule's expressions. The rule counts once for each value that it can
// run on, and its messageExpression once.
func Of(compiled schemacel.CompilationResult, context *validation.CELSchemaContext) (rule, message uint64) {
	overflow, rule := bits.Mul64(compiled.MaxCost, ptr.Deref(context.MaxCardinality, compiled.MaxCardinality))
	if overflow > 0 {
		rule = math.MaxUint64
	}
	return rule, compiled.MessageExpressionMaxCost
}

// Total adds up costs, as far as they can be counted.
func Total(costs []uint64) uint64 {
	var total validation.TotalCost
	for _, cost := range costs {
		total.ObserveExpressionCost(nil, cost)
	}
	return total.Total
}
