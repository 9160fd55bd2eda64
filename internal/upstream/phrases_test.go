package upstream_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/managedfields/managedfieldstest"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/upstream"
)

// Each test here gets a message from upstream's own code, and reads it as we do.

func decodePod(spec string) error {
	strict := json.NewSerializerWithOptions(json.DefaultMetaFactory, scheme.Scheme, scheme.Scheme, json.SerializerOptions{Strict: true})
	_, _, err := strict.Decode([]byte(`{"apiVersion": "v1", "kind": "Pod", "spec": `+spec+`}`), nil, &corev1.Pod{})
	return err
}

func TestStrictDecoding(t *testing.T) {
	err := decodePod(`{"nodename": "a"}`)
	require.EqualError(t, err, upstream.StrictDecodingError+": "+upstream.UnknownFieldText("spec.nodename"))
	strict, _ := runtime.AsStrictDecodingError(err)
	unknown, ok := upstream.UnknownField(strict.Errors()[0].Error())
	assert.True(t, ok)
	assert.Equal(t, "spec.nodename", unknown)
	assert.Equal(t, "spec.nodename", upstream.WarnedField(strict.Errors()[0].Error()))

	assert.ErrorContains(t, decodePod(`{"nodeName": "a", "nodeName": "b"}`), upstream.DuplicateField)
}

func TestWarnedField(t *testing.T) {
	assert.Equal(t, "spec.a[0]", upstream.WarnedField(field.Forbidden(field.NewPath("spec", "a").Index(0), "no").Error()))
	assert.Empty(t, upstream.WarnedField("would violate PodSecurity: privileged"))
}

func object(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), obj))
	return obj
}

func TestApply(t *testing.T) {
	_, err := applyconfigurations.NewTypeConverter(scheme.Scheme).ObjectToTyped(object(t, "{apiVersion: v1, kind: Pod, a: b}"))
	assert.ErrorContains(t, err, upstream.UndeclaredField)

	manager := managedfieldstest.NewTestFieldManager(managedfields.NewDeducedTypeConverter(), corev1.SchemeGroupVersion.WithKind("Pod"))
	require.NoError(t, manager.Apply(object(t, "{apiVersion: v1, kind: Pod, a: b}"), "first", false))
	var refusal *apierrors.StatusError
	require.ErrorAs(t, manager.Apply(object(t, "{apiVersion: v1, kind: Pod, a: c}"), "second", false), &refusal)
	assert.Contains(t, refusal.ErrStatus.Details.Causes[0].Message, upstream.ApplyConflict)
}

func TestCauses(t *testing.T) {
	first := field.Invalid(field.NewPath("a"), `x": y`, "is wrong")
	status := apierrors.NewInvalid(schema.GroupKind{Kind: "App"}, "web", field.ErrorList{first, first, field.Required(nil, "")}).ErrStatus
	assert.Equal(t, `App "web" is invalid: `+upstream.ListCauses(status.Details.Causes), status.Message)
	assert.Equal(t, upstream.RootField, status.Details.Causes[2].Field)

	value, ok := upstream.InvalidString(field.Invalid(nil, "x y", "is wrong").ErrorBody())
	assert.True(t, ok)
	assert.Equal(t, "x y", value)
	_, ok = upstream.InvalidString(field.Invalid(nil, 1, "is wrong").ErrorBody())
	assert.False(t, ok)
}

// schemaOf returns the schema of an object whose field a has the given one.
func schemaOf(t *testing.T, a string) *apiextensions.JSONSchemaProps {
	t.Helper()
	var (
		written  apiextensionsv1.JSONSchemaProps
		internal apiextensions.JSONSchemaProps
	)
	require.NoError(t, yaml.UnmarshalStrict([]byte("{type: object, properties: {a: "+a+"}}"), &written))
	require.NoError(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &internal, nil))
	return &internal
}

func violations(t *testing.T, a, value string) field.ErrorList {
	t.Helper()
	validator, _, err := validation.NewSchemaValidator(schemaOf(t, a))
	require.NoError(t, err)
	errs := validation.ValidateCustomResource(nil, object(t, "{kind: App, a: "+value+"}").Object, validator)
	require.NotEmpty(t, errs)
	return errs
}

