package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/options"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

func TestTheDropInFailsACallToAServiceAsEnvtestDoes(t *testing.T) {
	c, err := replay.Load("../testdata/dropin/webhooks-behind-services.yaml")
	require.NoError(t, err)
	answers, err := replay.Run(t.Context(), c, clusterFor(t, c, options.UnreachableServices()).RESTConfig(), replay.Options{})
	require.NoError(t, err)
	require.NoError(t, c.Compare(answers))
}

func TestTheDropInDialsNoService(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), options.UnreachableServices(), load(`{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration,
  metadata: {name: guard}, webhooks: [{name: guard.example.com, admissionReviewVersions: [v1], sideEffects: None,
    clientConfig: {service: {namespace: default, name: guard}}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]}]}`))
	behind := func(spec string) *pipeline.Pipeline {
		variant, err := p.With(pipeline.Load(service("guard", spec)))
		require.NoError(t, err)
		return variant
	}
	assert.ErrorContains(t, admit(t, behind("{clusterIP: 10.0.0.9, ports: [{port: 443}]}"), anyWrite).Err(), "dial tcp 10.0.0.9:443: i/o timeout")
	_, err := behind("{type: ExternalName, externalName: localhost}").Admit(t.Context(), anyWrite)
	assert.ErrorIs(t, err, pipeline.ErrUnsupported, "a real server might reach it")
}
