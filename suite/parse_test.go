package suite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
)

func oneCase(keys string) string { return header + "cases:\n- name: a\n  " + keys }

func wanting(want string) string { return oneCase("object: a.yaml\n  want: " + want) }

func asking(keys string) string { return oneCase(keys + "\n  want: {allowed: true}") }

var mistakes = map[string]string{
	"":                                       "s.yaml: expected one document, but found none",
	"- a":                                    "s.yaml:1:1: the suite must be a mapping, not a list",
	header:                                   "s.yaml:1:1: the suite has no cases",
	header + "cases: []":                     "s.yaml:3:1: cases is empty",
	header + "cases:":                        "s.yaml:3:1: cases is empty",
	header + "Cases: []":                     `s.yaml:3:1: unknown key "Cases"; did you mean "cases"?`,
	"apiVersion: admitsim/v2\nkind: Suite":   `s.yaml:1:1: this is no suite that can be read: it has apiVersion "admitsim/v2" and kind "Suite", where a suite has "admitsim/v1" and "Suite"`,
	wanting("{allowed: true}\n---\nmore: 1"): "s.yaml:8:1: expected one document, but a second starts here",
	oneCase("object: a.yaml"):                "s.yaml:4:3: the case has no want",

	asking("objcet: a.yaml"):                         `s.yaml:5:3: unknown key "objcet"; did you mean "object"?`,
	asking("object: {kind: App}"):                    "s.yaml:5:3: object has no apiVersion",
	asking("object: {base: a, colour: red}"):         `s.yaml:5:21: unknown key "colour"; object takes base, only, patch or repeat`,
	asking("object: {bsae: a, patch: {}}"):           `s.yaml:5:12: unknown key "bsae"; did you mean "base"?`,
	asking("object: a\n  user: no"):                  "s.yaml:6:3: user must be text, but YAML reads it as false: put it in quotes",
	asking("object: a\n  operation: craete"):         `s.yaml:6:3: operation is "craete", and must be apply, connect, create, delete, patch or update; did you mean "create"?`,
	asking("object: a\n  force: true"):               "s.yaml:6:3: force does not go with the operation create",
	asking("object: a\n  old: a\n  patch: {}"):       "s.yaml:5:3: object does not go with the operation patch",
	asking("operation: delete"):                      "s.yaml:4:3: the operation is delete, so the case needs old",
	asking("old: a\n  patch: {}\n  patchType: json"): "s.yaml:7:3: a json patch cannot be a mapping",
	asking("operation: connect\n  old: a\n  object: {apiVersion: v1, kind: PodExecOptions, comand: [sh]}"): `s.yaml:7:3: object: strict decoding error: unknown field "comand"`,
	asking("object: a") + "\n- {name: a, object: a, want: {allowed: true}}":                                `s.yaml:7:4: the case on line 4 is also named "a"`,

	wanting("{}"): "s.yaml:6:3: want needs either allowed or denied",
	wanting("{allowed: true, denied: {at: spec}}"):          "s.yaml:6:3: want needs either allowed or denied",
	wanting("{allowed: false}"):                             "s.yaml:6:10: allowed can only be true; say allowed or denied, and leave out what is not wanted",
	wanting("{denied: true}"):                               "s.yaml:6:10: denied needs a reason, or any error would pass: give it at, containing, keyword, by or stage, or put code or message beside it",
	wanting("{denied: {keyword: {enum: [a], pattern: a}}}"): "s.yaml:6:19: a value goes with one keyword, and not with required or rule; this has enum and pattern",
	asking("object: a") + "\nobjects: {a: {kind: App}}":     "s.yaml:7:11: a has no apiVersion",
	asking("object: {base: a, repeat: {at: a}}"):            "s.yaml:5:21: repeat has no times",
	wanting("{denied: {}}"):                                 "s.yaml:6:10: denied is empty",
	wanting("{denied: {containing: ''}}"):                   "s.yaml:6:19: containing is empty",
	wanting("{denied: {at: 'a[0'}}"):                        `s.yaml:6:19: field path "a[0": a "[" is not closed`,
	wanting("{denied: {at: a}, fields: {spec: 1}}"):         "s.yaml:6:27: fields goes only with allowed",
	wanting("{allowed: true, code: 422}"):                   "s.yaml:6:25: the code 422 does not go with this verdict",
	wanting("{allowed: true, warnings: []}"):                "s.yaml:6:25: warnings is empty",
}

