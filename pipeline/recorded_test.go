package pipeline_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

func TestRecordedCRDCases(t *testing.T) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		builtIn := func(obj json.RawMessage) bool {
			var head struct{ APIVersion string }
			require.NoError(t, json.Unmarshal(obj, &head))
			return !strings.Contains(head.APIVersion, "example.com") && !strings.HasPrefix(head.APIVersion, "apiextensions")
		}
		if slices.ContainsFunc(c.Setup, builtIn) || slices.ContainsFunc(c.Steps, func(s replay.Step) bool { return builtIn(s.Object) }) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			p, err := pipeline.New(pipeline.AllowLoopbackWebhooks())
			require.NoError(t, err)
			cluster, err := p.NewCluster()
			require.NoError(t, err)
			answers, err := replay.Run(t.Context(), c, cluster.RESTConfig(), replay.Options{})
			require.NoError(t, err)
			require.NoError(t, c.Compare(answers))
			require.NoError(t, cluster.Close())
		})
	}
}
