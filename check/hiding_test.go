package check_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/replay/scenario"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

// These tests hide one fact from a recorded upgrade, and want the recorded verdict or none.
// Package builtin does the same with Namespaces.

func TestHiddenOwnersNeverTurnAVerdict(t *testing.T) {
	hideFromUpgrades(t, 120, func(replay, *unstructured.Unstructured) bool { return true }, func(_ *testing.T, _ replay, stored []*unstructured.Unstructured, hidden int) check.Option {
		stored[hidden].SetManagedFields(nil)
		return check.Old(pipeline.Objects(stored...))
	})
}

func TestAHiddenCounterpartNeverTurnsAVerdict(t *testing.T) {
	hideFromUpgrades(t, 30, isCounterpart, func(t *testing.T, r replay, stored []*unstructured.Unstructured, hidden int) check.Option {
		p, err := pipeline.New(builtin.Kinds(), pipeline.Load(pipeline.Files(filepath.Join(deployments, scenario.Common))))
		require.NoError(t, err)
		namespace := pipeline.YAML("{apiVersion: v1, kind: Namespace, metadata: {name: " + r.namespace + "}}")
		live, err := p.NewCluster(pipeline.Seed(namespace, pipeline.Objects(stored...)))
		require.NoError(t, err)
		defer live.Close()
		var opts snapshot.Options
		for _, obj := range slices.Delete(stored, hidden, hidden+1) {
			opts.For = append(opts.For, pipeline.Objects(obj))
		}
		file, err := snapshot.Take(t.Context(), live.RESTConfig(), opts)
		require.NoError(t, err)
		return check.Server(pipeline.Snapshot(pipeline.Bytes("cluster.yaml", file)))
	})
}

// isCounterpart reports whether a stored object has an input of its name. No snapshot knows of a Secret.
func isCounterpart(r replay, stored *unstructured.Unstructured) bool {
	inputs, _ := pipeline.YAML(r.After).Documents() // the replay reports that
	return stored.GetKind() != "Secret" &&
		slices.ContainsFunc(inputs, func(input pipeline.Document) bool {
			return input.Kind == stored.GetKind() && input.Name == stored.GetName()
		})
}

// hideFromUpgrades replays a seeded choice of upgrades, of which half were refused. without gives
// what was stored before one, less a fact about one object that canHide takes.
func hideFromUpgrades(t *testing.T, runs int, canHide func(replay, *unstructured.Unstructured) bool,
	without func(t *testing.T, r replay, stored []*unstructured.Unstructured, hidden int) check.Option,
) {
	if testing.Short() {
		runs /= 3
	}
	random, withheld := rand.New(rand.NewPCG(1, 2)), 0
	for _, upgrades := range recordedUpgrades(t) {
		random.Shuffle(len(upgrades), func(i, j int) { upgrades[i], upgrades[j] = upgrades[j], upgrades[i] })
		for _, r := range upgrades[:min(runs/2, len(upgrades))] {
			stored, hidden := make([]*unstructured.Unstructured, len(r.before)), random.IntN(len(r.before))
			for i, data := range r.before {
				require.NoError(t, json.Unmarshal(data, &stored[i]))
			}
			if !canHide(r, stored[hidden]) {
				continue
			}
			t.Run(r.namespace+"/"+stored[hidden].GetKind(), func(t *testing.T) {
				report := r.run(t, r.After, without(t, r, stored, hidden))
				if strings.Contains(verdicts(report), string(check.Unjudged)) {
					withheld++
				} else {
					assert.Equal(t, r.actual.Error == "", report.Err() == nil, "real: %s\nours: %v", r.actual.Error, report.Err())
				}
			})
		}
	}
	assert.Positive(t, withheld, "no hidden fact mattered, so nothing was tested")
}

// recordedUpgrades returns those that succeeded, and those that were refused.
func recordedUpgrades(t *testing.T) (byVerdict [2][]replay) {
	all, err := scenario.In(*scenarios)
	require.NoError(t, err)
	for _, s := range all {
		recordings, err := s.Recordings()
		require.NoError(t, err)
		for _, client := range slices.Sorted(maps.Keys(recordings)) {
			recorded := recordings[client]
			if s.Meddle == "" {
				recorded.Export = recorded.First.Stored
			}
			if recorded.Upgrade != nil && len(recorded.Export) > 0 && !slices.Contains(lostARace, s.Name()+"/"+client+"/from_an_export") {
				_, namespace := s.Namespaces(client)
				refused := min(len(recorded.Upgrade.Error), 1)
				byVerdict[refused] = append(byVerdict[refused], replay{s.For(namespace), check.Client(client), namespace, recorded.Export, *recorded.Upgrade})
			}
		}
	}
	return byVerdict
}
