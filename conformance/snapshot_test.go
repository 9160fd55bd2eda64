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
			result := checkAlone(t, cluster, sources[i], pipeline.SkipUnread(), builtin.Kinds(builtin.ServiceClusterIPRange("10.0.0.0/24")))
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
func checkAlone(t *testing.T, snapshot pipeline.Option, manifest pipeline.Source, more ...pipeline.Option) check.Result {
	t.Helper()
	report, err := check.Run(t.Context(), manifest, check.Server(append(more, snapshot)...))
	require.NoError(t, err)
	require.Len(t, report.Results, 1)
	require.Contains(t, []check.Verdict{check.Admitted, check.Denied}, report.Results[0].Verdict, "%s", report.Results[0])
	return report.Results[0]
}

// TestSnapshotOfAWorkingCluster is about what a snapshot does not hold whole: the objects that it was
// not taken for, the values that it withholds, the plugins that are on and the kinds that are off.
func TestSnapshotOfAWorkingCluster(t *testing.T) {
	server, err := realserver.Start(t.Context(), "--enable-admission-plugins=ServiceAccount", "--runtime-config=autoscaling/v1=false")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	client, err := replay.NewClient(server.Config, replay.Options{})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	apply := func(text string, dryRun bool) bool {
		docs, err := pipeline.YAML(text).Documents()
		require.NoError(t, err)
		answer, err := client.Do(t.Context(), replay.Step{Verb: "apply", Object: toJSON(t, docs[0].Object().Object), DryRun: dryRun, Force: true})
		return err == nil && answer.Admitted()
	}
	const (
		web = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, namespace: default}, spec: {selector: {matchLabels: {app: %s}},
		  template: {metadata: {labels: {app: %[2]s}}, spec: {containers: [{name: a, image: a, env: [{name: A, value: %s}]}]}}}}`
		frozen = `{apiVersion: v1, kind: ConfigMap, metadata: {name: frozen, namespace: default}, immutable: true, data: {a: %s}}`
		pod    = `{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default}, spec: {serviceAccountName: %s, containers: [{name: a, image: a}]}}`
		port   = `{apiVersion: v1, kind: Service, metadata: {name: %s, namespace: default}, spec: {type: NodePort, ports: [{port: 80, nodePort: 30007}]}}`
		scaler = `{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a, namespace: default},
		  spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}`
	)
	for _, text := range []string{
		"{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: default}}", // as its controller would
		fmt.Sprintf(web, "read", "a", "hunter2"), fmt.Sprintf(web, "unread", "a", "b"), fmt.Sprintf(frozen, "hunter2"), fmt.Sprintf(port, "a"),
	} {
		require.True(t, apply(text, false), text)
	}
	data, err := snapshot.Take(t.Context(), server.Config, snapshot.Options{For: []pipeline.Source{
		pipeline.YAML(fmt.Sprintf(web, "read", "a", "'${A}'")), pipeline.YAML(fmt.Sprintf(frozen, "'${A}'")),
	}})
	require.NoError(t, err)
	assert.NotContains(t, string(data), "hunter2")
	cluster := check.Server(pipeline.Snapshot(pipeline.Bytes("cluster.yaml", data)))

	for text, hasVerdict := range map[string]bool{
		fmt.Sprintf(web, "read", "a", "c"): true, fmt.Sprintf(web, "read", "b", "c"): true, fmt.Sprintf(web, "new", "b", "c"): true,
		fmt.Sprintf(pod, "default"): true, fmt.Sprintf(pod, "robot"): true,
		fmt.Sprintf(web, "unread", "b", "b"): false, fmt.Sprintf(frozen, "c"): false, fmt.Sprintf(port, "b"): false, scaler: false,
	} {
		report, err := check.Run(t.Context(), pipeline.YAML(text), cluster)
		require.NoError(t, err)
		if result, admitted := report.Results[0], apply(text, true); hasVerdict {
			assert.Equal(t, map[bool]check.Verdict{true: check.Admitted, false: check.Denied}[admitted], result.Verdict, "%s", result)
		} else {
			assert.False(t, admitted, "a guess would have been right: %s", text)
			assert.Equal(t, check.Unjudged, result.Verdict, "%s", result)
		}
	}
}
