package overlay_test

import (
	"net/http"
	"net/http/httptest"
	"os"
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

func TestOutsideFiles(t *testing.T) {
	inRepository(t, repository)
	require.NoError(t, os.WriteFile("prod/kustomization.yaml", []byte("resources: [../base/web.yaml]"), 0o600))
	_, err := kustomize.Build("prod").Documents()
	assert.ErrorContains(t, err, "is not in or below")
	docs, err := kustomize.Build("prod", kustomize.AllowOutsideFiles()).Documents()
	require.NoError(t, err)
	assert.Len(t, docs, 2)
}
