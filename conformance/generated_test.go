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
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/conformance/compare"
	"github.com/admitsim/admitsim/conformance/generate"
	"github.com/admitsim/admitsim/internal/replay"
)

var (
	seed           = flag.Uint64("seed", 1, "the seed of the generated requests")
	first          = flag.Uint64("first", 0, "the number of the first scenario")
	requests       = flag.Int("requests", 800, "how many generated requests of each family to send, at least")
	maxDifferences = flag.Int("max-differences", 3, "stop a family after this many differences")
	shrink         = flag.Bool("shrink", true, "shrink each difference before writing it as a case")
	differencesDir = flag.String("differences", "differences", "the folder for the cases that show a difference")
)

// withoutWatchCache keeps a real server from first trying an update on a stale
// object, whose warnings would stay in the response.
const withoutWatchCache = "--watch-cache=false"

func TestGeneratedRequests(t *testing.T) {
	// The real server takes most of the time, so spare it work that no answer depends on.
	t.Setenv("GOGC", "400")
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	realConfig, subjectConfig := startReal(t, withoutWatchCache, "--enable-priority-and-fairness=false"), startSubject(t)
	realConfig.NextProtos, realConfig.DisableCompression = []string{"http/1.1"}, true
	t.Run("agree", func(t *testing.T) {
		pair := newPair(t, realConfig, subjectConfig, replay.Options{SoleWriter: true})
		for _, f := range families(t, realConfig) {
			t.Run(f.name, func(t *testing.T) { f.compare(t, pair) })
		}
	})
	t.Run("catch a missing stage", func(t *testing.T) { catchMissingRules(t, realConfig, subjectConfig) })
	t.Run("catch a missing policy", func(t *testing.T) { catchMissingPolicies(t, realConfig, subjectConfig) })
}

// A family is one sort of scenario.
type family struct {
	name        string
	newScenario func(number uint64, tag string) generate.Scenario
	// round is how many scenarios it takes to reach every kind.
	round int
}

func families(t *testing.T, realConfig *rest.Config) []family {
	kinds := kindsOf(t, realConfig)
	return []family{
		{"custom", func(n uint64, tag string) generate.Scenario { return generate.NewCustom(*seed, n, tag) }, 1},
		{"built-in", func(n uint64, tag string) generate.Scenario { return generate.NewBuiltIn(*seed, n, tag, kinds) }, len(kinds)},
		{"admission", func(n uint64, tag string) generate.Scenario { return generate.NewAdmission(*seed, n, tag, kinds) }, generate.AdmissionRound(kinds)},
	}
}

func kindsOf(t *testing.T, realConfig *rest.Config) []*generate.Kind {
	fixtures := map[metav1.TypeMeta]generate.Fixture{}
	for kind, f := range readKindFixtures(t) {
		if f.InvalidOnly == "" {
			fixtures[kind] = generate.Fixture{Valid: f.Valid, Invalid: f.Invalid, Update: f.Update}
		}
	}
	kinds, err := generate.Kinds(realConfig, fixtures)
	require.NoError(t, err)
	return kinds
}

