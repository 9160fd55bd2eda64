package conformance

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/conformance/compare"
	"github.com/admitsim/admitsim/internal/replay"
)

var (
	seed           = flag.Uint64("seed", 1, "the seed of the generated requests")
	requests       = flag.Int("requests", 3000, "how many generated requests to send, at least")
	maxDifferences = flag.Int("max-differences", 3, "stop generating after this many differences")
	shrink         = flag.Bool("shrink", true, "shrink each difference before writing it as a case")
	differencesDir = flag.String("differences", "differences", "the folder for the cases that show a difference")
)

// withoutWatchCache keeps a real server from first trying an update on a stale
// object, whose warnings would stay in the response.
const withoutWatchCache = "--watch-cache=false"

func TestGeneratedRequests(t *testing.T) {
	// The real server takes most of the time, so spare it work that no answer depends on.
	t.Setenv("GOGC", "400")
	realConfig, subjectConfig := startReal(t, withoutWatchCache, "--enable-priority-and-fairness=false"), startSubject(t)
	realConfig.NextProtos = []string{"http/1.1"}
	t.Run("agree", func(t *testing.T) { compareGenerated(t, realConfig, subjectConfig) })
	t.Run("catch a missing stage", func(t *testing.T) { catchMissingRules(t, realConfig, subjectConfig) })
}

func compareGenerated(t *testing.T, realConfig, subjectConfig *rest.Config) {
	pair := newPair(t, realConfig, subjectConfig, replay.Options{SoleWriter: true})
	var tally compare.Tally
	var scenarios uint64
	differences := 0
	for ; tally.Total() < *requests && differences < *maxDifferences; scenarios++ {
		c, err := pair.Scenario(t.Context(), *seed, scenarios, &tally)
		require.Less(t, int(scenarios), 10+tally.Total()/10, "too many definitions are refused")
		if _, differs := errors.AsType[*compare.Difference](err); !differs {
			require.NoError(t, err, c.About)
			continue
		}
		differences++
		if len(c.Steps) == 0 { // the definition itself
			c.Setup, c.Steps = nil, []replay.Step{{Verb: "create", Object: c.Setup[0]}}
		} else if *shrink {
			c = pair.Shrink(t.Context(), c)
		}
		path := filepath.Join(*differencesDir, fmt.Sprintf("generated-%d-%d.yaml", *seed, scenarios))
		writeCase(t, path, c)
		t.Errorf("%s: %v", path, err)
	}
	t.Logf("seed %d: %d requests for %d definitions, %d admitted, %d denied, %d differences; by status code %v",
		*seed, tally.Total(), scenarios, tally.Admitted, tally.Denied, differences, tally.Codes)
	assert.GreaterOrEqual(t, 4*tally.Admitted, tally.Total(), "a quarter must be admitted")
	assert.GreaterOrEqual(t, 4*tally.Denied, tally.Total(), "a quarter must be denied")
}

// catchMissingRules shows that the comparison can fail, on a subject that runs no CEL rules.
func catchMissingRules(t *testing.T, realConfig, subjectConfig *rest.Config) {
	broken := rest.CopyConfig(subjectConfig)
	broken.Wrap(func(next http.RoundTripper) http.RoundTripper { return ruleDropper{next} })
	pair := newPair(t, realConfig, broken, replay.Options{SoleWriter: true})

	c, err := pair.Scenario(t.Context(), 1, 0, &compare.Tally{})
	var difference *compare.Difference
	require.ErrorAs(t, err, &difference)

	path := filepath.Join(t.TempDir(), "shrunk.yaml")
	writeCase(t, path, pair.Shrink(t.Context(), c))
	shrunk, err := replay.Load(path)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(shrunk.Steps), 3)
	assert.Equal(t, 1, strings.Count(string(shrunk.Setup[0]), `"rule"`), "only the rule that fails is left in %s", shrunk.Setup[0])
}

// A ruleDropper misspells the keyword for rules in every definition, so that the server drops them.
type ruleDropper struct{ next http.RoundTripper }

func (d ruleDropper) WrappedRoundTripper() http.RoundTripper { return d.next }

func (d ruleDropper) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.ContentLength == 0 || !strings.Contains(req.URL.Path, "/customresourcedefinitions") {
		return d.next.RoundTrip(req)
	}
	body, err := io.ReadAll(req.Body)
	if err := errors.Join(err, req.Body.Close()); err != nil {
		return nil, err
	}
	req = req.Clone(req.Context())
	req.URL.RawQuery = "fieldValidation=Ignore"
	req.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte("x-kubernetes-validations"), []byte("x-kubernetes-validationz"))))
	return d.next.RoundTrip(req)
}

func writeCase(t *testing.T, path string, c replay.Case) {
	t.Helper()
	text, err := c.Marshal()
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, text, 0o644))
}
