package example_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var spec = fieldref.Path{}.Child("spec")

// checkerOf compiles a resource whose spec has the given keywords beside its type.
func checkerOf(t *testing.T, keywords string) *example.Checker {
	t.Helper()
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(t, yaml.UnmarshalStrict([]byte("{type: object, required: [spec], properties: {spec: {type: object, "+keywords+"}}}"), &props))
	checker, err := example.NewChecker(&props)
	require.NoError(t, err)
	return checker
}

func breakerOf(t *testing.T, checker *example.Checker) *example.Breaker {
	t.Helper()
	breaker, hasBase := example.NewBreaker(t.Context(), checker, "example.com/v1", "App", nil)
	require.True(t, hasBase)
	return breaker
}

// faultsOf judges a case by the stages, and requires that its old object could have been created.
func faultsOf(t *testing.T, checker *example.Checker, c example.Case) field.ErrorList {
	t.Helper()
	if c.Old == nil {
		return checker.Faults(t.Context(), c.Object, nil)
	}
	require.Empty(t, checker.Faults(t.Context(), c.Old, nil))
	stored, err := checker.Settle(c.Old)
	require.NoError(t, err)
	return checker.Faults(t.Context(), c.Object, stored)
}

// tangled has rules that no plain value meets, and that depend on each other.
const tangled = `required: [mode, id], properties: {
  mode: {type: string, enum: [Open, Closed]}, id: {type: string, pattern: '^[A-F]{3}-[0-9]{2,}$', maxLength: 9},
  low: {type: integer, minimum: 40, multipleOf: 8}, high: {type: integer},
  ports: {type: array, minItems: 2, maxItems: 4, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
    items: {type: object, required: [name], properties: {name: {type: string, maxLength: 8}}}}},
  x-kubernetes-validations: [
    {rule: "has(self.low) && has(self.high) && self.high > self.low + 100", message: a wide range},
    {rule: "(self.mode == 'Closed') == has(self.ports)", message: ports when closed},
    {rule: self.id == oldSelf.id, message: the same id}]`

func TestTheBaseIsValid(t *testing.T) {
	checker := checkerOf(t, tangled)
	bases := breakerOf(t, checker).Bases()
	require.Len(t, bases, 1)
	assert.Empty(t, checker.Faults(t.Context(), bases[0], nil))
	assert.Equal(t, bases, breakerOf(t, checker).Bases(), "the same question gets the same answer")

	impossible := checkerOf(t, "required: [a], properties: {a: {type: integer, maximum: 3, x-kubernetes-validations: [{rule: self > 3}]}}")
	_, hasBase := example.NewBreaker(t.Context(), impossible, "example.com/v1", "App", nil)
	assert.False(t, hasBase)
}

func TestBreakFindsOneFault(t *testing.T) {
	checker := checkerOf(t, tangled)
	breaker := breakerOf(t, checker)
	for written, want := range map[string]string{
		"required[1]":                             "spec.id: Required value",
		"properties.mode.enum":                    "spec.mode: Unsupported value",
		"properties.id.pattern":                   "spec.id in body should match",
		"properties.id.maxLength":                 "spec.id: Too long",
		"properties.low.minimum":                  "greater than or equal to 40",
		"properties.low.multipleOf":               "a multiple of 8",
		"properties.ports.minItems":               "at least 2 items",
		"properties.ports.x-kubernetes-list-type": "Duplicate value",
		"x-kubernetes-validations[0]":             "a wide range",
		"x-kubernetes-validations[1]":             "ports when closed",
		"x-kubernetes-validations[2]":             "the same id",
	} {
		t.Run(written, func(t *testing.T) {
			var faults field.ErrorList
			breaker.Break(t.Context(), breaker.ConstraintAt("properties.spec."+written), func(c example.Case) bool {
				faults = faultsOf(t, checker, c)
				return true
			})
			require.Len(t, faults, 1)
			assert.Contains(t, faults[0].Error(), want)
		})
	}
}

func TestBreakNamesWhatFailsAlongside(t *testing.T) {
	breaker := breakerOf(t, checkerOf(t, "properties: {a: {type: integer, x-kubernetes-validations: [{rule: self < 10}, {rule: self < 20}]}}"))
	const rules = "properties.spec.properties.a.x-kubernetes-validations"
	found, alongside := breaker.Break(t.Context(), breaker.ConstraintAt(rules+"[1]"), func(example.Case) bool { return true })
	assert.False(t, found)
	assert.Equal(t, []*example.Constraint{breaker.ConstraintAt(rules + "[0]")}, alongside)
}

func TestFindGivesValidObjectsThatMeetTheGoal(t *testing.T) {
	checker := checkerOf(t, tangled)
	finder, low := example.NewFinder(checker, "example.com/v1", "App"), spec.Child("low")
	isLarge := func(obj map[string]any) bool {
		value, _ := low.Get(obj)
		number, _ := example.Number(value)
		return number > 1000
	}
	found := slices.Collect(finder.Find(t.Context(), low, nil, example.HintsIn(map[string]any{"maximum": int64(1000)}), isLarge))
	require.NotEmpty(t, found)
	for _, obj := range found {
		assert.True(t, isLarge(obj))
		assert.Empty(t, checker.Faults(t.Context(), obj, nil))
	}
}

func TestASearchForWhatIsTooLargeGivesUp(t *testing.T) {
	const list = "{type: array, minItems: 1000, items: "
	finder := example.NewFinder(checkerOf(t, "properties: {a: "+list+list+"{type: string}}}}"), "example.com/v1", "App")
	assert.Empty(t, slices.Collect(finder.Find(t.Context(), spec.Child("a"), nil, example.Hints{}, func(map[string]any) bool { return true })))
	assert.True(t, finder.GaveUp())
	assert.False(t, finder.GaveUp(), "it reports each search once")
}

func TestWithLeavesItsInputAlone(t *testing.T) {
	const before = `{"spec":{"list":["a","b"]}}`
	obj, list := map[string]any{"spec": map[string]any{"list": []any{"a", "b"}}}, spec.Child("list")
	assert.JSONEq(t, `{"spec":{"list":["c","b"]}}`, example.JSON(example.With(obj, list.At(0), "c")))
	assert.JSONEq(t, `{"spec":{"list":["a","b","c"]}}`, example.JSON(example.With(obj, list.At(2), "c")))
	assert.JSONEq(t, `{"spec":{"list":["b"]}}`, example.JSON(example.With(obj, list.At(0), example.Absent{})))
	assert.JSONEq(t, `{"spec":{}}`, example.JSON(example.With(obj, list, example.Absent{})))
	assert.JSONEq(t, before, example.JSON(obj))
}