func TestBrokenKeyword(t *testing.T) {
	for _, tc := range []struct{ keyword, setting, value string }{
		{"pattern", "b", "a"},
		{"maximum", "1", "2"},
		{"minimum", "1", "0"},
		{"multipleOf", "2", "3"},
		{"minLength", "2", "a"},
		{"minItems", "1", "[]"},
		{"minProperties", "1", "{}"},
		{"oneOf", "[{}, {}]", "1"},
		{"anyOf", "[{required: [b]}]", "{}"},
		{"allOf", "[{required: [b]}]", "{}"},
		{"not", "{}", "1"},
	} {
		t.Run(tc.keyword, func(t *testing.T) {
			invalid := violations(t, "{"+tc.keyword+": "+tc.setting+"}", tc.value).Filter(field.NewErrorTypeMatcher(field.ErrorTypeRequired))
			require.Len(t, invalid, 1)
			assert.Equal(t, tc.keyword, upstream.BrokenKeyword(invalid[0].Detail))

			named, ok := upstream.JunctorField(invalid[0].Detail)
			if assert.Equal(t, slices.Contains([]string{"oneOf", "anyOf", "allOf", "not"}, tc.keyword), ok); ok {
				assert.Equal(t, "a", named)
				assert.Equal(t, upstream.RootField, invalid[0].Field)
			}
		})
	}
}

func TestBreaksFormat(t *testing.T) {
	assert.True(t, upstream.BreaksFormat(violations(t, "{type: string, format: uuid}", "x")[0].Detail, "uuid"))
	assert.False(t, upstream.BreaksFormat(violations(t, "{type: integer, format: int32}", "x")[0].Detail, "int32"))
}

func TestRulesNotChecked(t *testing.T) {
	props := schemaOf(t, "{type: string, x-kubernetes-validations: [{rule: 'true'}]}")
	validator, _, err := validation.NewSchemaValidator(props)
	require.NoError(t, err)
	root, err := structural.NewStructural(props)
	require.NoError(t, err)
	obj := object(t, "{apiVersion: example.com/v1, kind: App, metadata: {name: web}, a: 1}")
	errs := customresource.NewStrategy(crdserverscheme.NewUnstructuredObjectTyper(), false, obj.GroupVersionKind(),
		validator, nil, root, nil, nil, nil).Validate(t.Context(), obj)
	require.Len(t, errs, 2)
	assert.Equal(t, upstream.RulesNotChecked, errs[1].Detail)
}

// refusals returns what upstream has against a CRD with a rule on a list of strings.
func refusals(t *testing.T, rule string) (messages []string) {
	t.Helper()
	crd := &apiextensions.CustomResourceDefinition{Spec: apiextensions.CustomResourceDefinitionSpec{
		Validation: &apiextensions.CustomResourceValidation{
			OpenAPIV3Schema: schemaOf(t, "{type: array, items: {type: string}, x-kubernetes-validations: [{rule: '"+rule+"'}]}"),
		},
	}}
	for _, err := range crdvalidation.ValidateCustomResourceDefinition(t.Context(), crd) {
		if strings.HasPrefix(err.Field, "spec.validation") {
			messages = append(messages, err.ErrorBody())
		}
	}
	return messages
}

func TestRefusedRules(t *testing.T) {
	costly := refusals(t, "self.all(x, self.all(y, x.contains(y)))")
	require.Len(t, costly, 3, "the rule's cost, its share of the total, and the total")
	for _, message := range costly {
		assert.True(t, upstream.IsAboutCost(message), message)
	}

	broken := refusals(t, "b && c")
	require.Len(t, broken, 1)
	assert.False(t, upstream.IsAboutCost(broken[0]))
	assert.Regexp(t, "^compilation failed: ", upstream.WithoutQuotedRule(broken[0]))
	assert.Equal(t, "undeclared reference to 'b'", upstream.FirstCompileError(broken[0]))
}

func TestRunningRule(t *testing.T) {
	for rule, isError := range map[string]bool{"self.a > 1": false, "self.b > 1": true, "self.c > 1": true} {
		root, err := structural.NewStructural(schemaOf(t, "{type: object, x-kubernetes-validations: [{rule: '"+rule+"'}], "+
			"properties: {a: {type: integer}, b: {type: integer}, c: {x-kubernetes-int-or-string: true}}}"))
		require.NoError(t, err)
		errs, _ := schemacel.NewValidator(root, false, 1000).Validate(t.Context(), nil, root, map[string]any{"a": map[string]any{"a": int64(1), "c": "text"}}, nil, 1000)
		require.Len(t, errs, 1)
		assert.Equal(t, isError, upstream.IsAboutRunningRule(errs[0].ErrorBody()), errs[0])
	}
}
