package replay

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const oneStep = "steps:\n- {verb: get, object: {apiVersion: v1, kind: Pod}}\n"

func loadText(t *testing.T, text string) (*Case, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "case.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Load(path)
}

// The wanted texts are what Python's json.dumps prints for PyYAML's values.
func TestYAMLMeansWhatItDoesInPyYAML(t *testing.T) {
	for text, want := range map[string]string{
		`[yes, Off, y, n, "on", ~, tRUE]`:                    `[true, false, "y", "n", "on", null, "tRUE"]`,
		`[0644, 0o17, 089, 0x1F, 0b11, 1_000, -1:30, +5]`:    `[420, "0o17", "089", 31, 3, 1000, -90, 5]`,
		`[9223372036854775807, 18446744073709551617]`:        `[9223372036854775807, 18446744073709551617]`,
		`[1.0, 1.10, 1e3, 1.0e3, 1.0e+3, 1.0e+16, .5, -.5]`:  `[1.0, 1.1, "1e3", "1.0e3", 1000.0, 1e+16, 0.5, "-.5"]`,
		`[2026-01-02, =, "é😀<\t"]`:                           `["2026-01-02", "=", "\u00e9\ud83d\ude00<\t"]`,
		`{b: 1, a: 2, 80: 3, on: 4}`:                         `{"b": 1, "a": 2, "80": 3, "true": 4}`,
		`[&p {a: 1, b: 1}, &q {b: 2}, {c: 3, <<: [*q, *p]}]`: `[{"a": 1, "b": 1}, {"b": 2}, {"a": 1, "b": 2, "c": 3}]`,
	} {
		got, _, err := yamlToJSON([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, string(got))
	}
}

func TestLoadRefusesMistakes(t *testing.T) {
	for text, want := range map[string]string{
		oneStep + "stepz: []\n":                        `case.yaml:3: unknown field "stepz"`,
		oneStep + "- {verb: get, dryrun: true}\n":      `case.yaml:3: unknown field "steps[1].dryrun"`,
		oneStep + "- {verb: post}\n":                   `case.yaml:3: unknown verb "post"`,
		oneStep + "- {verb: patch, patch: {}}\n":       "case.yaml:3: a patch step needs",
		oneStep + "- {verb: get, object: {kind: A}}\n": "case.yaml:3: the object needs an apiVersion",
		oneStep + "serverFlags: --v=2\n":               `case.yaml:3: server flag "--v=2"`,
		oneStep + "setup: &a [*a]\n":                   `line 3: anchor "a" contains itself`,
		oneStep + "---\n" + oneStep:                    "one document",
		"about: nothing\n":                             "no steps",
		"":                                             "empty",
	} {
		_, err := loadText(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestLoadParsesPlugins(t *testing.T) {
	c, err := loadText(t, oneStep+"serverFlags: --enable-admission-plugins=A,B --disable-admission-plugins=C\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"A", "B"}, c.EnabledPlugins)
	assert.Equal(t, []string{"C"}, c.DisabledPlugins)
}

func TestFindingNoCasesIsAnError(t *testing.T) {
	_, err := Find(t.TempDir())
	assert.ErrorContains(t, err, "holds no cases")
}

func TestRecordedCasesSurviveRewriting(t *testing.T) {
	paths, err := Find("../../testdata/cases")
	require.NoError(t, err)
	for _, path := range paths {
		original, err := Load(path)
		require.NoError(t, err)
		text, err := original.Marshal()
		require.NoError(t, err)
		rewritten, err := loadText(t, string(text))
		require.NoError(t, err, path)
		assert.Equal(t, original.Setup, rewritten.Setup, path)
		assert.Equal(t, original.Steps, rewritten.Steps, path)

		recorded, err := os.ReadFile(original.wantPath())
		require.NoError(t, err)
		var answers []Answer
		require.NoError(t, decodeJSON(recorded, &answers), path)
		require.NoError(t, rewritten.Record(answers))
		again, err := os.ReadFile(rewritten.wantPath())
		require.NoError(t, err)
		assert.Equal(t, string(recorded), string(again), path)
	}
}
