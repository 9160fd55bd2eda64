package builtin_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/options"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// Each test here compares a shortcut round upstream with the long way, on seeded input.

func pickFrom[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// recordedCreates returns the objects that each recorded case creates, for a seeded share of the cases.
func recordedCreates(t *testing.T) (cases [][]*unstructured.Unstructured) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	rand.New(rand.NewPCG(20, 3)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	if testing.Short() {
		paths = paths[:len(paths)/6]
	}
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		texts := slices.Clone(c.Setup)
		for _, step := range c.Steps {
			if step.Verb == "create" && step.Subresource == "" {
				texts = append(texts, step.Object)
			}
		}
		var objects []*unstructured.Unstructured
		for _, text := range texts {
			if obj := new(unstructured.Unstructured); obj.UnmarshalJSON(text) == nil && !strings.Contains(string(text), "$WEBHOOKS") {
				objects = append(objects, obj)
			}
		}
		cases = append(cases, objects)
	}
	return cases
}

func TestWhatACreateDoesNotReadBackIsWhatAClientReads(t *testing.T) {
	p, kinds := newPipeline(t, builtin.Kinds()), map[string]bool{}
	for _, objects := range recordedCreates(t) {
		cluster, _ := newCluster(t, p)
		client := dynamic.NewForConfigOrDie(cluster.RESTConfig())
		for _, obj := range objects {
			result, err := cluster.Admit(t.Context(), pipeline.Create(pipeline.Objects(obj)))
			if err != nil || !result.Allowed() || obj.GetKind() == "Binding" || strings.HasSuffix(obj.GetKind(), "Review") {
				continue
			}
			saved := result.Object()
			require.NotNil(t, saved, "%v", obj)
			if saved.GetResourceVersion() == "" { // it is never stored
				continue
			}
			read, err := client.Resource(result.Target().Resource).Namespace(saved.GetNamespace()).Get(t.Context(), saved.GetName(), metav1.GetOptions{})
			if apierrors.IsNotFound(err) { // no path leads to a custom resource whose plural is namespaces
				continue
			}
			require.NoError(t, err, "%v", saved)
			require.Equal(t, read, saved)
			kinds[obj.GetKind()] = true
		}
	}
	require.Greater(t, len(kinds), 10)
}

func send(cluster *pipeline.Cluster, req *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	cluster.Handler().ServeHTTP(answer, req)
	return answer
}

// A CRD is loaded past upstream's handler, and by check and test only when a request needs it.
func TestALoadedCRDIsTheOneThatACreateStores(t *testing.T) {
	p, seen, outcomes := newPipeline(t, builtin.Kinds()), map[string]bool{}, map[bool]int{}
	for _, obj := range slices.Concat(recordedCreates(t)...) {
		text := fmt.Sprint(obj.Object)
		if obj.GetKind() != "CustomResourceDefinition" || seen[text] || len(text) > 20000 {
			continue
		}
		seen[text] = true
		group, _, _ := unstructured.NestedString(obj.Object, "spec", "group")
		describe := func(cluster *pipeline.Cluster) (described []any, problem string) {
			discovered := send(cluster, httptest.NewRequest(http.MethodGet, "/apis/"+group+"/v1", nil)).Body.String()
			answer := send(cluster, httptest.NewRequest(http.MethodGet, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"+obj.GetName(), nil))
			if err := cluster.Close(); err != nil {
				return nil, err.Error()
			}
			var stored struct {
				Spec   any
				Status struct{ AcceptedNames, StoredVersions any }
			}
			require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &stored))
			return []any{discovered, stored}, ""
		}
		loadAnd := func(opts ...pipeline.Option) ([]any, string) {
			loaded, err := p.With(append(opts, pipeline.Load(pipeline.Objects(obj)))...)
			if err != nil {
				return nil, err.Error()
			}
			cluster, err := loaded.NewCluster()
			require.NoError(t, err)
			return describe(cluster)
		}
		eager, problem := loadAnd()
		deferred, laterProblem := loadAnd(options.DeferCRDs(nil))
		require.Equal(t, eager, deferred, text)
		require.Contains(t, laterProblem, problem, text)

		cluster, _ := newCluster(t, p)
		created, err := cluster.Admit(t.Context(), pipeline.Create(pipeline.Objects(obj)))
		if outcomes[problem == ""]++; strings.Contains(problem, "unknown field") || err != nil { // only Load is strict
			continue
		}
		require.Equal(t, created.Allowed(), problem == "", "%s: %s", text, problem)
		if created.Allowed() {
			want, _ := describe(cluster)
			require.Equal(t, want, eager, text)
		}
	}
	require.Greater(t, outcomes[true], 5)
	require.True(t, testing.Short() || outcomes[false] > 5)
}

// A request for YAML is unusual, and so is put to upstream's router.
func TestAUsualRequestIsOneThatUpstreamsRouterTakes(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load(`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}`))
	random, codes := rand.New(rand.NewPCG(20, 4)), map[int]int{}
	for range 1500 {
		resource := pickFrom(random, "/api/v1@configmaps", "/api/v1@pods", "/api/v1@nodes", "/api/v1@namespaces", "/api/v1@bindings", "/api/v1@services",
			"/api/v1@componentstatuses", "/apis/apps/v1@deployments", "/apis/authorization.k8s.io/v1@localsubjectaccessreviews")
		path := strings.Replace(resource, "@", pickFrom(random, "/", "/namespaces/default/", "/namespaces/default/"), 1) +
			pickFrom(random, "", "", "/", "/a", "/a", "/a/", "/a/status", "/a/scale", "/a/eviction", "/a/finalize", "/a/status/more", "/a:b")
		method := pickFrom(random, "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
		contentType := pickFrom(random, "application/json", "application/merge-patch+json", "application/merge-patch+json; charset=utf-8", "text/plain", "")
		body := pickFrom(random, "", "{}")
		answerIn := func(mediaType string) string {
			cluster, err := p.NewCluster()
			require.NoError(t, err)
			defer cluster.Close()
			req := httptest.NewRequest(method, path, strings.NewReader(body))
			req.Header = http.Header{"Accept": {mediaType}, "Content-Type": {contentType}}
			answer := send(cluster, req)
			var status struct{ Message string }
			_ = yaml.Unmarshal(answer.Body.Bytes(), &status) // some answers are plain text
			codes[answer.Code]++
			return fmt.Sprint(answer.Code, status.Message)
		}
		require.Equal(t, answerIn("application/yaml"), answerIn("application/json"), "%s %s as %q with %q", method, path, contentType, body)
	}
	for _, code := range []int{http.StatusOK, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusUnsupportedMediaType} {
		require.Greater(t, codes[code], 10, code)
	}
}
