package pipeline_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
)

func TestMain(m *testing.M) {
	quiet.Silence()
	goleak.VerifyTestMain(m)
}

const appsCRD = "testdata/apps.yaml"

var appsResource = schema.GroupVersionResource{Group: "platform.example.com", Version: "v1", Resource: "apps"}

// app is an App named web. More top-level fields may follow its spec.
func app(spec string) pipeline.Source {
	return pipeline.Bytes("app.yaml", []byte("apiVersion: platform.example.com/v1\nkind: App\nmetadata: {name: web}\nspec: "+spec))
}

func object(t *testing.T, src pipeline.Source) *unstructured.Unstructured {
	t.Helper()
	docs, err := src.Documents()
	require.NoError(t, err)
	return docs[0].Object()
}

func withApps(t *testing.T, opts ...pipeline.Option) *pipeline.Pipeline {
	t.Helper()
	p, err := pipeline.New(append(opts, pipeline.Load(pipeline.Files(appsCRD)))...)
	require.NoError(t, err)
	return p
}

func load(name, text string) pipeline.Option {
	return pipeline.Load(pipeline.Bytes(name, []byte(text)))
}

func admit(t *testing.T, p *pipeline.Pipeline, r pipeline.Request) *pipeline.Result {
	t.Helper()
	result, err := p.Admit(t.Context(), r)
	require.NoError(t, err)
	return result
}

func field(t *testing.T, r *pipeline.Result, path ...string) any {
	t.Helper()
	require.NoError(t, r.Err())
	value, _, err := unstructured.NestedFieldNoCopy(r.Object().Object, path...)
	require.NoError(t, err)
	return value
}

// stepsOf returns a line for each step of a source, with the fields that it changed.
func stepsOf(r *pipeline.Result, source string) []string {
	var lines []string
	for _, step := range r.Trace() {
		if step.Source != source {
			continue
		}
		line := fmt.Sprintf("%s: %s", step.Outcome, step.Detail)
		for _, change := range step.Changes {
			line += fmt.Sprintf(" %s=%v", change.Field, change.New)
		}
		lines = append(lines, line)
	}
	return lines
}

func openCluster(t *testing.T, p *pipeline.Pipeline, opts ...pipeline.ClusterOption) (*pipeline.Cluster, dynamic.ResourceInterface) {
	t.Helper()
	cluster, err := p.NewCluster(opts...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = cluster.Close() }) // the tests that care ask for the error
	client, err := dynamic.NewForConfig(cluster.RESTConfig())
	require.NoError(t, err)
	return cluster, client.Resource(appsResource).Namespace("default")
}

// hook configures one webhook for Apps, of the kind Mutating or Validating, with more fields.
func hook(kind, name, fields string) pipeline.Option {
	return load(name+".yaml", fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: %sWebhookConfiguration
metadata: {name: %s}
webhooks:
- name: %[2]s.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: hooks, path: /%[2]s}}
  rules: [{apiGroups: [platform.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [apps]}]
  %s`, kind, name, fields))
}

// answering is a webhook that always gives one response.
func answering(response admissionv1.AdmissionResponse) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(req.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		response := response
		response.UID = review.Request.UID
		review.Request, review.Response = nil, &response
		_ = json.NewEncoder(w).Encode(review) // with no Content-Type, like many a webhook
	}
}

func patching(patch string) http.HandlerFunc {
	return answering(admissionv1.AdmissionResponse{Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch), Patch: []byte(patch)})
}
