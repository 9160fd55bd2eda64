package crd

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"
)

// drawer draws a structural schema, with a source of values that most often fit it.
type drawer struct{ *rand.Rand }

func (d drawer) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d drawer) schema(depth int) (schema string, value func() string) {
	schema, fitting := d.scalar()
	if depth > 0 && d.IntN(4) > 0 {
		schema, fitting = d.container(depth - 1)
	}
	return "{" + schema + d.pick("", "", ", nullable: true") + "}", func() string {
		if d.IntN(25) == 0 {
			return d.pick("null", "1", "x", "[]", "{}", "{z: 1}", "1.5", "true")
		}
		return fitting()
	}
}

func (d drawer) scalar() (string, func() string) {
	kinds := [][]string{
		{"type: string" + d.pick("", ", maxLength: 2", ", pattern: '^a'", ", format: date", ", enum: [a, ab]", ", not: {enum: [a]}"), "a", "ab", "'2026-01-02'"},
		{"type: integer" + d.pick("", ", format: int32", ", minimum: 1", ", multipleOf: 2", ", anyOf: [{maximum: 1}, {minimum: 9}]"), "0", "2", "4294967296"},
		{"type: number" + d.pick("", ", maximum: 1, exclusiveMaximum: true", ", format: float"), "0.5", "1"},
		{"x-kubernetes-int-or-string: true" + d.pick("", ", anyOf: [{type: integer}, {type: string}]"), "1", "a"},
		{"x-kubernetes-preserve-unknown-fields: true", "1", "{a: [b]}"},
		{"type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true",
			"{apiVersion: v1, kind: Pod, metadata: {name: a, finalizers: [a, b]}, spec: {a: [b]}}"},
	}
	kind := kinds[d.IntN(len(kinds))]
	return kind[0], func() string { return d.pick(kind[1:]...) }
}

func (d drawer) container(depth int) (string, func() string) {
	a, someA := d.schema(depth)
	b, someB := d.schema(depth)
	object := func() string { return d.pick("{a: "+someA()+", b: "+someB()+"}", "{a: "+someA()+"}") }
	switch d.IntN(6) {
	case 0:
		return "type: array, items: " + a + d.pick("", ", minItems: 1", ", x-kubernetes-list-type: atomic"),
			func() string { return d.pick("[]", "["+someA()+", "+someA()+"]") }
	case 1:
		return "type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], " +
				"items: {type: object, required: [k], properties: {k: {type: string}, a: " + a + "}}",
			func() string { return "[{k: a, a: " + someA() + "}, {k: " + d.pick("a", "b", "c") + "}]" }
	case 2:
		return "type: object, additionalProperties: " + a + d.pick("", ", maxProperties: 1"),
			func() string { return d.pick("{p: "+someA()+"}", "{p: "+someA()+", q: "+someA()+"}") }
	case 3:
		return "type: object, additionalProperties: " + d.pick("true", "false"), object
	}
	return "type: object, properties: {a: " + a + ", b: " + b + "}" + d.pick("", ", required: [b]", ", x-kubernetes-map-type: atomic",
		", oneOf: [{required: [a]}, {required: [b]}]", ", x-kubernetes-preserve-unknown-fields: true", ", allOf: [{properties: {a: {minLength: 2}}}]"), object
}

// forRandomKinds calls compare for seeded schemas. It is given a source of objects of each.
func forRandomKinds(t *testing.T, count int, compare func(k *kind, about string, object func() *unstructured.Unstructured)) {
	if testing.Short() {
		count /= 5
	}
	d := drawer{rand.New(rand.NewPCG(20, 2))}
	for range count {
		spec, value := d.schema(3)
		var crd apiextensionsv1.CustomResourceDefinition
		require.NoError(t, yaml.UnmarshalStrict([]byte(`{metadata: {name: things.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Thing, plural: things},
			versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: `+spec+`}}}}]}}`), &crd))
		scheme.Default(&crd)
		settle(&crd, nil)
		compare(newKind(&crd), spec, func() *unstructured.Unstructured {
			data, err := yaml.YAMLToJSON([]byte("{apiVersion: example.com/v1, kind: Thing, metadata: {name: a, finalizers: [a]}, spec: " + value() + "}"))
			require.NoError(t, err)
			obj := &unstructured.Unstructured{}
			require.NoError(t, json.Unmarshal(data, &obj.Object))
			return obj
		})
	}
}

func sortedTexts(errs field.ErrorList) (texts []string) {
	for _, err := range errs {
		texts = append(texts, err.Error())
	}
	return slices.Sorted(slices.Values(texts))
}

func TestValidatorsThatAreBuiltOnceAgreeWithUpstreams(t *testing.T) {
	outcomes := map[bool]int{}
	forRandomKinds(t, 400, func(k *kind, about string, object func() *unstructured.Unstructured) {
		ours, err := k.versions["v1"].schema()
		require.NoError(t, err, about)
		var props apiextensions.JSONSchemaProps
		require.NoError(t, scheme.Convert(k.versions["v1"].Schema.OpenAPIV3Schema, &props, nil))
		theirs, _, err := validation.NewSchemaValidator(&props)
		require.NoError(t, err)
		for range 10 {
			obj := object().Object
			want := validation.ValidateCustomResource(nil, obj, theirs)
			require.Equal(t, sortedTexts(want), sortedTexts(ours.Validate(t.Context(), obj, nil).Keywords), "%s: %v", about, obj)
			outcomes[len(want) == 0]++
		}
	})
	require.Greater(t, min(outcomes[true], outcomes[false]), 100)
}

// This covers the model that is made without an OpenAPI document, and the second check in the order of the fields.
func TestTheFieldManagersTypesAreThoseOfTheWholeDocument(t *testing.T) {
	outcomes := map[bool]int{}
	forRandomKinds(t, 60, func(k *kind, about string, object func() *unstructured.Unstructured) {
		document, err := builder.BuildOpenAPIV3(k.crd, "v1", builder.Options{})
		require.NoError(t, err, about)
		theirs, err := managedfields.NewTypeConverter(document.Components.Schemas, false)
		require.NoError(t, err, about)
		for range 10 {
			obj := object()
			about := fmt.Sprintf("%s: %v", about, obj.Object)
			got, refusal := k.ObjectToTyped(obj)
			want, err := theirs.ObjectToTyped(obj)
			require.Equal(t, err == nil, refusal == nil, "%s: %v, and %v", about, err, refusal)
			if outcomes[err == nil]++; err == nil {
				wantFields, wantErr := want.ToFieldSet()
				gotFields, gotErr := got.ToFieldSet()
				require.Equal(t, fmt.Sprint(wantFields, wantErr), fmt.Sprint(gotFields, gotErr), about)
				continue
			}
			for try := 0; err.Error() != refusal.Error(); try++ { // upstream goes in map order
				require.Less(t, try, 20000, "%s: upstream never says %v", about, refusal)
				_, err = theirs.ObjectToTyped(obj)
			}
		}
	})
	require.Greater(t, min(outcomes[true], outcomes[false]), 10)
}
