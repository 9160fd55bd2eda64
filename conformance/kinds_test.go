package conformance

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/conformance/compare"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
)

// A kindFixture is a valid object and two merge patches for it.
type kindFixture struct {
	// Needs are created first.
	Needs   []json.RawMessage `json:"needs"`
	Valid   json.RawMessage   `json:"valid"`
	Invalid json.RawMessage   `json:"invalid"`
	Update  json.RawMessage   `json:"update"`
	// Settles is set if both servers write to the object after each request.
	Settles bool `json:"settles"`
	// ReadsClock is set if a create stores the time in a field that a comparison does not mask.
	ReadsClock bool `json:"readsClock"`
	// DryRunOnly and InvalidOnly are the exceptions. Each holds its reason.
	DryRunOnly  string `json:"dryRunOnly"`
	InvalidOnly string `json:"invalidOnly"`
}

func TestBuiltInKinds(t *testing.T) {
	realConfig, subjectConfig := startReal(t), startSubject(t)
	t.Run("discovery", func(t *testing.T) { compareDiscovery(t, realConfig, subjectConfig) })
	t.Run("writes", func(t *testing.T) { compareEveryKind(t, realConfig, subjectConfig) })
}

func compareDiscovery(t *testing.T, realConfig, subjectConfig *rest.Config) {
	const aggregated = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
	pair := newPair(t, realConfig, subjectConfig, replay.Options{})
	get := func(path, accept string) {
		answer, err := pair.Ask("GET "+path+" "+accept, func(c *replay.Client) (replay.Answer, error) { return c.Get(t.Context(), path, accept) })
		assert.NoError(t, err)
		assert.True(t, answer.Admitted(), path)
	}
	get("/api", aggregated)
	get("/apis", aggregated)
	get("/apis", "")
	get("/api/v1", "")
	groups, _ := discover(t, realConfig)
	for _, group := range groups {
		if group.Name == "" {
			continue
		}
		get("/apis/"+group.Name, "")
		for _, version := range group.Versions {
			get("/apis/"+version.GroupVersion, "")
		}
	}
}

func compareEveryKind(t *testing.T, realConfig, subjectConfig *rest.Config) {
	fixtures := readKindFixtures(t)
	_, lists := discover(t, realConfig)
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if strings.Contains(resource.Name, "/") || !slices.Contains(resource.Verbs, "create") {
				continue
			}
			kind := metav1.TypeMeta{APIVersion: list.GroupVersion, Kind: resource.Kind}
			fixture, found := fixtures[kind]
			delete(fixtures, kind)
			t.Run(kind.APIVersion+"/"+kind.Kind, func(t *testing.T) {
				require.True(t, found, "testdata/kinds has no fixture for this kind")
				var opts replay.Options
				if fixture.Settles {
					opts.Settle = realserver.Settle
				}
				fixture.compare(t, newPair(t, realConfig, subjectConfig, opts), slices.Contains(resource.Verbs, "update"))
			})
		}
	}
	assert.Empty(t, fixtures, "these fixtures are for kinds that the real server does not create")
}

func (f kindFixture) compare(t *testing.T, pair *compare.Pair, updatable bool) {
	for _, object := range f.Needs {
		expect(t, pair, true, replay.Step{Verb: "create", Object: object})
	}
	expect(t, pair, false, replay.Step{Verb: "create", Object: merged(t, f.Valid, f.Invalid)})
	if f.InvalidOnly != "" {
		t.Log("no valid object is sent:", f.InvalidOnly)
		return
	}
	if f.DryRunOnly != "" {
		t.Log("nothing is stored or updated:", f.DryRunOnly)
		expect(t, pair, true, replay.Step{Verb: "create", Object: f.Valid, DryRun: true, FieldValidation: "Strict"})
		return
	}
	object := f.create(t, pair)
	if !updatable {
		return
	}
	require.NotEmpty(t, f.Update, "the kind can be updated, so its fixture needs an update")
	answer := expect(t, pair, true, replay.Step{Verb: "patch", Object: object, PatchType: "merge", Patch: f.Update, FieldValidation: "Strict"})
	assert.Equal(t, new(true), answer.Written, "the update must change something")

	// Whether these are admitted depends on the kind.
	for _, step := range []replay.Step{
		{Verb: "patch", Object: object, PatchType: "merge", Patch: f.Invalid},
		{Verb: "update", Object: object},
		{Verb: "apply", Object: merged(t, object, f.Update), FieldManager: new("applier"), Force: true},
		{Verb: "delete", Object: object},
	} {
		_, err := pair.Do(t.Context(), step)
		assert.NoError(t, err)
	}
}

// create returns the object that it created.
func (f kindFixture) create(t *testing.T, pair *compare.Pair) json.RawMessage {
	for object, attempt := f.Valid, 1; ; attempt++ {
		second := time.Now().Unix()
		answer, err := pair.Do(t.Context(), replay.Step{Verb: "create", Object: object, FieldValidation: "Strict"})
		if !f.ReadsClock || time.Now().Unix() == second || attempt == 10 {
			require.NoError(t, err)
			require.True(t, answer.Admitted(), answer.Message())
			return object
		}
		// The two servers may have read different times, so start again.
		object = merged(t, f.Valid, fmt.Appendf(nil, `{"metadata": {"name": "attempt-%d"}}`, attempt))
	}
}

func discover(t *testing.T, cfg *rest.Config) ([]*metav1.APIGroup, []*metav1.APIResourceList) {
	t.Helper()
	client, err := discovery.NewDiscoveryClientForConfig(cfg)
	require.NoError(t, err)
	groups, lists, err := client.ServerGroupsAndResources()
	require.NoError(t, err)
	slices.SortFunc(lists, func(a, b *metav1.APIResourceList) int { return strings.Compare(a.GroupVersion, b.GroupVersion) })
	return groups, lists
}

func readKindFixtures(t *testing.T) map[metav1.TypeMeta]kindFixture {
	t.Helper()
	paths, err := filepath.Glob("testdata/kinds/*.yaml")
	require.NoError(t, err)
	fixtures := map[metav1.TypeMeta]kindFixture{}
	for _, path := range paths {
		for _, document := range readDocuments(t, path) {
			var fixture kindFixture
			var kind metav1.TypeMeta
			require.NoError(t, yaml.UnmarshalStrict(document, &fixture), path)
			require.NoError(t, json.Unmarshal(fixture.Valid, &kind), path)
			require.NotContains(t, fixtures, kind, path)
			fixtures[kind] = fixture
		}
	}
	return fixtures
}

func merged(t *testing.T, object, patch json.RawMessage) json.RawMessage {
	t.Helper()
	result, err := jsonpatch.MergePatch(object, patch)
	require.NoError(t, err)
	return result
}
