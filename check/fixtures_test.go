package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
)

func TestMain(m *testing.M) {
	quiet.Silence()
	goleak.VerifyTestMain(m)
}

const (
	configMap = `{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}`
	hostPod   = `{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {hostNetwork: true, containers: [{name: web, image: web}]}}`
	openSpace = `{apiVersion: v1, kind: Namespace, metadata: {name: default}}`
	safeSpace = `{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}`
	guard     = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
  - name: guard.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: system, name: guard}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]`
)

var cacheCRD = pipeline.Files("testdata/crds")

func cache(spec string) string {
	return "apiVersion: example.com/v1\nkind: Cache\nmetadata: {name: pages}\nspec: " + spec
}

func manifests(docs ...string) pipeline.Source {
	return pipeline.YAML(strings.Join(docs, "\n---\n"))
}

// run gives Flux a target namespace too.
func run(t testing.TB, inputs pipeline.Source, opts ...check.Option) *check.Report {
	t.Helper()
	report, err := check.Run(t.Context(), inputs, append([]check.Option{check.Namespace("default")}, opts...)...)
	require.NoError(t, err)
	return report
}

// verdicts returns the verdicts in order, with a space between.
func verdicts(report *check.Report) string {
	var words []string
	for _, result := range report.Results {
		words = append(words, string(result.Verdict))
	}
	return strings.Join(words, " ")
}
