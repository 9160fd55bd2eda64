package conformance

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
)

// TestServiceAccountPlugin covers the one default plugin that recorded cases run without.
func TestServiceAccountPlugin(t *testing.T) {
	c, err := replay.Load("testdata/service-account.yaml")
	require.NoError(t, err)
	want, err := realserver.Run(t.Context(), c)
	require.NoError(t, err)
	got, err := replay.Run(t.Context(), c, startSubject(t, c.EnabledPlugins...), replay.Options{})
	require.NoError(t, err)

	var codes []int
	for i, step := range c.Steps {
		codes = append(codes, want[i].Code)
		if diff := replay.Diff(want[i], got[i]); diff != "" {
			t.Errorf("step %d, %s (-real +subject):\n%s", i+1, step, diff)
		}
	}
	assert.Equal(t, []int{201, 201, 201, 201, 201, 403, 403, 201, 403, 403}, codes, "the plugin must be running")
}
