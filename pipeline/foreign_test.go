package pipeline_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
)

// foreignKind returns a CRD that takes any object of a kind, which is written as group/Kind, and an object named owner.
func foreignKind(groupKind, spec string) (crd, object pipeline.Source) {
	group, kind, _ := strings.Cut(groupKind, "/")
	scope, plural := "Cluster", strings.ToLower(kind)+"s"
	if kind == "Policy" {
		scope = "Namespaced"
	}
	return pipeline.YAML(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %s.%s},
  spec: {group: %[2]s, scope: %s, names: {kind: %s, plural: %[1]s},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, plural, group, scope, kind)),
		pipeline.YAML(fmt.Sprintf("{apiVersion: %s/v1, kind: %s, metadata: {name: owner, namespace: team}, spec: %s}", group, kind, spec))
}

func TestWhichRequestsAForeignPolicyLeavesWithoutAVerdict(t *testing.T) {
	const (
		kyverno, constraint = "kyverno.io/ClusterPolicy", "constraints.gatekeeper.sh/K8sRequiredLabels"
		onApps              = "matchConstraints: {resourceRules: [{apiGroups: ['*'], operations: [CREATE], resources: [apps]}]}"
	)
	enforcing := func(resources string) string {
		return "{rules: [{match: {any: [{resources: " + resources + "}]}, validate: {failureAction: Enforce}}]}"
	}
	for _, c := range []struct {
		kind, spec string
		applies    bool
	}{
		{kyverno, enforcing("{kinds: [App]}"), true},
		{kyverno, enforcing("{kinds: [platform.example.com/v1/App]}"), true},
		{kyverno, enforcing("{kinds: ['*'], namespaces: ['def*']}"), true},
		{kyverno, enforcing("{kinds: [Pod, App/status]}"), false},
		{kyverno, enforcing("{kinds: [App], namespaces: [team]}"), false},
		{kyverno, enforcing("{kinds: [App], operations: [DELETE]}"), false},
		{kyverno, "{validationFailureAction: enforce, rules: [{match: {resources: {kinds: [App]}}, validate: {}}]}", true},
		{kyverno, "{rules: [{match: {resources: {kinds: [App]}}, validate: {}}, {match: {resources: {kinds: [App]}}, generate: {}}]}", false},
		{kyverno, "{rules: [{match: {all: [{resources: {kinds: [App]}}]}, mutate: {patchStrategicMerge: {}}}]}", true},
		{kyverno, "{rules: unreadable}", true},
		{"kyverno.io/Policy", enforcing("{kinds: [App]}"), false},
		{"policies.kyverno.io/ValidatingPolicy", "{validationActions: [Deny], " + onApps + "}", true},
		{"policies.kyverno.io/ValidatingPolicy", "{validationActions: [Audit], " + onApps + "}", false},
		{"policies.kyverno.io/MutatingPolicy", "{" + onApps + "}", true},
		{"policies.kyverno.io/GeneratingPolicy", "{" + onApps + "}", false},
		{constraint, "{}", true},
		{constraint, "{match: {kinds: [{apiGroups: [platform.example.com], kinds: [App]}]}}", true},
		{constraint, "{match: {kinds: [{apiGroups: [''], kinds: ['*']}]}}", false},
		{constraint, "{match: {excludedNamespaces: [default]}}", false},
		{constraint, "{enforcementAction: dryrun}", false},
		{"mutations.gatekeeper.sh/Assign", "{applyTo: [{groups: [platform.example.com], kinds: [App]}]}", true},
		{"mutations.gatekeeper.sh/Assign", "{applyTo: [{groups: [apps], kinds: [Deployment]}]}", false},
	} {
		p := withApps(t, pipeline.Load(foreignKind(c.kind, c.spec)), pipeline.WithWebhookMux(denying("a mux serves no policy")))
		result, err := p.Admit(t.Context(), createWeb)
		if !c.applies {
			require.NoError(t, err, c)
			assert.NoError(t, result.Err(), c)
			continue
		}
		missing, ok := errors.AsType[*pipeline.MissingError](err)
		require.True(t, ok, "%v: %v", c, err)
		assert.Equal(t, pipeline.NeedWebhook, missing.Need)
		assert.Equal(t, "owner", missing.Name)
	}
}

func TestAForeignPolicyIsServedOrSkipped(t *testing.T) {
	crd, constraint := foreignKind("constraints.gatekeeper.sh/K8sRequiredLabels", "{}")
	loaded := pipeline.Load(crd, constraint)
	assert.ErrorContains(t, admit(t, withApps(t, loaded, pipeline.WithWebhook("owner", denying("no owner"))), createWeb).Err(), "no owner")
	assert.Equal(t, []string{"skipped: not run, because it is skipped by name"}, stepsOf(admit(t, withApps(t, loaded, pipeline.SkipWebhooks("own*")), createWeb), "owner"))
	assert.False(t, admit(t, withApps(t, loaded), pipeline.Create(app("{}"))).Allowed(), "the schema refuses it first")

	engine := hook("Validating", "validation.gatekeeper.sh", "")
	assert.ErrorContains(t, admit(t, withApps(t, loaded, engine, pipeline.WithWebhookMux(denying("by the engine"))), createWeb).Err(), "by the engine")

	// One that a client creates is an object like any other, as in envtest.
	cluster, _ := openCluster(t, withApps(t, pipeline.Load(crd)))
	for _, request := range []pipeline.Request{pipeline.Create(constraint), createWeb} {
		result, err := cluster.Admit(t.Context(), request)
		require.NoError(t, err)
		assert.NoError(t, result.Err())
	}
}
