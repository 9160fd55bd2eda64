package example

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/schema"
)

// A Checker runs the stages of one schema without a pipeline, which is fast enough to
// search with.
type Checker struct {
	schema *schema.Schema
	rules  *cel.Rules
}

// NewChecker compiles the schema of a resource.
func NewChecker(props *apiextensionsv1.JSONSchemaProps) (*Checker, error) {
	compiled, err := schema.Compile(props)
	if err != nil {
		return nil, err
	}
	return &Checker{compiled, cel.New(compiled)}, nil
}

// Root returns the schema.
func (c *Checker) Root() *shape.Node { return structural.Tree(c.schema) }

// Settle returns a pruned and defaulted copy of obj.
func (c *Checker) Settle(obj map[string]any) (map[string]any, error) {
	settled := runtime.DeepCopyJSON(obj)
	if _, err := structural.Prune(structural.Of(c.schema), settled); err != nil {
		return nil, err
	}
	defaulting.Default(settled, structural.Of(c.schema))
	return settled, nil
}

// Keywords runs the OpenAPI stage on a settled object. old is nil for a create.
func (c *Checker) Keywords(ctx context.Context, obj, old map[string]any) field.ErrorList {
	return c.schema.Validate(ctx, obj, old).Violations()
}

// Rules runs the CEL stage on a settled object.
func (c *Checker) Rules(ctx context.Context, obj, old map[string]any) field.ErrorList {
	return c.rules.Validate(ctx, obj, old).Violations
}

// Faults returns all that the stages have against obj, which need not be settled.
func (c *Checker) Faults(ctx context.Context, obj, old map[string]any) field.ErrorList {
	settled, err := c.Settle(obj)
	if err != nil {
		return field.ErrorList{field.TypeInvalid(field.NewPath("metadata"), field.OmitValueType{}, err.Error())}
	}
	faults := c.Keywords(ctx, settled, old)
	if cel.Blocked(faults) {
		return faults
	}
	return append(faults, c.Rules(ctx, settled, old)...)
}
