package xrd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
)

// The CRDs themselves are compared with Crossplane's in conformance/xrd.

const withClaim = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xthings.example.com}
spec:
  group: example.com
  names: {kind: XThing, plural: xthings}
  claimNames: {kind: Thing, plural: things}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema: SCHEMA
`

var withoutClaim = strings.NewReplacer("io/v1", "io/v2", "claimNames", "# claimNames").Replace(withClaim)

func parse(t *testing.T, text, schema string) *manifest.Document {
	docs, err := manifest.Parse("xrd.yaml", []byte(strings.Replace(text, "SCHEMA", schema, 1)))
	require.NoError(t, err)
	return docs[0]
}

func TestEachPositionIsInTheXRD(t *testing.T) {
	crds := xrd.Expand([]*manifest.Document{parse(t, withClaim, "\n        properties:\n          spec: {required: [size]}")})
	require.Len(t, crds, 2)
	assert.Equal(t, "CustomResourceDefinition things.example.com", crds[1].Kind+" "+crds[1].Name)

	for path, lines := range map[string][2]int{
		"metadata.name":            {3, 7},
		"spec.names.kind":          {6, 7},
		"spec.versions[0].storage": {11, 11},
		"spec.versions[0].schema.openAPIV3Schema.properties.spec.required[0]":               {15, 15},
		"spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.compositionRef": {15, 15},
	} {
		p, err := fieldref.Parse(path)
		require.NoError(t, err)
		for i, crd := range crds {
			at, _ := crd.Locate(p)
			assert.Equal(t, fmt.Sprint("xrd.yaml ", lines[i]), fmt.Sprint(at.File, " ", at.Line), "%s of %s", path, crd.Name)
		}
	}
}

func TestFieldsOf(t *testing.T) {
	fieldsOf := func(doc *manifest.Document) xrd.Fields {
		var crd apiextensionsv1.CustomResourceDefinition
		require.NoError(t, json.Unmarshal(doc.JSON(), &crd))
		return xrd.FieldsOf(crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	}
	const schema = "{properties: {spec: {properties: {resourceRef: {type: string}, compositionRef: {type: string}}}}}"
	legacy := xrd.CRDs(parse(t, withClaim, schema))
	composite, claim, modern := fieldsOf(legacy[0]), fieldsOf(legacy[1]), fieldsOf(xrd.CRDs(parse(t, withoutClaim, schema))[0])

	for field, want := range map[string][3]bool{
		"spec":                            {false, false, false},
		"spec.resourceRef":                {false, true, false},
		"spec.resourceRefs[*].kind":       {true, false, false},
		"spec.compositionRef.name":        {true, true, false},
		"spec.crossplane.compositionRef":  {false, false, true},
		"status.conditions[*]":            {true, true, true},
		"status.conditionsOfTheirOwnKind": {false, false, false},
		"metadata.name":                   {true, true, true},
	} {
		assert.Equal(t, want, [3]bool{composite.Has(field), claim.Has(field), modern.Has(field)}, field)
	}
	assert.True(t, modern.HasKeyword("", "required"))
	assert.False(t, modern.HasKeyword("spec", "required"))

	shorter := xrd.CRDs(parse(t, withoutClaim, "{properties: {metadata: {properties: {name: {maxLength: 9}}}}}"))
	assert.False(t, fieldsOf(shorter[0]).Has("metadata.name"), "the author's limit is the author's")
	assert.Empty(t, fieldsOf(parse(t, withClaim, schema)), "a schema that Crossplane has not touched")
}

func TestDropped(t *testing.T) {
	inSpec := func(text string) string { return "{properties: {spec: " + text + "}}" }
	for schema, want := range map[string][]string{
		inSpec("{type: object, anyOf: [{required: [a]}], default: {}}"): {"properties.spec.anyOf", "properties.spec.default"},
		inSpec("{type: string}"):                                              {"properties.spec.type replaced"},
		inSpec("{properties: {a: {items: {maxLenght: 3}}}}"):                  {"properties.spec.properties.a.items.maxLenght"},
		inSpec("{x-kubernetes-validations: [{rule: 'true', mesage: a}]}"):     {"properties.spec.x-kubernetes-validations[0].mesage"},
		inSpec("{properties: {resourceRef: {type: string}}}"):                 {"properties.spec.properties.resourceRef replaced"},
		"{properties: {data: {type: string}}}":                                {"properties.data"},
		"{properties: {status: {x-kubernetes-preserve-unknown-fields: yes}}}": {"properties.status.x-kubernetes-preserve-unknown-fields"},
		"{required: [spec, status], oneOf: [{required: [spec]}]}":             {"oneOf", "required replaced"},
		"{properties: {metadata: {properties: {name: {maxLength: 99, pattern: a}}}}}": {
			"properties.metadata.properties.name.maxLength replaced", "properties.metadata.properties.name.pattern",
		},

		"{type: object, title: a, required: [spec], properties: {kind: {type: string, description: a}}}":  nil,
		"{properties: {status: {properties: {conditions: {type: array, items: {required: [type]}}}}}}":    nil,
		inSpec("{nullable: false, required: [], oneOf: [{required: [a]}], maxProperties: null}"):          nil,
		inSpec("{properties: {a: {minimum: 1, maxlength: 2, enum: [{b: 0}], default: {properties: 1}}}}"): nil,
		inSpec("{properties: {description: {default: false}, default: {additionalProperties: false}}}"):   nil,
		inSpec("{properties: {a: {maxLength: many}}}"):                                                    nil, // the server refuses it
	} {
		var got []string
		for _, drop := range xrd.Dropped(parse(t, withClaim, schema).Object()) {
			if got = append(got, drop.Path.String()); drop.Replaced {
				got[len(got)-1] += " replaced"
			}
		}
		assert.Equal(t, want, got, schema)
	}
}
