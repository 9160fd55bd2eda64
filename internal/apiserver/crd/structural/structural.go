// Package structural lets the stage packages share one structural schema
// without upstream's types showing in their signatures.
package structural

import (
	"errors"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Holder is embedded by schema.Schema.
type Holder struct{ root, embedding *schema.Structural }

func (h Holder) held() Holder { return h }

// Of returns the structural schema that s holds. Callers do not modify it.
func Of(s interface{ held() Holder }) *schema.Structural { return s.held().root }

// IfEmbedding is Of for a schema with an embedded resource in it, and else nil, which
// spares upstream's walks a search for one.
func IfEmbedding(s interface{ held() Holder }) *schema.Structural { return s.held().embedding }

// Convert checks that props is structural, and returns it in both of the forms
// that upstream's algorithms take.
func Convert(props *apiextensionsv1.JSONSchemaProps) (Holder, *apiextensions.JSONSchemaProps, error) {
	if props == nil {
		return Holder{}, nil, errors.New("there is no schema")
	}
	internal := &apiextensions.JSONSchemaProps{}
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, internal, nil); err != nil {
		return Holder{}, nil, fmt.Errorf("reading the schema: %w", err)
	}
	root, err := schema.NewStructural(internal)
	if err == nil {
		err = schema.ValidateStructural(field.NewPath("openAPIV3Schema"), root).ToAggregate()
	}
	if err != nil {
		return Holder{}, nil, fmt.Errorf("the schema is not structural: %w", err)
	}
	// Pruning the defaults edits values that internal shares.
	root = root.DeepCopy()
	if err := defaulting.PruneDefaults(root); err != nil {
		return Holder{}, nil, fmt.Errorf("pruning the schema's defaults: %w", err)
	}
	held := Holder{root: root}
	(&schema.Visitor{Structural: func(s *schema.Structural) (changed bool) {
		if s.XEmbeddedResource {
			held.embedding = root
		}
		return false
	}}).Visit(root)
	return held, internal, nil
}
