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
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// Props is a schema as it is written.
type Props = apiextensions.JSONSchemaProps

// A Node is one schema, in the three forms that upstream's algorithms take. Nobody modifies one.
type Node struct {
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
var Any = &Node{JSONSchemaProps: &Props{}, OpenAPI: &spec.Schema{}}

// New returns the root of a schema, which must be structural. The tree shares parts of props.
func New(props *apiextensionsv1.JSONSchemaProps) (*Node, error) {
	if props == nil {
		return nil, errors.New("there is no schema")
	}
	written := &Props{}
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, written, nil); err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	root := Outline(written)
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
	for n := range root.All() {
		switch parent := n.Parent; {
		case parent == nil:
		case n == parent.Item:
			n.Structural, n.OpenAPI = parent.Structural.Items, parent.OpenAPI.Items.Schema
		case n == parent.Value:
			n.Structural, n.OpenAPI = parent.Structural.AdditionalProperties.Structural, parent.OpenAPI.AdditionalProperties.Schema
		default:
			n.Structural, n.OpenAPI = new(parent.Structural.Properties[n.Name]), new(parent.OpenAPI.Properties[n.Name])
		}
	}
	return root, nil
}

// Outline returns the root of any schema, structural or not. Its nodes have only the written form.
func Outline(s *Props) *Node { return grow(nil, "", s) }

func grow(parent *Node, name string, s *Props) *Node {
	n := &Node{JSONSchemaProps: s, Parent: parent, Name: name}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		n.Fields = append(n.Fields, grow(n, name, new(s.Properties[name])))
	}
	if s.Items != nil && s.Items.Schema != nil {
		n.Item = grow(n, "", s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		n.Value = grow(n, "", s.AdditionalProperties.Schema)
	}
	return n
}

// Rewrite returns the schema that edit makes of n and of each node below it. edit gets a shallow
// copy, and need not look after the children. It leaves a property out by returning nil.
func (n *Node) Rewrite(edit func(n *Node, s Props) *Props) *Props {
	s := edit(n, *n.JSONSchemaProps)
	if s == nil {
		return nil
	}
	if n.Fields != nil {
		s.Properties = make(map[string]Props, len(n.Fields))
	}
	for _, f := range n.Fields {
		if property := f.Rewrite(edit); property != nil {
			s.Properties[f.Name] = *property
		}
	}
	if n.Item != nil {
		s.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: n.Item.Rewrite(edit), JSONSchemas: n.Items.JSONSchemas}
	}
	if n.Value != nil {
		s.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Schema: n.Value.Rewrite(edit), Allows: n.AdditionalProperties.Allows}
	}
	return s
}

// Versioned returns a schema in the form that a manifest has.
func Versioned(s *Props) *apiextensionsv1.JSONSchemaProps {
	versioned := &apiextensionsv1.JSONSchemaProps{}
	utilruntime.Must(apiextensionsv1.Convert_apiextensions_JSONSchemaProps_To_v1_JSONSchemaProps(s, versioned, nil)) // what was decoded can be encoded
	return versioned
}

// RootPath returns where a CRD holds the schema of one of its versions.
func RootPath(version int) fieldref.Path {
	return fieldref.Path{}.Child("spec").Child("versions").At(version).Child("schema").Child("openAPIV3Schema")
}
