package schema

import (
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// keywords checks OpenAPI keywords in two passes. Upstream builds a validator for
// every value that it meets, because each one holds its value's path. A path only
// matters in a message, so a tree of validators that is built once says whether
// there is anything to report, and upstream's own walk then words it.
type keywords struct {
	tree     *node
	upstream validation.SchemaValidator
}

func newKeywords(s *spec.Schema) *keywords {
	return &keywords{tree: newNode(s), upstream: validation.NewSchemaValidatorFromOpenAPI(s)}
}

func (k *keywords) accepts(value any) bool { return k.tree.accepts(value) }

func (k *keywords) Validate(value any, opts ...validation.ValidationOption) *validate.Result {
	return inWalkOrder(k.upstream.Validate(value, opts...))
}

func (k *keywords) ValidateUpdate(value, old any, opts ...validation.ValidationOption) *validate.Result {
	return inWalkOrder(k.upstream.ValidateUpdate(value, old, opts...))
}

// node holds upstream's validator for one schema without its children.
type node struct {
	own        func() *validate.SchemaValidator
	properties map[string]*node
	values     *node
	items      *node
}

func newNode(s *spec.Schema) *node {
	n := &node{}
	own := *s
	// A closed object is checked against the names of its properties, so it keeps them.
	if closed := s.AdditionalProperties != nil && !s.AdditionalProperties.Allows; !closed {
		own.Properties, own.AdditionalProperties = nil, nil
		n.properties = make(map[string]*node, len(s.Properties))
		for name, property := range s.Properties {
			n.properties[name] = newNode(&property)
		}
		if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
			n.values = newNode(s.AdditionalProperties.Schema)
		}
	}
	if s.Items != nil && s.Items.Schema != nil {
		own.Items, n.items = nil, newNode(s.Items.Schema)
	}
	n.own = sync.OnceValue(func() *validate.SchemaValidator {
		return validate.NewSchemaValidator(&own, nil, "", strfmt.Default)
	})
	return n
}

func (n *node) accepts(value any) bool {
	if n == nil {
		return true
	}
	if !n.own().Validate(value).IsValid() {
		return false
	}
	switch value := value.(type) {
	case map[string]any:
		for name, child := range value {
			schema, declared := n.properties[name]
			if !declared {
				schema = n.values
			}
			if !schema.accepts(child) {
				return false
			}
		}
	case []any:
		for _, item := range value {
			if !n.items.accepts(item) {
				return false
			}
		}
	}
	return true
}
