package snapshot_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

func init() { quiet.Silence() }

// A live cluster is played by one of our own. conformance has the test with a real one.
type live struct {
	config *rest.Config
	// answers stand in for the cluster's, by path.
	answers map[string]http.HandlerFunc

	mu       sync.Mutex
	requests []string
}

// newLive returns the cluster of testdata/cluster.yaml, as a user reaches it. No user is admin.
func newLive(t *testing.T, user string, more ...pipeline.Source) *live {
	t.Helper()
	p, err := pipeline.New(builtin.RBAC(), pipeline.AssumeControllers(true), pipeline.Load(append(more, pipeline.Files("testdata/cluster.yaml"))...))
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Close()) })
	l := &live{config: cluster.RESTConfig(), answers: map[string]http.HandlerFunc{}}
	if user != "" {
		l.config, err = cluster.RESTConfigFor(user)
		require.NoError(t, err)
	}
	l.config.Wrap(func(next http.RoundTripper) http.RoundTripper { return recording{l, next} })
	return l
}

type recording struct {
	*live
	next http.RoundTripper
}

func (r recording) RoundTrip(req *http.Request) (*http.Response, error) {
	r.mu.Lock()
	r.requests = append(r.requests, req.Method+" "+req.URL.RequestURI())
	r.mu.Unlock()
	if answer := r.answers[req.URL.Path]; answer != nil {
		response := httptest.NewRecorder()
		answer(response, req)
		return response.Result(), nil
	}
	return r.next.RoundTrip(req)
}

func (l *live) take(t *testing.T, manifests ...string) string {
	t.Helper()
	var opts snapshot.Options
	if len(manifests) > 0 {
		opts.For = []pipeline.Source{pipeline.YAML(strings.Join(manifests, "\n---\n"))}
	}
	data, err := snapshot.Take(t.Context(), l.config, opts)
	require.NoError(t, err)
	return string(data)
}

func from(file string) pipeline.Option {
	return pipeline.Snapshot(pipeline.Bytes("cluster.yaml", []byte(file)))
}

func judging(t *testing.T, file string, opts ...pipeline.Option) *pipeline.Pipeline {
	t.Helper()
	p, err := pipeline.New(append(opts, builtin.RBAC(), from(file))...)
	require.NoError(t, err)
	return p
}

func create(t *testing.T, p *pipeline.Pipeline, object string, opts ...pipeline.RequestOption) *pipeline.Result {
	t.Helper()
	result, err := p.Admit(t.Context(), pipeline.Create(pipeline.YAML(object), opts...))
	require.NoError(t, err)
	return result
}

// caveats returns the names in those of one cause.
func caveats(result *pipeline.Result, cause pipeline.Cause) []string {
	var names []string
	for _, c := range result.Caveats() {
		if c.Cause == cause {
			names = append(names, c.Name)
		}
	}
	return names
}

const (
	smallApp  = "{apiVersion: example.com/v1, kind: App, metadata: {name: new, namespace: team}, spec: {replicas: 2}}"
	largeApp  = "{apiVersion: example.com/v1, kind: App, metadata: {name: new, namespace: team}, spec: {replicas: 6}}"
	hugeApp   = "{apiVersion: example.com/v1, kind: App, metadata: {name: new, namespace: team}, spec: {replicas: 60}}"
	pod       = "{apiVersion: v1, kind: Pod, metadata: {name: new, namespace: team}, spec: {containers: [{name: a, image: a}]}}"
	configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: new, namespace: team}}"
	secret    = "{apiVersion: v1, kind: Secret, metadata: {name: token, namespace: team}}"
)
