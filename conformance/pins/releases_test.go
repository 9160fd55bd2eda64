package pins

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
	"k8s.io/kubernetes/pkg/controlplane"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

var withOlder = flag.Bool("older", false, "download the older releases' source, and compare their fields and gates")

func TestVersions(t *testing.T) {
	optional := map[string][]string{}
	for gv, enabled := range controlplane.DefaultAPIResourceConfigSource().GroupVersionConfigs {
		if assert.Equal(t, enabled, upstream.Newest.ServesByDefault(gv), gv); !enabled && gv.Group != "internal.apiserver.k8s.io" {
			optional[gv.Group] = append(optional[gv.Group], gv.Version)
		}
	}
	assert.Len(t, upstream.OptionalVersions, len(optional))
	for group, versions := range optional {
		assert.ElementsMatch(t, versions, upstream.OptionalVersions[group], group)
	}
}

// read decodes a file in the source of a release.
func read(t *testing.T, release upstream.Release, path string, into any) {
	t.Helper()
	if !*withOlder {
		t.Skip("needs -older")
	}
	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", "k8s.io/kubernetes@"+release.GitVersion())
	download.Dir = t.TempDir() // so that no go.sum is touched
	output, err := download.Output()
	require.NoError(t, err, "%s", output)
	var module struct{ Dir string }
	require.NoError(t, json.Unmarshal(output, &module))
	data, err := os.ReadFile(filepath.Join(module.Dir, path))
	require.NoError(t, err)
	if filepath.Ext(path) == ".json" {
		require.NoError(t, json.Unmarshal(data, into))
	} else {
		require.NoError(t, yaml.Unmarshal(data, into))
	}
}

func TestFields(t *testing.T) {
	type document struct {
		Definitions map[string]struct{ Properties map[string]struct{} }
	}
	var newest document
	read(t, upstream.Newest, "api/openapi-spec/swagger.json", &newest)
	delete(newest.Definitions, "io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta") // which no request holds
	for _, release := range upstream.Releases() {
		var own document
		read(t, release, "api/openapi-spec/swagger.json", &own)
		for model, definition := range newest.Definitions {
			if _, has := own.Definitions[model]; !has {
				continue
			}
			ours := maps.Clone(definition.Properties)
			for _, f := range older.Fields {
				for _, name := range f.Names {
					if f.Model != model {
						continue
					}
					if delete(ours, name); f.From <= release && release <= f.Until {
						ours[name] = struct{}{}
					}
				}
			}
			assert.Equal(t, own.Definitions[model].Properties, ours, "%s on %s", model, release)
		}
	}
}

func TestRetiredGates(t *testing.T) {
	type state struct{ on, locked bool }
	known := feature.DefaultMutableFeatureGate.GetAllVersioned()
	for _, release := range upstream.Releases() {
		var gates []struct {
			Name           string
			VersionedSpecs []struct{ Default, LockToDefault bool }
		}
		read(t, release, "test/compatibility_lifecycle/reference/versioned_feature_list.yaml", &gates)
		want, ours := map[string]state{}, map[string]state{}
		for _, gate := range gates {
			if last := gate.VersionedSpecs[len(gate.VersionedSpecs)-1]; known[featuregate.Feature(gate.Name)] == nil {
				want[gate.Name] = state{last.Default, last.LockToDefault}
			}
		}
		// Only the server's command registers the first three. The list has the others under their names in Go.
		for _, name := range []string{"ContextualLogging", "LoggingAlphaOptions", "LoggingBetaOptions", "CPUCFSQuotaPeriod", "RuntimeClassInImageCriAPI"} {
			delete(want, name)
		}
		for _, retired := range upstream.RetiredGates {
			for _, name := range retired.Names {
				if retired.From <= release && release <= retired.Until {
					ours[name] = state{retired.On, retired.Locked}
				}
			}
		}
		assert.Equal(t, want, ours, release)
	}
}