func (f family) compare(t *testing.T, pair *compare.Pair) {
	var tally compare.Tally
	scenarios, differences, logged := 0, 0, time.Now()
	report := func() {
		t.Logf("seed %d: %d requests in %d scenarios, %d admitted, %d denied, %d reworded, %d in newer words, %d restarts, %d differences; by status code %v",
			*seed, tally.Total(), scenarios, tally.Admitted, tally.Denied, tally.Reworded, tally.Newer, tally.Restarted, differences, tally.Codes)
	}
	for ; (tally.Total() < *requests || *first == 0 && scenarios < f.round) && differences < *maxDifferences; scenarios++ {
		if time.Since(logged) > time.Minute {
			report()
			logged = time.Now()
		}
		number := *first + uint64(scenarios)
		name := fmt.Sprintf("%s-%d-%d", f.name, *seed, number)
		c, err := pair.Scenario(t.Context(), func(tag string) generate.Scenario { return f.newScenario(number, tag) }, &tally)
		require.Less(t, scenarios, 10+tally.Total()/5, "too many definitions are refused")
		if _, differs := errors.AsType[*compare.Difference](err); !differs {
			require.NoError(t, err, name)
			continue
		}
		if len(c.Steps) == 0 { // the definition itself
			c.Setup, c.Steps = nil, []replay.Step{{Verb: "create", Object: c.Setup[0]}}
		} else if *shrink {
			c = pair.Shrink(t.Context(), c)
		}
		differences++
		c.About = fmt.Sprintf("Scenario %d of the family %s, with the seed %d.", number, f.name, *seed)
		path := filepath.Join(*differencesDir, name+".yaml")
		writeCase(t, path, c)
		t.Errorf("%s: %v", path, err)
	}
	report()
	assert.GreaterOrEqual(t, 5*tally.Admitted, tally.Total(), "a fifth must be admitted")
	assert.GreaterOrEqual(t, 5*tally.Denied, tally.Total(), "a fifth must be denied")
}

// catchMissingPolicies shows that the comparison can fail, on a subject whose bindings name no policy.
func catchMissingPolicies(t *testing.T, realConfig, subjectConfig *rest.Config) {
	pair := newPair(t, realConfig, spoiled(subjectConfig, "/validatingadmissionpolicybindings", `"policyName":"g`, `"policyName":"x`), replay.Options{SoleWriter: true})
	kinds := kindsOf(t, realConfig)
	_, err := pair.Scenario(t.Context(), func(tag string) generate.Scenario { return generate.NewAdmission(1, 0, tag, kinds) }, &compare.Tally{})
	var difference *compare.Difference
	require.ErrorAs(t, err, &difference)
	assert.Contains(t, difference.Diff, "ValidatingAdmissionPolicy")
}

// catchMissingRules shows that the comparison can fail, on a subject that runs no CEL rules.
func catchMissingRules(t *testing.T, realConfig, subjectConfig *rest.Config) {
	// The server drops a keyword that is misspelt.
	broken := spoiled(subjectConfig, "/customresourcedefinitions", "x-kubernetes-validations", "x-kubernetes-validationz")
	pair := newPair(t, realConfig, broken, replay.Options{SoleWriter: true})

	c, err := pair.Scenario(t.Context(), func(tag string) generate.Scenario { return generate.NewCustom(1, 0, tag) }, &compare.Tally{})
	var difference *compare.Difference
	require.ErrorAs(t, err, &difference)

	path := filepath.Join(t.TempDir(), "shrunk.yaml")
	writeCase(t, path, pair.Shrink(t.Context(), c))
	shrunk, err := replay.Load(path)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(shrunk.Steps), 3)
	assert.Equal(t, 1, strings.Count(string(shrunk.Setup[0]), `"rule"`), "only the rule that fails is left in %s", shrunk.Setup[0])
}

// spoiled returns a configuration that replaces some text in every body that is sent to a resource.
func spoiled(cfg *rest.Config, resource, text, replacement string) *rest.Config {
	cfg = rest.CopyConfig(cfg)
	cfg.Wrap(func(next http.RoundTripper) http.RoundTripper { return spoiler{next, resource, text, replacement} })
	return cfg
}

type spoiler struct {
	next                        http.RoundTripper
	resource, text, replacement string
}

func (d spoiler) WrappedRoundTripper() http.RoundTripper { return d.next }

func (d spoiler) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.ContentLength == 0 || !strings.Contains(req.URL.Path, d.resource) {
		return d.next.RoundTrip(req)
	}
	body, err := io.ReadAll(req.Body)
	if err := errors.Join(err, req.Body.Close()); err != nil {
		return nil, err
	}
	req = req.Clone(req.Context())
	req.URL.RawQuery += "&fieldValidation=Ignore"
	req.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte(d.text), []byte(d.replacement))))
	return d.next.RoundTrip(req)
}

func writeCase(t *testing.T, path string, c replay.Case) {
	t.Helper()
	text, err := c.Marshal()
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, text, 0o644))
}
