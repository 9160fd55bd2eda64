package pipeline_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
)

// policy is a policy for Apps, of the kind Validating or Mutating, with more of its spec.
func policy(kind, name, spec string) pipeline.Option {
	return load(name+".yaml", fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: %sAdmissionPolicy
metadata: {name: %s}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [platform.example.com], apiVersions: [v1], operations: [CREATE], resources: [apps]}]}
  %s`, kind, name, spec))
}

func binding(kind, name, spec string) pipeline.Option {
	return load("binding.yaml", fmt.Sprintf(
		"{apiVersion: admissionregistration.k8s.io/v1, kind: %sAdmissionPolicyBinding, metadata: {name: %s}, spec: {policyName: %[2]s, %s}}", kind, name, spec))
}

const (
	refuses      = "validations: [{expression: 'false', message: never}]"
	deny         = "validationActions: [Deny]"
	ofConfigMaps = "\n  paramKind: {apiVersion: v1, kind: ConfigMap}"
)

func TestTheTraceSaysWhyAPolicyLetARequestIn(t *testing.T) {
	for want, c := range map[string]struct{ policy, binding string }{
		"skipped: not run, because it has no binding": {refuses, ""},
		"skipped: not run, because in its binding p, the namespaceSelector (team=a) does not match the namespace default": {
			refuses, deny + ", matchResources: {namespaceSelector: {matchLabels: {team: a}}}",
		},
		`skipped: not run, because its match condition "never" is false`: {refuses + "\n  matchConditions: [{name: never, expression: 'false'}]", deny},
		"skipped: not run, because its binding p finds no parameters and its parameterNotFoundAction is Allow": {
			refuses + ofConfigMaps, deny + ", paramRef: {name: absent, parameterNotFoundAction: Allow}",
		},
		"forgiven: binding p; it failed, and the binding's validationActions are [Warn]: never": {refuses, "validationActions: [Warn]"},
		"forgiven: binding p; it failed, and its failurePolicy is Ignore: expression 'object.absent == 1' resulted in error: no such key: absent": {
			"validations: [{expression: object.absent == 1}]\n  failurePolicy: Ignore", deny,
		},
	} {
		opts := []pipeline.Option{policy("Validating", "p", c.policy)}
		if c.binding != "" {
			opts = append(opts, binding("Validating", "p", c.binding))
		}
		result := admit(t, withApps(t, opts...), createWeb)
		assert.NoError(t, result.Err())
		assert.Equal(t, []string{want}, stepsOf(result, "p"))
	}
}

func TestPoliciesRunInNameOrderAndAllTheirDenialsShow(t *testing.T) {
	result := admit(t, withApps(t,
		policy("Validating", "b", refuses+ofConfigMaps), binding("Validating", "b", deny+", paramRef: {name: absent, parameterNotFoundAction: Deny}"),
		policy("Validating", "a", "validations:\n  - expression: 'true'\n  - expression: 'false'"), binding("Validating", "a", deny),
	), createWeb)
	violations := result.Violations()
	require.Len(t, violations, 2)
	assert.ErrorContains(t, result.Err(), violations[0].Message)
	assert.Equal(t, "a.yaml:8:5", violations[0].Rule.String())
	assert.Contains(t, violations[1].Message, "'b' with binding 'b' denied request: failed to configure binding: no params found")
}

func TestTheTraceWarnsOfPoliciesThatWriteOneField(t *testing.T) {
	sets := func(value int) string {
		return fmt.Sprintf("reinvocationPolicy: Never\n  mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{counter: %d}}'}}]", value)
	}
	result := admit(t, withApps(t, policy("Mutating", "a", sets(1)), binding("Mutating", "a", ""), policy("Mutating", "b", sets(2)), binding("Mutating", "b", "")), createWeb)
	assert.EqualValues(t, 2, field(t, result, "spec", "counter"))
	assert.Equal(t, []string{"changed: binding b; a also writes spec.counter, and a real server runs the two in no fixed order spec.counter=2"}, stepsOf(result, "b"))
}

func TestAPolicyThatNeedsWhatIsOffIsAnError(t *testing.T) {
	for want, opts := range map[string][]pipeline.Option{
		"add builtin.RBAC()": {
			policy("Validating", "p", "failurePolicy: Ignore\n  validations: [{expression: \"authorizer.path('/').check('get').allowed()\"}]"),
			binding("Validating", "p", deny),
		},
		"add builtin.Kinds()": {
			policy("Validating", "p", refuses+"\n  paramKind: {apiVersion: v1, kind: Secret}"),
			binding("Validating", "p", deny+", paramRef: {name: s, namespace: default, parameterNotFoundAction: Allow}"),
		},
	} {
		_, err := withApps(t, opts...).Admit(t.Context(), createWeb)
		assert.ErrorIs(t, err, pipeline.ErrUnsupported)
		assert.ErrorContains(t, err, want)
	}
}

func TestPolicyWarnings(t *testing.T) {
	p := withApps(t, policy("Validating", "p", "validations:\n  - expression: object.spec.replicas > 0\n  - expression: object.spec.replica > 0"))
	warnings, err := p.PolicyWarnings(t.Context())
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Equal(t, "p.yaml:8:5", warnings[0].Position.String())
	assert.Contains(t, warnings[0].Message, "undefined field 'replica'")
}

func TestABindingWhosePolicyDoesNotExistGetsAWarning(t *testing.T) {
	const binding = "apiVersion: admissionregistration.k8s.io/v1\nkind: %sAdmissionPolicyBinding\nmetadata: {name: b}\nspec:\n  policyName: %s\n"
	p := withApps(t, policy("Validating", "replicas", "validations: [{expression: 'true'}]"),
		load("v.yaml", fmt.Sprintf(binding, "Validating", "replicsa")+"  validationActions: [Deny]"), load("m.yaml", fmt.Sprintf(binding, "Mutating", "replicas")))
	warnings, err := p.PolicyWarnings(t.Context())
	require.NoError(t, err)
	var lines []string
	for _, w := range warnings {
		lines = append(lines, fmt.Sprintf("%s: %s", w.Position, w))
	}
	assert.Equal(t, []string{
		"v.yaml:5:3: the binding b: spec.policyName: there is no ValidatingAdmissionPolicy replicsa, so the binding does nothing; did you mean replicas?",
		"m.yaml:5:3: the binding b: spec.policyName: there is no MutatingAdmissionPolicy replicas, so the binding does nothing",
	}, lines)
}
