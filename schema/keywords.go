package schema

import (
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// keywords checks OpenAPI keywords in two passes. Upstream builds a validator for
// every value that it meets, because each one holds its value's path. A path only
// matters in a message, so validators that are built once say whether
// there is anything to report, and upstream's own walk then words it.
type keywords struct {
	root     *shape.Node
	own      map[*shape.Node]func() *validate.SchemaValidator
	upstream validation.SchemaValidator
}

func newKeywords(root *shape.Node) *keywords {
	k := &keywords{root, map[*shape.Node]func() *validate.SchemaValidator{}, validation.NewSchemaValidatorFromOpenAPI(root.OpenAPI)}
	for n := range root.All() {
		k.own[n] = sync.OnceValue(func() *validate.SchemaValidator { return withoutChildren(n) })
	}
	return k
}

// below returns the keywords of a part of the schema, or nil if n is.
func (k *keywords) below(n *shape.Node) *keywords {
	if n == nil {
		return nil
	}
	return &keywords{n, k.own, validation.NewSchemaValidatorFromOpenAPI(n.OpenAPI)}
}

func withoutChildren(n *shape.Node) *validate.SchemaValidator {
	own := *n.OpenAPI
	own.Items = nil
	// A closed object is checked against the names of its properties, so it keeps them.
	if closed := own.AdditionalProperties != nil && !own.AdditionalProperties.Allows; !closed {
		own.Properties, own.AdditionalProperties = nil, nil
	}
	return validate.NewSchemaValidator(&own, nil, "", strfmt.Default)
}

func (k *keywords) accepts(value any) bool {
	return k.root.Walk(value, func(n *shape.Node, value any, _ fieldref.Path) bool { return k.own[n]().Validate(value).IsValid() })
}

func (k *keywords) Validate(value any, opts ...validation.ValidationOption) *validate.Result {
	return inWalkOrder(k.upstream.Validate(value, opts...))
}

func (k *keywords) ValidateUpdate(value, old any, opts ...validation.ValidationOption) *validate.Result {
	return inWalkOrder(k.upstream.ValidateUpdate(value, old, opts...))
}
