package overlay_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/overlay"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/kustomize"
)

func inRepository(t *testing.T, files string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, txtar.Write(txtar.Parse([]byte(files)), "."))
}

const repository = `
-- base/kustomization.yaml --
resources: [web.yaml]
configMapGenerator:
- {name: settings, literals: [mode=fast]}
-- base/web.yaml --
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: web
        image: web
        workingDir: /srv
-- sidecar/kustomization.yaml --
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      template:
        spec:
          containers:
          - {name: proxy, image: proxy}
-- prod/kustomization.yaml --
namePrefix: prod-
resources: [../base]
components: [../sidecar]
images:
- {name: web, newTag: "2"}
patches:
- path: replicas.yaml
- {path: port.yaml, target: {kind: Service}}
-- prod/replicas.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 5
-- prod/port.yaml --
- op: add
  path: /spec/ports/-
  value:
    port: 443
`

func TestAFieldIsFoundWhereItWasWritten(t *testing.T) {
	inRepository(t, repository)
	docs, err := kustomize.Build("prod").Documents()
	require.NoError(t, err)
	require.Len(t, docs, 3)
	settings, service, web := docs[0], docs[1], docs[2]
	assert.Equal(t, "prod-web", web.Name)
	assert.Equal(t, "base/web.yaml:6:1", web.Position.String())
	assert.Equal(t, "base/kustomization.yaml:3:3", settings.Position.String())

	for field, want := range map[string]string{
		"metadata.name":                               "prod/kustomization.yaml:1:1",
		"spec.replicas":                               "prod/replicas.yaml:5:3",
		"spec.selector":                               "base/web.yaml:9:1",
		"spec.template.spec.containers[0].image":      "sidecar/kustomization.yaml:12",
		"spec.template.spec.containers[1].image":      "prod/kustomization.yaml:5:3",
		"spec.template.spec.containers[1].workingDir": "base/web.yaml:16:9",
	} {
		assert.Equal(t, want, web.Locate(field).String(), field)
	}
	assert.Equal(t, "base/web.yaml:4:17", service.Locate("spec.ports[0].port").String())
	assert.Equal(t, "prod/port.yaml:4:5", service.Locate("spec.ports[1].port").String())
}

func TestFind(t *testing.T) {
	inRepository(t, repository)
	dirs, err := overlay.Find([]string{"prod/", "**", "missing"})
	assert.Equal(t, []string{"prod", "base"}, dirs)
	require.EqualError(t, err, "missing: no folder with a kustomization.yaml is there")

	dirs, err = overlay.Find([]string{"b*", "**"}, "base", "kustomization.yaml")
	assert.Equal(t, []string{"prod"}, dirs)
	require.EqualError(t, err, "b*: each overlay that it matches is left out")
	dirs, err = overlay.Find([]string{"base"}, "base")
	require.NoError(t, err)
	assert.Equal(t, []string{"base"}, dirs, "a folder that is named is wanted")
}

func TestNothingIsFetchedOrRun(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) { t.Errorf("%s was fetched", req.URL) }))
	defer server.Close()
	const others = `
-- plugin.yaml --
{apiVersion: example.com/v1, kind: Stamper, metadata: {name: a}}
-- patcher.yaml --
{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: URL/patch.yaml}
`
	for line, want := range map[string]string{
		"resources: [URL/a.yaml]":                             "is remote",
		"Resources: [URL/a.yaml]":                             "is remote",
		"components: ['file:///repository//a']":               "is remote",
		"bases: ['git@127.0.0.1:team/repository']":            "is remote",
		"crds: [URL/a.json]":                                  "is remote",
		"openapi: {path: URL/a.json}":                         "is remote",
		"patches: [{path: URL/a.yaml}]":                       "is remote",
		"patchesStrategicMerge: [URL/a.yaml]":                 "is remote",
		"configMapGenerator: [{name: a, files: [key=URL/a]}]": "is remote",
		"secretGenerator: [{name: a, envs: [URL/a.env]}]":     "is remote",
		"transformers: [patcher.yaml]":                        "is remote",
		"generators: [plugin.yaml]":                           "the plugin Stamper is not run",
		"helmCharts: [{name: a}]":                             "Helm is not run",
		"resources: [missing.yaml]":                           "missing.yaml: no such file",
		"resources: [.]":                                      "takes in itself",
		"secretGenerator: [{name: a, literals: [only-copy]}]": "***",
		"secretGenerator: [{name: a, literls: [a=b]}]":        "unknown field",
	} {
		t.Run(line, func(t *testing.T) {
			inRepository(t, strings.ReplaceAll("-- kustomization.yaml --\n# a comment\n"+line+others, "URL", server.URL))
			_, err := kustomize.Build(".").Documents()
			problems := pipeline.Problems(err)
			require.Len(t, problems, 1)
			assert.Contains(t, problems[0].Message, want)
			assert.Equal(t, "kustomization.yaml", problems[0].Position.File)
			assert.Equal(t, 2, problems[0].Position.Line)
		})
	}
}

