package conformance

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
)

func init() {
	quiet.Silence()
	flag.Func("kubernetes", "compare this older release with its real server", func(release string) error {
		return pipeline.SetKubernetes(pipeline.Kubernetes{Release: release})
	})
}

// startSubject returns a fresh admitsim cluster to compare with the real server,
// with some admission plugins enabled beside the default ones.
func startSubject(t *testing.T, plugins ...string) *rest.Config {
	t.Helper()
	p, err := pipeline.New(builtin.Kinds(builtin.EnablePlugins(plugins...)), builtin.RBAC(), pipeline.AllowLoopbackWebhooks())
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Close()) })
	return cluster.RESTConfig()
}
