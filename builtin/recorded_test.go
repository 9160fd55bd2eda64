package builtin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// TestRecordedCases replays every case through a client, and compares each answer
// with the one that a real kube-apiserver gave.
func TestRecordedCases(t *testing.T) {
	eachRecordedCase(t, func(t *testing.T, c *replay.Case) {
		answers, err := replay.Run(t.Context(), c, clusterFor(t, c).RESTConfig(), replay.Options{})
		require.NoError(t, err)
		require.NoError(t, c.Compare(answers))
	})
}

// TestRecordedCasesThroughAdmit replays every case through Cluster.Admit, and leaves
// to a client only the steps that no Request stands for. Besides the answers, it
// checks where each denial is said to come from.
func TestRecordedCasesThroughAdmit(t *testing.T) {
	eachRecordedCase(t, func(t *testing.T, c *replay.Case) {
		if testing.Short() && strings.Contains(c.Name, "cost") {
			t.Skip("it spends whole CEL budgets, which TestRecordedCases does too")
		}
		recorded, err := c.Recorded()
		require.NoError(t, err)
		steps, answers := admitCase(t, c)
		for i, sent := range steps {
			want, got := sent.comparable(recorded[i], answers[i])
			assert.Empty(t, replay.Diff(want, got), "step %d, %s (-want +got)", i+1, sent.step)
			assert.NoError(t, sent.checkRefusalToJudge(recorded[i]), "step %d, %s", i+1, sent.step)
			assert.NoError(t, sent.checkDenial(recorded[i], sent.violations()), "step %d, %s", i+1, sent.step)
		}
	})
}

func eachRecordedCase(t *testing.T, test func(*testing.T, *replay.Case)) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		t.Run(c.Name, func(t *testing.T) {
			if !strings.Contains(c.Name, "cost") { // under -race these could outlast the server's 34 s for a write
				t.Parallel()
			}
			test(t, c)
		})
	}
}

// clusterFor returns a cluster that is set up as the case's real server was.
func clusterFor(t *testing.T, c *replay.Case, opts ...pipeline.Option) *pipeline.Cluster {
	t.Helper()
	cluster := openClusterFor(t, c, opts...)
	t.Cleanup(func() { assert.NoError(t, cluster.Close()) })
	return cluster
}

// openClusterFor is clusterFor, and leaves closing to the caller.
func openClusterFor(t *testing.T, c *replay.Case, opts ...pipeline.Option) *pipeline.Cluster {
	t.Helper()
	var admission builtin.Option
	if c.AdmissionConfiguration != nil {
		admission = builtin.AdmissionConfiguration(pipeline.YAML(string(c.AdmissionConfiguration)))
	}
	kinds := builtin.Kinds(builtin.EnablePlugins(c.EnabledPlugins...), builtin.DisablePlugins(c.DisabledPlugins...),
		builtin.ServiceClusterIPRange(c.ServiceAddresses), builtin.ServiceNodePortRange(c.NodePorts), admission)
	cluster, err := newPipeline(t, append(opts, kinds, builtin.RBAC(), pipeline.AllowLoopbackWebhooks())...).NewCluster()
	require.NoError(t, err)
	return cluster
}
