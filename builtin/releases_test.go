package builtin_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	cliflag "k8s.io/component-base/cli/flag"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// serverVariable tells a child process of TestReleases which server it stands for.
const serverVariable = "ADMITSIM_TEST_SERVER"

// A server is a release, with the flags that hold for a whole process.
type server struct{ release, gates, runtimeConfig string }

func (s server) String() string {
	return strings.TrimSpace(s.release + " " + s.gates + " " + s.runtimeConfig)
}

// TestReleases replays every case on each older release, and those that are about
// releases and gates on the newest too. A process can stand for only one server, so
// the test starts itself again for each.
func TestReleases(t *testing.T) {
	for s, cases := range casesByServer(t) {
		switch chosen := os.Getenv(serverVariable); chosen {
		case "":
			t.Run(s.String(), func(t *testing.T) {
				t.Parallel()
				child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestReleases$", "-test.v", fmt.Sprint("-test.short=", testing.Short()))
				child.Env = append(os.Environ(), serverVariable+"="+s.String())
				output, err := child.CombinedOutput()
				require.NoError(t, err, "%s", output)
				require.Contains(t, string(output), "=== RUN   TestReleases/")
			})
		case s.String():
			s.replay(t, cases)
		}
	}
}

func newest() string { return upstream.Newest.String() }

func casesByServer(t *testing.T) map[server][]*replay.Case {
	byServer := map[server][]*replay.Case{}
	const oldestAndNewest = "../testdata/oldest"
	dirs, releases := []string{"../testdata/releases", oldestAndNewest, "../testdata/cases"}, upstream.ReleaseNames()
	if testing.Short() {
		dirs, releases = dirs[:2], []string{slices.Min(releases)}
	}
	for _, dir := range dirs {
		paths, err := replay.Find(dir)
		require.NoError(t, err)
		for _, path := range paths {
			c, err := replay.Load(path)
			require.NoError(t, err)
			for _, release := range releases {
				if dir == oldestAndNewest && release != slices.Min(releases) && release != newest() {
					continue
				}
				if s := (server{release, c.FeatureGates, c.RuntimeConfig}); release != newest() || dir != "../testdata/cases" {
					byServer[s] = append(byServer[s], c)
				}
			}
		}
	}
	return byServer
}

func (s server) replay(t *testing.T, cases []*replay.Case) {
	k := pipeline.Kubernetes{Release: s.release, RuntimeConfig: map[string]string{}}
	require.NoError(t, cliflag.NewMapStringBool(&k.FeatureGates).Set(s.gates))
	require.NoError(t, (*cliflag.ConfigurationMap)(&k.RuntimeConfig).Set(s.runtimeConfig))
	require.NoError(t, pipeline.SetKubernetes(k))
	known := readKnownDifferences(t)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			want, err := s.recorded(c)
			require.NoError(t, err)
			got, err := replay.OutcomeOf(replay.Run(t.Context(), c, clusterFor(t, c).RESTConfig(), replay.Options{}))
			require.NoError(t, err)
			require.Equal(t, want.Refused, got.Refused, "the object of the setup that is refused")
			for i := range want.Answers {
				known.compare(t, s.release, fmt.Sprintf("%s %d", c.Name, i+1), want.Answers[i], got.Answers[i])
			}
		})
	}
}

func (s server) recorded(c *replay.Case) (replay.Outcome, error) {
	if s.release == newest() {
		return replay.OutcomeOf(c.Recorded())
	}
	return c.RecordedOn(s.release)
}

// knownDifferences are the steps, as "CASE NUMBER", at which an older release is known to differ.
type knownDifferences []struct {
	// Ignore names the keys of an answer that are not compared, wherever they are in it, or "answer" for all of it.
	Ignore   []string `json:"ignore"`
	Why      string   `json:"why"`
	Releases []string `json:"releases"`
	Steps    []string `json:"steps"`
}

func readKnownDifferences(t *testing.T) (known knownDifferences) {
	text, err := os.ReadFile("testdata/older-releases.yaml")
	require.NoError(t, err)
	require.NoError(t, yaml.UnmarshalStrict(text, &known))
	return known
}

// compare forgives a known difference, and fails if it has gone.
func (known knownDifferences) compare(t *testing.T, release, step string, want, got replay.Answer) {
	for _, d := range known {
		if slices.Contains(d.Releases, release) && slices.Contains(d.Steps, step) {
			assert.NotEmpty(t, replay.Diff(want, got), "%s no longer differs", step)
			want, got = without(d.Ignore, want), without(d.Ignore, got)
		}
	}
	if diff := replay.Diff(want, got); diff != "" {
		t.Errorf("%s on %s (-want +got):\n%s", step, release, diff)
	}
}

func without(keys []string, a replay.Answer) replay.Answer {
	var drop func(any)
	drop = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				drop(item)
			}
		case map[string]any:
			maps.DeleteFunc(value, func(key string, below any) bool {
				drop(below)
				return slices.Contains(keys, key)
			})
		}
	}
	drop([]any{a.Body, a.Stored, a.Reviews})
	if slices.Contains(keys, "warnings") {
		a.Warnings = nil
	}
	if slices.Contains(keys, "answer") {
		return replay.Answer{}
	}
	if slices.Contains(keys, "code") && !a.Admitted() { // a refusal stays one
		a.Code, a.Body = 0, nil
	}
	return a
}
