package coverage_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
)

// What coverage promises: a rule is covered exactly if the tests would miss it.
func TestRemovingARuleFailsACaseExactlyWhenItRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../examples/app")))

	var recorder coverage.Recorder
	require.Empty(t, failures(t, dir, recorder.Option()))
	report := recorder.Report()
	require.Greater(t, report.Percent(), 0.0)
	require.Less(t, report.Percent(), 100.0, "both sides of the promise need a rule")

	for _, rule := range report.Rules {
		t.Run(rule.Field+" "+rule.Keyword+" "+rule.Text, func(t *testing.T) {
			original, err := os.ReadFile(rule.File)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(rule.File, without(t, original, rule), 0o600))
			defer func() { require.NoError(t, os.WriteFile(rule.File, original, 0o600)) }()

			failed := failures(t, dir)
			assert.Equal(t, rule.State() == coverage.Refused, len(failed) > 0, "the rule is %s, and these cases fail without it: %q", rule.State(), failed)
		})
	}
}

func failures(t *testing.T, dir string, opts ...pipeline.Option) []string {
	t.Helper()
	suites, err := suite.Read(filepath.Join(dir, "app.suite.yaml"))
	require.NoError(t, err)
	outcomes, err := suites[0].Run(t.Context(), suite.Options{Pipeline: opts})
	require.NoError(t, err)
	var failed []string
	for _, outcome := range outcomes {
		require.NoError(t, outcome.Err)
		if !outcome.Passed() {
			failed = append(failed, outcome.Name)
		}
	}
	return failed
}

// without returns a CRD that lacks one rule, and that the server still accepts.
func without(t *testing.T, manifest []byte, rule coverage.Rule) []byte {
	t.Helper()
	docs, err := pipeline.Bytes(rule.File, manifest).Documents()
	require.NoError(t, err)
	crd := docs[0].Object().Object
	objectAt := func(path fieldref.Path) map[string]any {
		value, _ := path.Get(crd)
		return value.(map[string]any)
	}
	path, err := fieldref.Parse(rule.Path)
	require.NoError(t, err)

	if last := path[len(path)-1]; !last.IsIndex {
		schema := objectAt(path[:len(path)-1])
		if delete(schema, last.Key); last.Key == "x-kubernetes-list-type" {
			delete(schema, "x-kubernetes-list-map-keys")
		}
	} else {
		at, keyword := path[:len(path)-2], path[len(path)-2].Key
		objectAt(at)[keyword] = slices.Delete(objectAt(at)[keyword].([]any), last.Index, last.Index+1)
		// The key of a list's items must be required or have a default.
		if keys, _ := objectAt(at[:len(at)-1])["x-kubernetes-list-map-keys"].([]any); keyword == "required" && slices.Contains(keys, any(rule.Text)) {
			objectAt(at.Child("properties").Child(rule.Text))["default"] = ""
		}
	}
	data, err := json.Marshal(crd)
	require.NoError(t, err)
	return data
}
