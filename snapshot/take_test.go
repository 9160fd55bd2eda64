package snapshot_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/output/progress"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

func answer(code int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_, _ = w.Write([]byte(body))
	}
}

func TestItOnlyReadsAndNeverASecret(t *testing.T) {
	l := newLive(t, "")
	file := l.take(t, secret, "{apiVersion: v1, kind: secret, metadata: {name: token, namespace: team}}")
	for _, request := range l.requests {
		assert.True(t, strings.HasPrefix(request, "GET "), request)
		assert.NotContains(t, request, "secrets")
	}
	assert.NotContains(t, file, "aHVudGVyMg")
	assert.Contains(t, file, "- name: token\n  namespace: team\n  reason: Secret\n  resource: secrets\n")
}

func TestItHoldsParametersAndCounterpartsAndNoOtherObjects(t *testing.T) {
	l := newLive(t, "")
	plain := l.take(t)
	assert.Contains(t, plain, "  name: limits\n  namespace: team\n")
	assert.NotContains(t, plain, "name: unrelated")
	assert.NotContains(t, plain, "tier: backend")

	with := l.take(t, "{apiVersion: example.com/v9, kind: App, metadata: {name: web, namespace: team}}", smallApp,
		"{apiVersion: example.com/v1, kind: Unknown, metadata: {name: a}}", "{apiVersion: v1, kind: Pod, metadata: {name: a/b}}")
	assert.Contains(t, with, "tier: backend")
	assert.Equal(t, strings.Count(plain, "\n---\n")+1, strings.Count(with, "\n---\n"))
}

func TestAStatefulSetBringsItsClaims(t *testing.T) {
	claim := func(name, app string) pipeline.Source {
		return pipeline.YAML(fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s, namespace: team, labels: {app: %s}},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`, name, app))
	}
	file := newLive(t, "", claim("data-db-2", "db"), claim("uploads", "web")).take(t,
		"{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: team}, spec: {selector: {matchLabels: {app: db}}, volumeClaimTemplates: [{}]}}")
	assert.Contains(t, file, "name: data-db-2")
	assert.NotContains(t, file, "name: uploads")
}

func TestTheSameClusterGivesTheSameFile(t *testing.T) {
	l := newLive(t, "")
	first := l.take(t, smallApp, secret, configMap)
	assert.Equal(t, first, l.take(t, configMap, secret, smallApp, secret))
	assert.NotContains(t, first, "  resourceVersion:")
}

func TestListsArePagedAndReported(t *testing.T) {
	var accounts []pipeline.Source
	for i := range 250 {
		accounts = append(accounts, pipeline.YAML(fmt.Sprintf("{apiVersion: v1, kind: ServiceAccount, metadata: {name: a%d, namespace: team}}", i)))
	}
	var pages []int
	ctx := progress.Watch(t.Context(), func(p progress.Step) {
		if p.Resource == "serviceaccounts" {
			pages = append(pages, p.Objects)
		}
	})
	data, err := snapshot.Take(ctx, newLive(t, "", accounts...).config, snapshot.Options{})
	require.NoError(t, err)
	assert.Equal(t, []int{100, 100, 50}, pages)
	assert.Equal(t, 250, strings.Count(string(data), "\nkind: ServiceAccount\n"))
}

func TestAFailureIsNotTakenForARefusal(t *testing.T) {
	for _, path := range []string{"/version", "/apis", "/api/v1/resourcequotas", "/api/v1/configmaps"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			l := newLive(t, "")
			l.answers[path] = answer(http.StatusInternalServerError, "")
			_, err := snapshot.Take(t.Context(), l.config, snapshot.Options{})
			assert.Error(t, err, path)
		})
	}
}

func TestAPassingFailureIsTriedAgain(t *testing.T) {
	l, failures := newLive(t, ""), 2
	l.answers["/version"] = func(w http.ResponseWriter, r *http.Request) {
		if failures--; failures >= 0 {
			answer(http.StatusBadGateway, "")(w, r)
		} else {
			answer(http.StatusOK, `{"gitVersion": "v1.37.1"}`)(w, r)
		}
	}
	assert.Contains(t, l.take(t), "serverVersion: v1.37.1")
}

func TestNoFailureOfMetricsStopsIt(t *testing.T) {
	for code, body := range map[int]string{
		http.StatusUnauthorized: "", http.StatusServiceUnavailable: "",
		http.StatusOK: "kubernetes_feature_enabled{name=\"First\"} 1\n" + strings.Repeat("x", 2<<20),
	} {
		l := newLive(t, "")
		l.answers["/metrics"] = answer(code, body)
		file := l.take(t)
		assert.Contains(t, file, "resource: /metrics", code)
		assert.NotContains(t, file, "First")
	}
}

func TestTheReleaseAndTheGatesAreTheServers(t *testing.T) {
	l := newLive(t, "")
	l.answers["/metrics"] = answer(http.StatusOK, "# HELP\nkubernetes_feature_enabled{name=\"On\",stage=\"\"} 1\nkubernetes_feature_enabled{name=\"Spare\",stage=\"ALPHA\"} 0\n")
	for version, want := range map[string]string{
		`{"major": "1", "minor": "35+", "gitVersion": "v1.35.2-eks-1"}`:            `release: "1.35"`,
		`{"gitVersion": "v1.37.0", "emulationMajor": "1", "emulationMinor": "36"}`: `release: "1.36"`,
	} {
		l.answers["/version"] = answer(http.StatusOK, version)
		file := l.take(t)
		assert.Contains(t, file, want)
		assert.Contains(t, file, "featureGates:\n  \"On\": true\n  Spare: false\n")
	}
}

func TestOddValuesComeBackAsTheyWere(t *testing.T) {
	const odd = `{"apiVersion": "example.com/v1", "kind": "App", "metadata": {"name": "007", "namespace": "team"}, "spec": {"replicas": 1,
	  "template": {"apiVersion": "v1", "kind": "Odd", "<<": {"a": "yes"}, "b": " two\n---\nlines\r\n", "c": 1e30}}}`
	p := judging(t, newLive(t, "", pipeline.YAML(odd)).take(t, odd))
	result, err := p.Admit(t.Context(), pipeline.Patch(pipeline.StoredAs("example.com/v1", "App", "team", "007"), "application/merge-patch+json", "{}"))
	require.NoError(t, err)
	require.NoError(t, result.Err())
	assert.Equal(t, map[string]any{"apiVersion": "v1", "kind": "Odd", "<<": map[string]any{"a": "yes"}, "b": " two\n---\nlines\r\n", "c": 1e30},
		result.Object().Object["spec"].(map[string]any)["template"])
}
