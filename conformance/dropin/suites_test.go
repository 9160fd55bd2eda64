package dropin

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	// The suites need these, and go mod tidy keeps only what is imported.
	_ "github.com/google/gofuzz"
	_ "github.com/onsi/ginkgo/v2"
	_ "github.com/onsi/gomega"
)

var (
	allSuites = flag.Bool("all-suites", false, "run the slow suites of controller-runtime too")
	programs  = flag.String("programs", "", "keep the binaries at this absolute path, and build only those that it lacks")
)

func TestMain(m *testing.M) {
	if flag.Parse(); *programs == "" {
		dir, err := os.MkdirTemp("", "dropin")
		if err != nil {
			log.Fatal(err)
		}
		defer os.RemoveAll(dir)
		*programs = dir
	}
	m.Run()
}

// dropIn returns a folder of admitsim envtest. The test fails if a server logs a problem.
func dropIn(t *testing.T) string {
	t.Helper()
	problems := filepath.Join(t.TempDir(), "problems.log")
	assets, err := Programs(*programs).Assets(t.Context(), "--log", problems)
	require.NoError(t, err)
	t.Cleanup(func() {
		logged, err := os.ReadFile(problems)
		assert.NoError(t, err)
		assert.Empty(t, string(logged))
	})
	return assets
}

var specsRan = regexp.MustCompile(`Ran [1-9]\d* of \d+ Specs.*`)

func TestSuites(t *testing.T) {
	suites := []string{"client", "metrics/filters"}
	if *allSuites {
		suites = append(suites, "builder", "cache", "controller/controllerutil", "envtest", "manager", "source", "webhook")
	}
	for _, name := range suites {
		t.Run(name, func(t *testing.T) {
			suite, err := Programs(*programs).Suite(t.Context(), name, dropIn(t), t.TempDir())
			require.NoError(t, err)
			output, err := suite.CombinedOutput()
			require.NoError(t, err, "%s", output)
			require.Regexp(t, specsRan, string(output))
			t.Logf("%s", specsRan.Find(output))
		})
	}
}