func TestMistakes(t *testing.T) {
	for text, message := range mistakes {
		s, err := Parse("s.yaml", []byte(text))
		assert.Nil(t, s)
		assert.EqualError(t, err, message, text)
	}
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func TestFolderOfSuitesAndFixtures(t *testing.T) {
	good := wanting("{allowed: true}")
	dir := folder(t, map[string]string{
		"a.yaml":      good,
		"deep/b.YML":  "\uFEFF" + strings.ReplaceAll(good, "\n", "\r\n"),
		"c.json":      `{"apiVersion":"admitsim/v1","kind":"Suite","cases":[{"name":"a","object":"a","want":{"allowed":true}}]}`,
		"app.yaml":    web,
		"broken.yaml": "kind: {{ .Values.kind }}\n\t",
		"other.yaml":  "apiVersion: tests.example.com/v1\nkind: Suite\nspec:\n  cases: []",
	})
	suites, err := Read(dir, filepath.Join(dir, "a.yaml"))
	require.NoError(t, err)
	var names []string
	for _, s := range suites {
		names = append(names, filepath.Base(s.File))
	}
	assert.Equal(t, []string{"a.yaml", "c.json", "b.YML"}, names)

	_, err = Read(filepath.Join(dir, "app.yaml"))
	assert.ErrorContains(t, err, "this is no suite")
	_, err = Read(dir, filepath.Join(dir, "b*.yaml"))
	assert.ErrorContains(t, err, "found no suite")
	_, err = Read()
	assert.Error(t, err)
}

func TestMisspeltSuiteIsNotTakenForAFixture(t *testing.T) {
	good := wanting("{allowed: true}")
	for name, text := range map[string]string{
		"group.yaml":       strings.Replace(good, "admitsim/", "admitsin/", 1),
		"key.yaml":         strings.Replace(good, "apiVersion", "apiVerison", 1),
		"kind.yaml":        strings.Replace(good, "Suite", "Suit", 1),
		"cases.yaml":       strings.Replace(good, "cases", "tests", 1),
		"headless.yaml":    strings.TrimPrefix(good, header),
		"syntax.yaml":      good + "\n\t- [",
		"empty.suite.yaml": "",
	} {
		suites, err := Read(folder(t, map[string]string{"good.yaml": good, name: text}))
		assert.Len(t, suites, 1)
		assert.ErrorContains(t, err, name)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(readFile(f, everything))
	f.Add([]byte(asking("object: {base: " + web + ", patch: [{op: move, from: /spec/name, path: /a}, {op: test, path: '', value: null}]}")))
	for text := range mistakes {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse("s.yaml", data)
		if err != nil {
			require.Nil(t, s)
			for _, problem := range pipeline.Problems(err) {
				require.Equal(t, "s.yaml", problem.Position.File, problem.Message)
			}
			return
		}
		root, err := readRoot("s.yaml", data)
		require.NoError(t, err)
		require.NotEmpty(t, s.Cases)
		require.Len(t, s.Cases, len(root.at("cases").items()))
		for i, n := range root.at("cases").items() {
			require.NoError(t, s.Cases[i].want.Mistake())
			require.Positive(t, s.Cases[i].Position.Line)
			// Only what is written in place is read, since a path could lead anywhere.
			if object := n.at("object"); object.isInline() || object.at("base").isInline() {
				docs, _ := object.documents()()
				for _, doc := range docs {
					position, _ := doc.Locate(fieldref.Path{}.Child("spec").Child("name"))
					require.Equal(t, "s.yaml", position.File)
				}
			}
		}
	})
}
