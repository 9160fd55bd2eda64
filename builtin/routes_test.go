package builtin_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func TestAConnectionIsUnjudgedWhateverItsMethod(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load("{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: node, containers: [{name: c, image: i}]}}"))
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		for _, path := range []string{"exec?command=ls&stdout=true", "attach?stdout=true", "portforward?ports=80"} {
			cluster, err := p.NewCluster()
			require.NoError(t, err)
			answer := httptest.NewRecorder()
			cluster.Handler().ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), method, "/api/v1/namespaces/default/pods/p/"+path, nil))
			assert.Equal(t, http.StatusNotImplemented, answer.Code, "%s %s: %s", method, path, answer.Body)
			assert.ErrorIs(t, cluster.Close(), pipeline.ErrUnsupported)
		}
	}
}

func TestAListFromTheWatchCacheIgnoresItsLimit(t *testing.T) {
	cluster, err := newPipeline(t, builtin.Kinds()).NewCluster()
	require.NoError(t, err)
	defer func() { assert.NoError(t, cluster.Close()) }()
	for resourceVersion, want := range map[string]int{"": 1, "0": 4} {
		list, err := kubernetes.NewForConfigOrDie(cluster.RESTConfig()).CoreV1().Namespaces().
			List(t.Context(), metav1.ListOptions{Limit: 1, ResourceVersion: resourceVersion})
		require.NoError(t, err)
		assert.Len(t, list.Items, want)
	}
}

func TestTheTraceSaysWhenARequestIsExempt(t *testing.T) {
	const everything = `[{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]`
	const hooks = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: hooks}, webhooks: [
  {name: all.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://hooks.invalid"}, rules: ` + everything + `}]}`
	const binding = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: never},
  spec: {policyName: never, validationActions: [Deny]}}`
	p := newPipeline(t, builtin.Kinds(), load(hooks), load(binding), load(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy,
  metadata: {name: never}, spec: {matchConstraints: {resourceRules: `+everything+`}, validations: [{expression: "false"}]}}`))

	assert.ErrorContains(t, admit(t, p, pipeline.Create(pipeline.YAML(hooks))).Err(), "ValidatingAdmissionPolicy 'never'")
	result := admit(t, p, pipeline.Delete(pipeline.YAML(binding)))
	require.NoError(t, result.Err())
	var exempt []string
	for _, step := range result.Trace() {
		if step.Reason == pipeline.ReasonExempt {
			exempt = append(exempt, step.Source)
		}
	}
	assert.Equal(t, []string{"never", "all.example.com"}, exempt)
}
