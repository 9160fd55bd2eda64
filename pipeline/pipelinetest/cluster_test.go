package pipelinetest_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// send creates an App through a client and, like a careless controller, ignores the answer.
func send(t *testing.T, cluster *pipeline.Cluster, spec string) {
	client, err := dynamic.NewForConfig(cluster.RESTConfig())
	require.NoError(t, err)
	docs, err := app(spec).Documents()
	require.NoError(t, err)
	resource := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "apps"}
	_, _ = client.Resource(resource).Namespace("default").Create(context.Background(), docs[0].Object(), metav1.CreateOptions{})
}

func TestClusterExplainsWritesOnlyWhenTheTestFails(t *testing.T) {
	var cluster *pipeline.Cluster
	writes := func(tb testing.TB) {
		cluster = pt.NewCluster(tb, apps(t))
		for range 3 {
			send(t, cluster, "{name: web, tier: gold}")
		}
		send(t, cluster, "{name: web, replcias: 5}")
	}

	passed := record(writes)
	assert.False(t, passed.failed)
	assert.Empty(t, passed.log)
	_, err := cluster.Admit(t.Context(), create("{name: web}"))
	assert.ErrorContains(t, err, "closed")

	failed := record(func(tb testing.TB) {
		writes(tb)
		tb.Error("the App never became ready")
	})
	assertText(t, "printed/cluster", failed.String())
}

func TestClusterFailsTheTestOnWhatItCouldNotJudge(t *testing.T) {
	unserved := pipeline.Load(pipeline.YAML(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checks}
webhooks:
- name: check.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: webhook}}
  rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [apps]}]`))

	r := record(func(tb testing.TB) { send(t, pt.NewCluster(tb, apps(t, unserved)), "{name: web}") })

	assert.True(t, r.failed)
	assert.Contains(t, r.String(), "the cluster could not judge every request")
	assert.Contains(t, r.String(), "check.example.com")
}
