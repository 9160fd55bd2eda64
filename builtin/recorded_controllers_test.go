package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// TestRecordedControllers compares each answer, and what was stored as soon as it
// came, with what a real kube-controller-manager had left once it was done.
func TestRecordedControllers(t *testing.T) {
	controllers := map[string]pipeline.ClusterOption{"garbage-collector": pipeline.CollectGarbage(), "namespace": pipeline.DeleteNamespaces()}
	p := newPipeline(t, builtin.RBAC(), pipeline.AllowLoopbackWebhooks())
	paths, err := replay.Find("../testdata/controllers")
	require.NoError(t, err)
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			var opts []pipeline.ClusterOption
			for _, name := range c.Controllers {
				opts = append(opts, controllers[name])
			}
			cluster, _ := newCluster(t, p, opts...)
			answers, err := replay.Run(t.Context(), c, cluster.RESTConfig(), replay.Options{})
			require.NoError(t, err)
			require.NoError(t, c.Compare(answers))
		})
	}
}