func TestTheFilesOfAGenerator(t *testing.T) {
	inRepository(t, "-- kustomization.yaml --\nsecretGenerator: [{name: a, envs: [a.env]}]")
	for want, content := range map[string]string{"a line is not UTF-8": "password=hunter2\xff", "a.env is too large": strings.Repeat("a=hunter2\n", 400_000)} {
		require.NoError(t, os.WriteFile("a.env", []byte(content), 0o600))
		_, err := kustomize.Build(".").Documents()
		require.ErrorContains(t, err, want)
		assert.NotRegexp(t, "hunter|104 117", err.Error())
	}
}

func TestErrorsQuoteNoValue(t *testing.T) {
	const secret = "-- s.yaml --\n{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {p: hunter2}}\n"
	const takes = "resources: [s.yaml]\n"
	for text, want := range map[string]string{
		takes + "patches: [{patch: 'a: hunter2: b'}]":                                                                                                         "a patch is not valid YAML",
		takes + "patches: [{patch: '- {op: add, path: /a, value: hunter2}'}]":                                                                                 "a JSON patch has no target",
		takes + "patches: [{target: {kind: Secret}, patch: '- {op: replace, path: /a/b, value: hunter2}'}]":                                                   "the replace operation",
		takes + "patches: [{patch: '{apiVersion: v1, kind: Secret, metadata: {name: bd}, data: {p: hunter2}}'}]":                                              "a patch is for the Secret.v1/bd, which",
		takes + "replacements: [{source: {kind: Secret, fieldPath: stringData.p, options: {delimiter: '-', index: 3}}, targets: [{select: {kind: Secret}}]}]": "the index of a replacement",
		"resources: [s.yaml, ./s.yaml]":                                                                                   "two of its resources are the Secret.v1/db",
		"secretGenerator: [{name: db, behavior: merge, literals: [p=hunter2]}]":                                           "to merge or replace the Secret db, which no base has",
		"secretGenerator: [{name: db, files: [p=hunter2]}]":                                                               "file 1 of the generator, ***: no such file",
		"secretGenerator: [{name: db, literals: ['p: hunter2==']}]":                                                       "literal 1, ***, is not KEY=VALUE",
		"secretGenerator: [{name: db, literals: [*hunter2]}]":                                                             "has no anchor",
		"secretGenerator: [{name: db, literals: [{p: hunter2}]}]":                                                         "literals has a value of the wrong type",
		"secretGenerator: [{name: db, hunter2}]":                                                                          "unknown field",
		"generators: ['{apiVersion: builtin, kind: SecretGenerator, metadata: {name: db}, literals: [p=hunter2, oops]}']": "literal 2",
		"resources: ['https://user:hunter2@example.com/a']":                                                               "this is remote",
		"resources: ['https://example.com/a?token=hunter2']":                                                              "this address at example.com is remote",
		"resources: ['example.com/a?token=hunter2']":                                                                      "example.com/a: no such file",
	} {
		t.Run(want, func(t *testing.T) {
			inRepository(t, secret+"-- kustomization.yaml --\n"+text)
			_, err := kustomize.Build(".").Documents()
			require.ErrorContains(t, err, want)
			assert.NotRegexp(t, "hunter|aHVudGVy|0x", err.Error())
		})
	}
}

func TestAnErrorIsPlacedInTheLayerThatFails(t *testing.T) {
	inRepository(t, "-- kustomization.yaml --\nresources: [base]\n-- base/kustomization.yaml --\nconfigMapGenerator: [{name: a, behavior: merge}]")
	_, err := kustomize.Build(".").Documents()
	assert.ErrorContains(t, err, "base/kustomization.yaml:1:1: kustomize cannot build it")
}

func TestTheLinesOfAnEnvFileThatMakeNoKeyAreMasked(t *testing.T) {
	inRepository(t, "-- kustomization.yaml --\nsecretGenerator: [{name: a, envs: [a.env]}]\n-- a.env --\nA=b\n# c\nhunter2\nhunter2==\n-----END hunter2-----")
	docs, err := kustomize.Build(".").Documents()
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"A", "*** (line 3 of a.env)", "*** (line 4 of a.env)", "*** (line 5 of a.env)"},
		slices.Collect(maps.Keys(docs[0].Object().Object["data"].(map[string]any))))
}

func TestTheLimitsHoldForAllThatAKustomizationNames(t *testing.T) {
	laughs := "{a0: &a0 [x]"
	for i := range 40 {
		laughs += fmt.Sprintf(", a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i)
	}
	laughs += "}"
	for _, text := range []string{
		"patches: [{path: a.yaml}]", "patchesStrategicMerge: [a.yaml]", "replacements: [{path: a.yaml}]", "configurations: [a.yaml]", "crds: [a.yaml]",
		"patches: [{patch: '" + laughs + "'}]", "transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: a.yaml}']",
	} {
		inRepository(t, "-- kustomization.yaml --\n"+text+"\n-- a.yaml --\n"+laughs)
		_, err := kustomize.Build(".").Documents()
		assert.ErrorContains(t, err, "aliases expand the file", text)
	}
}

func TestOutsideFiles(t *testing.T) {
	inRepository(t, repository)
	require.NoError(t, os.WriteFile("prod/kustomization.yaml", []byte("resources: [../base/web.yaml]"), 0o600))
	_, err := kustomize.Build("prod").Documents()
	assert.ErrorContains(t, err, "is not in or below")
	docs, err := kustomize.Build("prod", kustomize.AllowOutsideFiles()).Documents()
	require.NoError(t, err)
	assert.Len(t, docs, 2)
}
