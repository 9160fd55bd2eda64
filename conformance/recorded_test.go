package conformance

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
)

const casesDir = "../testdata/cases"

var allCases = flag.Bool("all-cases", false, "replay every recorded case against the real server, not only a sample")

// sampleCases cover schemas, both sorts of webhook and a server flag.
var sampleCases = []string{"crd/contract", "admission/conversion-webhook", "builtin/namespace-exists"}

// TestRecordedAnswers shows that the recorded answers are still the real server's.
func TestRecordedAnswers(t *testing.T) {
	var paths []string
	for _, name := range sampleCases {
		paths = append(paths, filepath.Join(casesDir, name+".yaml"))
	}
	if *allCases {
		var err error
		paths, err = replay.Find(casesDir)
		require.NoError(t, err)
	}
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			answers, err := realserver.Run(t.Context(), c)
			require.NoError(t, err)
			require.NoError(t, c.Compare(answers))
		})
	}
}
