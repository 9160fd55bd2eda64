package coverage_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/pipeline"
)

// crdText returns a CRD whose root schema has the given keywords beside its type.
func crdText(root string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema: {type: object, ` + root + "}\n"
}

func withSpec(schema string) string { return crdText("properties: {spec: " + schema + "}") }

func widget(fields string) pipeline.Source {
	return pipeline.YAML("{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, " + fields + "}")
}

func newPipeline(t testing.TB, r *coverage.Recorder, srcs ...pipeline.Source) *pipeline.Pipeline {
	t.Helper()
	p, err := pipeline.New(pipeline.Load(srcs...), r.Option())
	require.NoError(t, err)
	return p
}

func admit(t testing.TB, p *pipeline.Pipeline, r pipeline.Request) *pipeline.Result {
	t.Helper()
	result, err := p.Admit(t.Context(), r)
	require.NoError(t, err)
	return result
}

// outcomes names what each rule did to the only request.
func outcomes(report *coverage.Report) []string {
	var lines []string
	for _, r := range report.Rules {
		outcome := map[[3]int]string{{}: "unreached", {1, 0, 0}: "passed", {0, 1, 0}: "forgiven", {0, 0, 1}: "refused"}[[3]int{r.Passed, r.Forgiven, r.Refused}]
		name := r.Keyword
		if r.Keyword == "required" || r.Kind != coverage.Schema {
			name = r.Text
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s", r.Field, name, outcome))
	}
	return lines
}

func TestSchemaOutcomes(t *testing.T) {
	const (
		text     = "{type: object, properties: {v: {type: string, maxLength: 4, minLength: 2, pattern: '^a'}}}"
		numbers  = "{type: object, properties: {v: {type: integer, format: int32, minimum: 2, maximum: 8, exclusiveMaximum: true, multipleOf: 2}}}"
		list     = "{type: object, properties: {v: {type: array, minItems: 1, maxItems: 2, x-kubernetes-list-type: set, items: {type: string, enum: [a, b]}}}}"
		pair     = "{type: object, required: [a, b], properties: {a: {type: integer, maximum: 1}, b: {type: integer, maximum: 1}}}"
		junctors = "{type: object, properties: {a: {type: integer}, b: {type: integer}}, " +
			"anyOf: [{required: [a]}, {required: [b]}], oneOf: [{required: [a]}, {required: [b]}], not: {required: [a, b]}}"
		rules = "{type: object, properties: {v: {type: integer, x-kubernetes-validations: [{rule: self > 0}, {rule: self >= oldSelf}]}, w: {type: string, enum: [a]}}}"
	)
	for _, tc := range []struct {
		name, schema, old, spec string
		allowed                 bool
		want                    []string
	}{
		{"absent value", text, "", "{}", true, []string{"spec.v maxLength: unreached", "spec.v minLength: unreached", "spec.v pattern: unreached"}},
		{"wrong type", text, "", "{v: 1}", false, []string{"spec.v maxLength: unreached", "spec.v minLength: unreached", "spec.v pattern: unreached"}},
		{"good string", text, "", "{v: abc}", true, []string{"spec.v maxLength: passed", "spec.v minLength: passed", "spec.v pattern: passed"}},
		{"length hides pattern", text, "", "{v: bbbbb}", false, []string{"spec.v maxLength: refused", "spec.v minLength: unreached", "spec.v pattern: unreached"}},
		{"short", text, "", "{v: b}", false, []string{"spec.v maxLength: passed", "spec.v minLength: refused", "spec.v pattern: unreached"}},
		{"pattern", text, "", "{v: bb}", false, []string{"spec.v maxLength: passed", "spec.v minLength: passed", "spec.v pattern: refused"}},
		{"low and odd", numbers, "", "{v: 1}", false, []string{"spec.v minimum: refused", "spec.v maximum: passed", "spec.v multipleOf: refused"}},
		{"exclusive", numbers, "", "{v: 8}", false, []string{"spec.v minimum: passed", "spec.v maximum: refused", "spec.v multipleOf: passed"}},
		{"empty list", list, "", "{v: []}", false, []string{"spec.v minItems: refused", "spec.v maxItems: passed", "spec.v x-kubernetes-list-type: passed", "spec.v[*] enum: unreached"}},
		{"bad list", list, "", "{v: [a, a, c]}", false, []string{"spec.v minItems: passed", "spec.v maxItems: refused", "spec.v x-kubernetes-list-type: refused", "spec.v[*] enum: refused"}},
		{"stored bad list", list, "{v: [a, a, c]}", "{v: [a, a, c]}", true, []string{"spec.v minItems: passed", "spec.v maxItems: forgiven", "spec.v x-kubernetes-list-type: forgiven", "spec.v[*] enum: forgiven"}},
		{"one required name", pair, "", "{a: 1}", false, []string{"spec a: passed", "spec b: refused", "spec.a maximum: passed", "spec.b maximum: unreached"}},
		{"ratcheted beside refused", pair, "{a: 2, b: 1}", "{a: 2, b: 2}", false, []string{"spec a: passed", "spec b: passed", "spec.a maximum: forgiven", "spec.b maximum: refused"}},
		{"no branch", junctors, "", "{}", false, []string{"spec anyOf: refused", "spec oneOf: refused", "spec not: passed"}},
		{"both branches", junctors, "", "{a: 1, b: 1}", false, []string{"spec anyOf: passed", "spec oneOf: refused", "spec not: refused"}},
		{"a branch's error is not the sibling's", "{type: object, properties: {v: {type: integer, maximum: 9, allOf: [{maximum: 5}, {minimum: 0}]}}}",
			"", "{v: 7}", false, []string{"spec.v maximum: passed", "spec.v allOf: refused", "spec.v allOf: passed"}},
		{"map with dots in a key", "{type: object, minProperties: 3, maxProperties: 1, additionalProperties: {type: string, format: ipv4}}",
			"", "{a.b: x, c: 1.1.1.1}", false, []string{"spec minProperties: refused", "spec maxProperties: refused", "spec[*] format: refused"}},
		{"required name with a dot", "{type: object, required: [a.b], properties: {a.b: {type: string}, a: {type: object, required: [c], properties: {c: {type: string}}}}}",
			"", "{a: {c: x}}", false, []string{"spec a.b: refused", "spec.a c: passed"}},
		{"null", "{type: object, properties: {v: {type: string, nullable: true, enum: [a], maxLength: 1}}}",
			"", "{v: null}", false, []string{"spec.v enum: refused", "spec.v maxLength: unreached"}},
		{"what can refuse nothing", "{type: object, required: [a], minProperties: 0, properties: {a: {type: string, default: x, minLength: 0, format: unheard-of}, " +
			"b: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}, c: {type: array, x-kubernetes-list-type: atomic, items: {type: integer, format: int64}}}}",
			"", "{}", true, nil},
		{"rule on a create", rules, "", "{v: 0}", false, []string{"spec.v self > 0: refused", "spec.v self >= oldSelf: unreached", "spec.w enum: unreached"}},
		{"blocked rules", rules, "", "{v: 0, w: b}", false, []string{"spec.v self > 0: unreached", "spec.v self >= oldSelf: unreached", "spec.w enum: refused"}},
		{"ratcheted rule", rules, "{v: 0}", "{v: 0, w: a}", true, []string{"spec.v self > 0: forgiven", "spec.v self >= oldSelf: passed", "spec.w enum: passed"}},
		{"transition", rules, "{v: 2}", "{v: 1}", false, []string{"spec.v self > 0: passed", "spec.v self >= oldSelf: refused", "spec.w enum: unreached"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			request := pipeline.Create(widget("spec: " + tc.spec))
			if tc.old != "" {
				request = pipeline.Update(widget("spec: "+tc.old), widget("spec: "+tc.spec))
			}
			var r coverage.Recorder
			result := admit(t, newPipeline(t, &r, pipeline.YAML(withSpec(tc.schema))), request)
			assert.Equal(t, tc.allowed, result.Allowed(), result)
			assert.Equal(t, tc.want, outcomes(r.Report()))
		})
	}
}

func TestStatusChecksOnlyItsOwnKeywords(t *testing.T) {
	const counter = "{type: object, properties: {v: {type: integer, minimum: 0}, w: {type: integer}}, not: {required: [w]}}"
	crd := pipeline.YAML(crdText("properties: {spec: " + counter + ", status: " + counter + "}"))

	var write coverage.Recorder
	admit(t, newPipeline(t, &write, crd), pipeline.Patch(widget("spec: {v: 1}"), types.MergePatchType, "status: {v: -1, w: 1}", pipeline.Subresource("status")))
	assert.Equal(t, []string{"spec.v minimum: unreached", "spec not: unreached", "status.v minimum: refused", "status not: refused"}, outcomes(write.Report()))

	var create coverage.Recorder
	admit(t, newPipeline(t, &create, crd), pipeline.Create(widget("spec: {v: 1}, status: {v: -1}")))
	assert.Equal(t, []string{"spec.v minimum: passed", "spec not: passed", "status.v minimum: unreached", "status not: unreached"}, outcomes(create.Report()))
}

func policy(failurePolicy, actions string) pipeline.Source {
	return pipeline.Bytes("policy.yaml", []byte(`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: small}
spec:
  failurePolicy: `+failurePolicy+`
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
  validations:
  - expression: object.spec.v < 5
  - expression: object.spec.v < 7
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: small}
spec: {policyName: small, validationActions: `+actions+"}\n"))
}

func TestPolicyOutcomes(t *testing.T) {
	for _, tc := range []struct{ name, failurePolicy, actions, spec, first, second string }{
		{"holds", "Fail", "[Deny]", "{v: 1}", "passed", "passed"},
		{"denies", "Fail", "[Deny]", "{v: 6}", "refused", "passed"},
		{"both deny", "Fail", "[Deny]", "{v: 8}", "refused", "refused"},
		{"only warns and audits", "Fail", "[Warn, Audit]", "{v: 6}", "forgiven", "passed"},
		{"error", "Fail", "[Deny]", "{}", "refused", "refused"},
		{"ignored error", "Ignore", "[Deny]", "{}", "forgiven", "forgiven"},
		{"refused earlier", "Fail", "[Deny]", "{v: x}", "unreached", "unreached"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var r coverage.Recorder
			p := newPipeline(t, &r, pipeline.YAML(withSpec("{type: object, properties: {v: {type: integer}}}")), policy(tc.failurePolicy, tc.actions))
			admit(t, p, pipeline.Create(widget("spec: "+tc.spec)))
			assert.Equal(t, []string{" object.spec.v < 5: " + tc.first, " object.spec.v < 7: " + tc.second}, outcomes(r.Report()))
		})
	}
}
