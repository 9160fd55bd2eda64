package builtin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// TestRecordedCases replays every case through a client, and compares each answer
// with the one that a real kube-apiserver gave.
func TestRecordedCases(t *testing.T) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		t.Run(c.Name, func(t *testing.T) {
			if !strings.Contains(c.Name, "cost") { // under -race these could outlast the server's 34 s for a write
				t.Parallel()
			}
			p, err := pipeline.New(
				builtin.Kinds(builtin.EnablePlugins(c.EnabledPlugins...), builtin.DisablePlugins(c.DisabledPlugins...)),
				builtin.RBAC(), pipeline.AllowLoopbackWebhooks())
			require.NoError(t, err)
			cluster, err := p.NewCluster()
			require.NoError(t, err)
			answers, err := replay.Run(t.Context(), c, cluster.RESTConfig(), replay.Options{})
			require.NoError(t, err)
			require.NoError(t, c.Compare(answers))

			// Every write can be explained, and a denial always has a reason.
			for _, result := range cluster.History() {
				require.Equal(t, result.Allowed(), len(result.Violations()) == 0, result.String())
			}
			require.NoError(t, cluster.Close())
		})
	}
}
