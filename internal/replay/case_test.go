package replay

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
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

func TestMarshalKeepsTheSpellingOfNumbers(t *testing.T) {
	for number, opening := range map[string]string{"2": "steps:", "2.5": "steps:", "9223372036854775807": "steps:", "2.0": "{", "1e-07": "{"} {
		object := `{"apiVersion":"v1","kind":"Pod","size":` + number + `}`
		text, err := (&Case{Steps: []Step{{Verb: "create", Object: json.RawMessage(object)}}}).Marshal()
		require.NoError(t, err)
		assert.Regexp(t, "^"+opening, string(text))
		c, err := loadText(t, string(text))
		require.NoError(t, err)
		assert.Equal(t, object, strings.Join(strings.Fields(string(c.Steps[0].Object)), ""))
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
		oneStep + "setup: &a [*a]\n":                   "contains itself",
		oneStep + "setup: [{size: 2.0}]\n":             "line 3: 2.0 would be sent as an integer",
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
