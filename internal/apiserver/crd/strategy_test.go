package crd

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/warning"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

const richCRD = `
metadata: {name: things.example.com}
status: {acceptedNames: {kind: Thing, listKind: ThingList, plural: things, singular: thing}}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Thing, plural: things}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations: [{rule: "!has(self.spec.count) || self.metadata.name != 'b' || self.spec.count != 2"}]
        properties:
          kind: {type: string, x-kubernetes-validations: [{rule: "self == 'Thing'"}]}
          spec:
            type: object
            properties:
              count: {type: integer, maximum: 3, x-kubernetes-validations: [{rule: self >= oldSelf}, {rule: self != 1}]}
              byName:
                type: object
                additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self != 2}]}
              atomic:
                type: array
                minItems: 1
                items: {type: integer, minimum: 0, x-kubernetes-validations: [{rule: self != 3}]}
              keyed:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [key]
                items:
                  type: object
                  required: [key]
                  x-kubernetes-validations:
                  - {rule: "oldSelf.hasValue() || self.value != 0", optionalOldSelf: true}
                  - {rule: self.value != 2, fieldPath: .value}
                  properties: {key: {type: integer}, value: {type: integer, enum: [0, 1, 2, 3, 4]}}
              either:
                type: object
                oneOf: [{required: [a]}, {required: [b]}]
                properties: {a: {type: integer}, b: {type: integer}}
              embedded: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              count: {type: integer, maximum: 3, x-kubernetes-validations: [{rule: self != 2}]}
`

func randomThing(r *rand.Rand) *unstructured.Unstructured {
	number := func() any { return int64(r.IntN(6) - 1) }
	list := func(item func() any) any {
		items := []any{}
		for range r.IntN(3) {
			items = append(items, item())
		}
		return items
	}
	spec := map[string]any{
		"count": number(), "byName": map[string]any{"x": number(), "y.z": number()}, "atomic": list(number),
		"keyed":    list(func() any { return map[string]any{"key": number(), "value": number()} }),
		"either":   []any{map[string]any{}, map[string]any{"a": number()}}[r.IntN(2)],
		"embedded": map[string]any{"apiVersion": "v1", "kind": []string{"Pod", "Pod", "Pod", "no kind"}[r.IntN(4)]},
	}
	for _, name := range []string{"count", "byName", "atomic", "keyed", "either", "embedded"} {
		if r.IntN(3) == 0 {
			delete(spec, name)
		}
	}
	kind := "Thing"
	if r.IntN(20) == 0 {
		kind = "Other"
	}
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "example.com/v1", "kind": kind, "spec": spec, "status": map[string]any{"count": number()},
		"metadata": map[string]any{"name": []string{"a", "b", "C"}[r.IntN(3)], "resourceVersion": "1"},
	}}
}

type warnings []string

func (w *warnings) AddWarning(_, text string) { *w = append(*w, "warning: "+text) }

// TestStagesMatchUpstreamStrategy compares the strategy around the stage packages with
// upstream's own, given the whole schema. Ours must give one of upstream's orders.
func TestStagesMatchUpstreamStrategy(t *testing.T) {
	var definition apiextensionsv1.CustomResourceDefinition
	require.NoError(t, yaml.UnmarshalStrict([]byte(richCRD), &definition))
	k := newKind(&definition)
	v := k.versions["v1"]
	converter, _, err := k.converters(nil)
	require.NoError(t, err)
	ours, err := k.registries(v, v.Name, converter)
	require.NoError(t, err)

	var props apiextensions.JSONSchemaProps
	require.NoError(t, scheme.Convert(v.Schema.OpenAPIV3Schema, &props, nil))
	whole, _, err := validation.NewSchemaValidator(&props)
	require.NoError(t, err)
	status, _, err := validation.NewSchemaValidator(new(props.Properties["status"]))
	require.NoError(t, err)
	structural, err := structuralschema.NewStructural(&props)
	require.NoError(t, err)
	theirs := customresource.NewStrategy(objects{}, false, v.gvk, whole, status, structural, statusSpec(v), scaleSpec(v), nil)

	say := func(validate func(context.Context) field.ErrorList) (errs, all []string) {
		var warned warnings
		for _, err := range validate(warning.WithWarningRecorder(store.WithDB(t.Context(), store.New()), &warned)) {
			errs = append(errs, err.Error())
		}
		return errs, slices.Sorted(slices.Values(slices.Concat(errs, warned)))
	}
	r, refused := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 600 {
		obj, old := randomThing(r), randomThing(r)
		old.SetName(obj.GetName())
		for _, name := range []string{"count", "byName", "atomic", "keyed", "either"} { // so that some values ratchet
			if value, ok := obj.Object["spec"].(map[string]any)[name]; ok && r.IntN(2) == 0 {
				old.Object["spec"].(map[string]any)[name] = value
			}
		}
		type validate = func(context.Context) field.ErrorList
		pair := [][2]validate{
			{
				func(ctx context.Context) field.ErrorList {
					return ours.CustomResource.CreateStrategy.Validate(ctx, obj)
				},
				func(ctx context.Context) field.ErrorList { return theirs.Validate(ctx, obj) },
			},
			{
				func(ctx context.Context) field.ErrorList {
					return ours.CustomResource.UpdateStrategy.ValidateUpdate(ctx, obj, old)
				},
				func(ctx context.Context) field.ErrorList { return theirs.ValidateUpdate(ctx, obj, old) },
			},
			{
				func(ctx context.Context) field.ErrorList {
					return api.StoreIn(ours.Status).UpdateStrategy.ValidateUpdate(ctx, obj, old)
				},
				func(ctx context.Context) field.ErrorList {
					return customresource.NewStatusStrategy(theirs).ValidateUpdate(ctx, obj, old)
				},
			},
		}[i%3]
		about := fmt.Sprintf("case %d: %v, was %v", i, obj.Object, old.Object)
		gotErrs, got := say(pair[0])
		wantErrs, want := say(pair[1])
		require.Equal(t, want, got, about)
		again, _ := say(pair[0])
		require.Equal(t, gotErrs, again, about)
		// Go walks a small map from a random start, so only short lists show every order.
		for try := 0; len(gotErrs) == 2 && !slices.Equal(gotErrs, wantErrs); try++ {
			require.Less(t, try, 500, "upstream never gave the order %q; %s", gotErrs, about)
			wantErrs, _ = say(pair[1])
		}
		if len(gotErrs) > 0 {
			refused++
		}
	}
	require.Greater(t, refused, 100)
	require.Less(t, refused, 590)
}
