package pipeline_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/discovery"

	"github.com/admitsim/admitsim/pipeline"
)

// inOwnProcess reports whether the test has a process to itself. If not, it runs it in one.
func inOwnProcess(t *testing.T) bool {
	const variable = "ADMITSIM_TEST_ALONE"
	if os.Getenv(variable) != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	child.Env = append(os.Environ(), variable+"=1")
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Contains(t, string(output), "--- PASS: "+t.Name())
	return false
}

func TestSetKubernetes(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	const gate = string(features.MutatingAdmissionPolicy)
	enabled := func() bool { return feature.DefaultFeatureGate.Enabled(features.MutatingAdmissionPolicy) }

	// A call that fails leaves nothing behind, and one that succeeds replaces the last.
	require.ErrorContains(t, pipeline.SetKubernetes(pipeline.Kubernetes{Release: "1.35", FeatureGates: map[string]bool{"Nonesuch": true}}), "unrecognized")
	require.True(t, enabled())
	require.NoError(t, pipeline.SetKubernetes(pipeline.Kubernetes{Release: "1.34", FeatureGates: map[string]bool{gate: true}}))
	require.True(t, enabled())
	require.NoError(t, pipeline.SetKubernetes(pipeline.Kubernetes{Release: "1.35"}))
	require.False(t, enabled())

	p, err := pipeline.New()
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	defer cluster.Close()
	version, err := discovery.NewDiscoveryClientForConfigOrDie(cluster.RESTConfig()).ServerVersion()
	require.NoError(t, err)
	assert.Equal(t, []string{"v1.35.4", "35", "34"}, []string{version.GitVersion, version.Minor, version.MinCompatibilityMinor})

	assert.NoError(t, pipeline.SetKubernetes(pipeline.Kubernetes{Release: "v1.35.0", FeatureGates: map[string]bool{gate: false}}), "it changes nothing")
	for _, late := range []pipeline.Kubernetes{
		{},
		{Release: "1.35", FeatureGates: map[string]bool{gate: true}},
		{Release: "1.35", RuntimeConfig: map[string]string{"api/beta": "true"}},
	} {
		assert.ErrorContains(t, pipeline.SetKubernetes(late), "already answers as Kubernetes 1.35")
	}
	assert.False(t, enabled())
}

func snapshotOf(release, more string) pipeline.Option {
	return pipeline.Snapshot(pipeline.Bytes("cluster.yaml", []byte("apiVersion: snapshot.admitsim/v1\nkind: ClusterSnapshot\nformatVersion: 1\nrelease: \""+release+
		"\"\n"+more+"served:\n  v1: {Namespace: namespaces}\n---\napiVersion: snapshot.admitsim/v1\nkind: EndOfSnapshot\n")))
}

func TestAPlainPipelineDoesNotInheritASnapshotsRelease(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	p, err := pipeline.New(snapshotOf("1.35", ""))
	require.NoError(t, err)
	_, err = p.With()
	require.NoError(t, err, "a variant keeps the snapshot")
	_, err = pipeline.New()
	require.ErrorContains(t, err, `pipeline.SetKubernetes(pipeline.Kubernetes{Release: "1.35"})`)

	require.NoError(t, pipeline.SetKubernetes(pipeline.Kubernetes{Release: "1.35"}))
	_, err = pipeline.New(snapshotOf("1.35", ""))
	require.NoError(t, err)
	_, err = pipeline.New()
	require.NoError(t, err)
}

func TestAPlainPipelineDoesNotInheritASnapshotsGates(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	require.NoError(t, pipeline.SetKubernetes(pipeline.Kubernetes{Release: "1.35"}))
	_, err := pipeline.New(snapshotOf("1.35", "featureGates: {MutatingAdmissionPolicy: true}\n"))
	require.NoError(t, err)
	_, err = pipeline.New()
	require.ErrorContains(t, err, `FeatureGates: map[string]bool{"MutatingAdmissionPolicy":true}`)
}
