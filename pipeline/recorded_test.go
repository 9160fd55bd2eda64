package pipeline_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// TestRecordedCases replays, without package builtin, the cases whose steps are all
// for custom resources and CRDs. The built-in objects of their setup go through Load.
// Package builtin replays every case.
func TestRecordedCases(t *testing.T) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	builtIn := func(obj json.RawMessage) bool {
		var head struct{ APIVersion string }
		require.NoError(t, json.Unmarshal(obj, &head))
		return !strings.Contains(head.APIVersion, "example.com") && !strings.HasPrefix(head.APIVersion, "apiextensions")
	}
	replayed := 0
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		if strings.HasPrefix(c.Name, "builtin/") || slices.ContainsFunc(c.Steps, func(s replay.Step) bool { return builtIn(s.Object) }) {
			continue
		}
		replayed++
		t.Run(c.Name, func(t *testing.T) {
			if !strings.Contains(c.Name, "cost") { // under -race these could outlast the server's 34 s for a write
				t.Parallel()
			}
			var cluster *pipeline.Cluster
			answers, err := replay.RunOn(t.Context(), c, replay.Options{}, func(setup []json.RawMessage) (*rest.Config, []json.RawMessage, error) {
				opts := []pipeline.Option{pipeline.AllowLoopbackWebhooks()}
				for _, obj := range setup {
					if builtIn(obj) {
						opts = append(opts, pipeline.Load(pipeline.YAML(string(obj))))
					}
				}
				p, err := pipeline.New(opts...)
				require.NoError(t, err)
				cluster, err = p.NewCluster()
				require.NoError(t, err)
				return cluster.RESTConfig(), slices.DeleteFunc(setup, builtIn), nil
			})
			require.NoError(t, err)
			require.NoError(t, c.Compare(answers))
			require.NoError(t, cluster.Close())
		})
	}
	require.Greater(t, replayed, 50)
}
