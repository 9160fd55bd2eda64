// Package shape holds the schema of a custom resource as a tree. The stages, coverage, lint
// and diff all walk this tree, and keep what they work out in tables by its nodes.
package shape

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// A Node is one schema, in the three forms that upstream's algorithms take. Nobody modifies one.
type Node struct {
	// JSONSchemaProps is the schema as it is written.
	*apiextensions.JSONSchemaProps
	// Structural has its defaults pruned.
	Structural *schema.Structural
	// OpenAPI is what the server enforces. It lacks the formats that the server does not know.
	OpenAPI *spec.Schema

	Parent *Node
	// Name is that of a property.
	Name string
	// Fields are the properties, sorted by name.
	Fields []*Node
	// Item describes the items of a list, and Value the values of a map.
	Item, Value *Node
}

// Any stands for a value that no schema describes.
var Any = &Node{JSONSchemaProps: &apiextensions.JSONSchemaProps{}, OpenAPI: &spec.Schema{}}

// New returns the root of a schema, which must be structural. The tree shares parts of props.
func New(props *apiextensionsv1.JSONSchemaProps) (*Node, error) {
	if props == nil {
		return nil, errors.New("there is no schema")
	}
	root := &Node{JSONSchemaProps: &apiextensions.JSONSchemaProps{}}
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, root.JSONSchemaProps, nil); err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	structural, err := schema.NewStructural(root.JSONSchemaProps)
	if err == nil {
		err = schema.ValidateStructural(field.NewPath("openAPIV3Schema"), structural).ToAggregate()
	}
	if err != nil {
		return nil, fmt.Errorf("the schema is not structural: %w", err)
	}
	// Pruning the defaults edits values that the written form shares.
	root.Structural = structural.DeepCopy()
	if err := defaulting.PruneDefaults(root.Structural); err != nil {
		return nil, fmt.Errorf("pruning the schema's defaults: %w", err)
	}
	if root.OpenAPI, err = older.OpenAPI(root.JSONSchemaProps); err != nil {
		return nil, fmt.Errorf("compiling the schema: %w", err)
	}
	return root.grow(), nil
}

func (n *Node) grow() *Node {
	child := func(name string, props *apiextensions.JSONSchemaProps, structural *schema.Structural, openAPI *spec.Schema) *Node {
		return (&Node{JSONSchemaProps: props, Structural: structural, OpenAPI: openAPI, Parent: n, Name: name}).grow()
	}
	for _, name := range slices.Sorted(maps.Keys(n.Properties)) {
		n.Fields = append(n.Fields, child(name, new(n.Properties[name]), new(n.Structural.Properties[name]), new(n.OpenAPI.Properties[name])))
	}
	if items := n.Items; items != nil && items.Schema != nil {
		n.Item = child("", items.Schema, n.Structural.Items, n.OpenAPI.Items.Schema)
	}
	if values := n.AdditionalProperties; values != nil && values.Schema != nil {
		n.Value = child("", values.Schema, n.Structural.AdditionalProperties.Structural, n.OpenAPI.AdditionalProperties.Schema)
	}
	return n
}

// RootPath returns where a CRD holds the schema of one of its versions.
func RootPath(version int) fieldref.Path {
	return fieldref.Path{}.Child("spec").Child("versions").At(version).Child("schema").Child("openAPIV3Schema")
}
