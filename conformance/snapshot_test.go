package conformance

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

// TestSnapshot takes snapshots of a real server that has Gateway API, policies and quotas, and
// compares what they say of some manifests with that server's dry runs.
func TestSnapshot(t *testing.T) {
	server, err := realserver.Start(t.Context(), "--service-cluster-ip-range=10.96.0.0/16")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	examples, own := gatewayExamples(t), readManifests(t, "testdata/snapshot/manifests")
	client := furnish(t, server.Config, examples)

	var (
		manifests = slices.Concat(examples, own)
		sources   []pipeline.Source
		steps     []replay.Step
		admitted  []bool
	)
	for _, m := range manifests {
		step := replay.Step{Verb: "apply", Object: toJSON(t, m.Object), DryRun: true, Force: true, FieldValidation: "Strict"}
		answer, err := client.Do(t.Context(), step)
		require.NoError(t, err)
		sources, steps, admitted = append(sources, pipeline.Objects(m.Unstructured)), append(steps, step), append(admitted, answer.Admitted())
		if want, written := m.GetAnnotations()["want"]; written {
			require.Equal(t, want == "admitted", answer.Admitted(), "%s: %s", step, answer.Message())
		}
	}
	take := func(t *testing.T, user string) pipeline.Option {
		config := server.Config
		if user != "admin" {
			config, err = server.ConfigFor(user)
			require.NoError(t, err)
		}
		data, err := snapshot.Take(t.Context(), config, snapshot.Options{For: sources})
		require.NoError(t, err)
		return pipeline.Snapshot(pipeline.Bytes(user+".yaml", data))
	}

	for _, user := range []string{"admin", "reader"} {
		t.Run(user, func(t *testing.T) {
			cluster := take(t, user)
			pair := newPair(t, server.Config, startFrom(t, cluster), replay.Options{})
			for i, step := range steps {
				expect(t, pair, admitted[i], step)
				result := checkAlone(t, cluster, sources[i])
				assert.Equal(t, admitted[i], result.Verdict == check.Admitted, "%s", result)
				assert.Equal(t, user == "admin", len(result.Caveats) == 0, "the reader may not read /metrics: %s", result)
			}
		})
	}
	// The role view reads no CRDs, policies or classes.
	t.Run("viewer", func(t *testing.T) {
		cluster := take(t, "viewer")
		for i, m := range manifests {
			result := checkAlone(t, cluster, sources[i])
			if needs := m.GetAnnotations()["needs"]; needs == "" {
				assert.Equal(t, admitted[i], result.Verdict == check.Admitted, "%s", result)
			} else {
				assert.True(t, slices.ContainsFunc(result.Caveats, func(c pipeline.Caveat) bool { return c.Name == needs }), "%s", result)
			}
		}
	})
}

func gatewayExamples(t *testing.T) []manifest {
	t.Helper()
	module := moduleDir(t, "sigs.k8s.io/gateway-api")
	all := slices.Concat(readManifests(t, filepath.Join(module, "examples/standard")), readManifests(t, filepath.Join(module, "hack/invalid-examples/standard")))
	return slices.DeleteFunc(all, func(m manifest) bool { return m.GroupVersionKind().Group != gatewayGroup })
}

// furnish gives a real server the CRDs and the namespaces of the examples, and testdata/snapshot/cluster.
func furnish(t *testing.T, config *rest.Config, examples []manifest) *replay.Client {
	t.Helper()
	client, err := replay.NewClient(config, replay.Options{})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	send := func(step replay.Step) {
		answer, err := client.Do(t.Context(), step)
		require.NoError(t, err)
		require.True(t, answer.Admitted(), "%s: %s", step, answer.Message())
	}
	for _, m := range readManifests(t, filepath.Join(moduleDir(t, "sigs.k8s.io/gateway-api"), "config/crd/standard")) {
		if m.GetKind() == "CustomResourceDefinition" {
			send(replay.Step{Verb: "create", Object: toJSON(t, m.Object)})
		}
	}
	for _, m := range examples {
		if name := m.GetNamespace(); name != "" {
			send(replay.Step{Verb: "apply", Object: fmt.Appendf(nil, `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": %q}}`, name)})
		}
	}
	time.Sleep(realserver.Settle)
	for _, m := range readManifests(t, "testdata/snapshot/cluster") {
		send(replay.Step{Verb: "apply", Object: toJSON(t, m.Object)})
		if _, has, _ := unstructured.NestedMap(m.Object, "status"); has { // as its controller would
			send(replay.Step{Verb: "apply", Subresource: "status", Object: toJSON(t, m.Object)})
		}
	}
	time.Sleep(2 * realserver.Settle) // a mutating policy waits for the server to fetch its types
	return client
}

func startFrom(t *testing.T, snapshot pipeline.Option) *rest.Config {
	t.Helper()
	p, err := pipeline.New(builtin.RBAC(), snapshot)
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Close()) })
	return cluster.RESTConfig()
}

// checkAlone judges one manifest, since the examples share names.
func checkAlone(t *testing.T, snapshot pipeline.Option, manifest pipeline.Source) check.Result {
	t.Helper()
	report, err := check.Run(t.Context(), manifest, check.Server(snapshot))
	require.NoError(t, err)
	require.Len(t, report.Results, 1)
	require.Contains(t, []check.Verdict{check.Admitted, check.Denied}, report.Results[0].Verdict, "%s", report.Results[0])
	return report.Results[0]
}
