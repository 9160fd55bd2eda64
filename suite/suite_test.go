package suite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
)

const (
	everything = "testdata/everything.yaml"
	header     = "apiVersion: admitsim/v1\nkind: Suite\n"
	// The first case that follows is on line 5.
	withCRD = header + "load: fixtures/crd.yaml\ncases:\n"
	web     = "{apiVersion: example.com/v1, kind: App, metadata: {name: web}, spec: {name: web}}"
)

func TestMain(m *testing.M) {
	quiet.Silence()
	m.Run()
}

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return data
}

func runOne(t *testing.T, text string, opts Options) Outcome {
	t.Helper()
	s, err := Parse("testdata/s.yaml", []byte(withCRD+text))
	require.NoError(t, err)
	outcomes, err := s.Run(t.Context(), opts)
	require.NoError(t, err)
	require.Len(t, outcomes, 1)
	return outcomes[0]
}

func TestEveryKey(t *testing.T) {
	suites, err := Read(everything)
	require.NoError(t, err)
	outcomes, err := suites[0].Run(t.Context(), Options{})
	require.NoError(t, err)
	assert.Len(t, outcomes, 20)
	for _, o := range outcomes {
		assert.True(t, o.Passed(), "%s: %s%v", o.Name, o.Failure, o.Err)
	}
}

func TestEveryExpectationCanFail(t *testing.T) {
	const allowed, denied = "{spec: {teir: gold}}", "{spec: {name: Web}}"
	for patch, wants := range map[string][]string{
		allowed: {
			"code: 200", "fields: {spec.replicas: 4}", "present: spec.image", "absent: spec.name", "gone: true", "golden: missing.yaml",
			"warnings: deprecated", "noWarnings: true", "didNotRun: apps.example.com",
		},
		denied: {
			"denied: {at: spec}", "denied: {containing: [match, other]}", "denied: {by: other}", "denied: {stage: cel}",
			"denied: {keyword: maxLength}", "denied: {keyword: {pattern: '^[a-z]*$'}}", "denied: {keyword: rule}",
			"denied: [{at: spec.name}, {at: spec.name}]", "denied: true, message: other", "denied: true, code: 403",
			"denied: {at: spec.name}, pruned: spec.teir", "denied: {at: spec.name}, ran: no-interns", "allowed: true",
		},
	} {
		for _, want := range wants {
			if patch == allowed {
				want = "allowed: true, pruned: spec.teir, " + want
			}
			o := runOne(t, "- {name: a, load: fixtures/admission.yaml, skipWebhooks: check.example.com, object: {base: "+web+", patch: "+patch+"}, want: {"+want+"}}", Options{})
			assert.NoError(t, o.Err, want)
			assert.NotEmpty(t, o.Failure, want)
			assert.False(t, o.Passed(), want)
		}
	}
}

func TestObjectsKeepTheirLines(t *testing.T) {
	inline := runOne(t, `- name: inline
  object:
    apiVersion: example.com/v1
    kind: App
    metadata: {name: web}
    spec:
      name: Web
  want: {allowed: true}`, Options{})
	assert.Equal(t, 5, inline.Position.Line)
	assert.Contains(t, inline.Failure, "testdata/s.yaml:11:7\n      11 |       name: Web\n")

	patched := runOne(t, `- name: patched
  object:
    base: fixtures/apps.yaml
    only: {name: shop}
    patch:
      spec:
        replicas: 0
  want: {allowed: true}`, Options{})
	assert.Contains(t, patched.Failure, "testdata/fixtures/apps.yaml:14:3\n      14 |   name: Shop\n")
	assert.Contains(t, patched.Failure, "testdata/s.yaml:11:9\n      11 |         replicas: 0\n")

	replaced := runOne(t, `- name: replaced
  object:
    base: fixtures/apps.yaml
    only: {name: web}
    patch: [{op: replace, path: /spec/name, value: Web}]
  want: {allowed: true}`, Options{})
	assert.Equal(t, "testdata/s.yaml:9:5", replaced.Result.Violations()[0].Value.String(), "the base's line has another value")
}

func TestWhatCannotBeJudged(t *testing.T) {
	doubling := strings.Repeat("{op: copy, from: /spec, path: /spec/a}, {op: copy, from: /spec, path: /spec/b}, ", 10)
	copies := strings.Repeat(", {op: copy, from: /spec/a/0, path: /spec/a/-}", 8)
	for object, message := range map[string]string{
		"missing.yaml":       "testdata/s.yaml:6:3: testdata/missing.yaml: no such file",
		"fixtures/apps.yaml": "holds 2 objects",
		"{base: fixtures/apps.yaml, patch: {a: b}}":                                                                           "a patch needs one object, and the base holds 2",
		"{base: fixtures/apps.yaml, only: {name: api}}":                                                                       "no object of the base has this kind and name",
		"{base: fixtures/apps.yaml, only: {kind: [App, Ap]}}":                                                                 "no Ap of the base is chosen",
		"{base: " + web + ", patch: [{op: remove, path: /spec/nope}]}":                                                        "nonexistent key",
		"{base: " + web + ", patch: [{op: add, path: /spec/image}]}":                                                          "add needs a value",
		"{base: " + web + ", patch: {kind: null}}":                                                                            "after the patch, the object has no kind",
		"{apiVersion: example.com/v1, kind: Cache}":                                                                           "Cache",
		"{base: " + web + ", patch: [{op: add, path: /spec/a, value: " + strings.Repeat("a", 1<<20) + "}, " + doubling + "]}": "exceeding the limit 3145728",
		"{base: " + web + ", patch: [{op: add, path: /spec/a, value: [" + strings.Repeat("a", 1<<20) + "]}" + copies + "]}":   "larger than 8 MiB",
	} {
		o := runOne(t, "- name: a\n  object: "+object+"\n  want: {denied: {containing: e}, allowOthers: true}", Options{})
		assert.ErrorContains(t, o.Err, message)
		assert.False(t, o.Passed())
	}
	o := runOne(t, "- {name: a, object: "+web+", want: {allowed: true, didNotRun: nobody}}", Options{})
	assert.ErrorContains(t, o.Err, `mistake in the case: DidNotRun: nothing named "nobody"`)
}

func TestCallersOptions(t *testing.T) {
	file := filepath.Join(t.TempDir(), "web.yaml")
	text := "- {name: a, object: " + web + ", want: {allowed: true, golden: '" + file + "'}}"
	assert.Contains(t, runOne(t, text, Options{}).Failure, "no such file")
	assert.True(t, runOne(t, text, Options{UpdateGolden: true}).Passed())
	assert.True(t, runOne(t, text, Options{}).Passed())

	unserved := pipeline.Load(pipeline.Files("testdata/fixtures/admission.yaml"))
	assert.ErrorContains(t, runOne(t, text, Options{Pipeline: []pipeline.Option{unserved}}).Err, "check.example.com")
}

func TestWhatCannotBeLoaded(t *testing.T) {
	s, err := Parse("s.yaml", []byte(header+"load: missing\ncases: [{name: a, object: a, want: {allowed: true}}]"))
	require.NoError(t, err)
	_, err = s.Run(t.Context(), Options{})
	assert.ErrorContains(t, err, "s.yaml:3:1: missing: no such file")
}
