package check_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
)

// This file has what a recorded scenario cannot show: an order, a chart's folders, and kinds that belong to the whole cluster.

func cacheDefinition(t *testing.T) string {
	t.Helper()
	crd, err := os.ReadFile("testdata/crds/cache.yaml")
	require.NoError(t, err)
	return string(crd)
}

func rendered(template string, docs ...string) string {
	return "# Source: shop/" + template + "\n" + strings.Join(docs, "\n---\n")
}

func TestArgoCDsOrder(t *testing.T) {
	with := func(name, annotations string) string {
		return object("ConfigMap", "name: "+name+", annotations: {"+strings.ReplaceAll(annotations, "~", "argocd.argoproj.io/")+"}", "")
	}
	old := manifests(with("early", `~sync-wave: "-1"`), with("late", `~sync-wave: "2"`), with("last", "~sync-options: PruneLast=true"), with("hook", "~hook: Sync"))
	inputs := manifests(
		with("after", "helm.sh/hook: post-install"), with("failure", "~hook: SyncFail"), hostPod, configMap, with("second", `~sync-wave: "1"`),
		object("Job", "generateName: migrate-, namespace: shop, annotations: {argocd.argoproj.io/hook: PreSync}",
			"apiVersion: batch/v1, spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: job}]}}}"),
		object("Namespace", "name: shop", ""), cacheDefinition(t),
		strings.Replace(cache("{}"), "name: pages", `name: pages, annotations: {argocd.argoproj.io/sync-wave: "-2"}`, 1),
	)
	assert.Equal(t, []string{
		"admitted Namespace shop", "admitted Job shop/migrate-*",
		"admitted CustomResourceDefinition caches.example.com", "admitted Cache default/pages", "admitted delete of ConfigMap default/late",
		"admitted ConfigMap default/settings", "admitted Pod default/web", "admitted ConfigMap default/second",
		"admitted delete of ConfigMap default/early", "admitted delete of ConfigMap default/last", "admitted ConfigMap default/after", "skipped ConfigMap failure",
	}, story(run(t, inputs, check.Via(check.ArgoCD), check.Old(old))))
}

func TestArgoCDPrunesOnlyWhatItTracks(t *testing.T) {
	secret := func(name, id string) string {
		return object("Secret", fmt.Sprintf(`name: %s, namespace: default, uid: %[1]s, resourceVersion: "1", annotations: {argocd.argoproj.io/tracking-id: %q}`, name, id), "")
	}
	old := manifests(secret("ours", "web:/Secret:default/ours"), secret("theirs", "shop:/Secret:default/theirs"), secret("copy", "web:/Secret:default/ours"), cacheDefinition(t))
	assert.Equal(t, []string{"admitted delete of Secret default/ours", "admitted ConfigMap default/settings"},
		story(run(t, manifests(configMap), check.Via(check.ArgoCD), check.ReleaseName("web"), check.Old(old))))
}

func TestHelmDeletesWhatMovesToCRDs(t *testing.T) {
	settings := rendered("templates/settings.yaml", configMap)
	before, after := manifests(rendered("templates/crd.yaml", cacheDefinition(t)), settings), manifests(rendered("crds/crd.yaml", cacheDefinition(t)), settings)
	for _, old := range []pipeline.Source{before, exportOf(t, check.Helm, before)} {
		report := run(t, after, check.Via(check.Helm), check.Old(old))
		require.Equal(t, []string{
			"skipped CustomResourceDefinition caches.example.com", "admitted update of ConfigMap default/settings", "admitted delete of CustomResourceDefinition caches.example.com",
		}, story(report))
		assert.Contains(t, report.Results[2].String(), "also deletes every Cache")
	}
}

func TestAllOfCRDsIsNoPartOfTheRelease(t *testing.T) {
	chart := manifests(rendered("crds/bundle.yaml", cacheDefinition(t), object("Secret", "name: bundled", "")), rendered("templates/settings.yaml", configMap))
	assert.Equal(t, "skipped skipped admitted", verdicts(run(t, chart, check.Via(check.Helm), check.Old(exportOf(t, check.Helm, chart)))))
}

func TestADeletedNamespaceTakesItsContents(t *testing.T) {
	inside := object("ConfigMap", "name: a, namespace: shop", "")
	report := run(t, manifests(inside), check.Via(check.Flux), check.Old(manifests(inside, object("Namespace", "name: shop", ""))))
	assert.Contains(t, report.Results[1].String(), "also deletes everything in it, such as the ConfigMap a")
}

func TestHelmCannotUpgradeFromARemovedKind(t *testing.T) {
	removed, unknown := object("PodSecurityPolicy", "name: a", "apiVersion: policy/v1beta1"), cache("{}")
	for _, client := range []check.Client{check.Helm, check.Helm3} {
		assert.ErrorContains(t, run(t, manifests(configMap), check.Via(client), check.Old(manifests(configMap, removed))).Err(), "no longer served")
		assert.NoError(t, run(t, manifests(configMap), check.Via(client), check.Old(manifests(configMap, unknown))).Err())
	}
	assert.Contains(t, run(t, manifests(rendered("templates/psp.yaml", removed))).Results[0].Advice, "--api-versions")
	assert.Empty(t, run(t, manifests(removed)).Results[0].Advice)
}

func TestAReleaseMustFitItsSecret(t *testing.T) {
	noise := func(objects, bytes int) pipeline.Source {
		var docs []string
		random, data := rand.NewChaCha8([32]byte{}), make([]byte, bytes)
		for i := range objects {
			_, _ = random.Read(data)
			docs = append(docs, object("ConfigMap", fmt.Sprint("name: part", i), "binaryData: {a: "+base64.StdEncoding.EncodeToString(data)+"}"))
		}
		return manifests(docs...)
	}
	assert.Equal(t, "admitted admitted", verdicts(run(t, noise(2, 150_000), check.Via(check.Helm3))))
	assert.Equal(t, "unjudged admitted admitted", verdicts(run(t, noise(2, 250_000), check.Via(check.Helm3))))
	assert.Equal(t, "denied admitted admitted", verdicts(run(t, noise(2, 450_000), check.Via(check.Helm3))))
}

func TestAChartsWebhookCannotAnswerAtOnce(t *testing.T) {
	service := object("Service", "name: guard, namespace: system", "spec: {ports: [{port: 443}]}")
	webhook := strings.NewReplacer(`apiGroups: [""]`, "apiGroups: [example.com]", "configmaps", "caches").Replace(guard)
	judge := func(client check.Client, webhook string, opts ...check.Option) error {
		return run(t, manifests(service, webhook, cache("{}")), append(opts, check.Via(client), check.Load(cacheCRD))...).Err()
	}
	assert.ErrorContains(t, judge(check.Helm, webhook), "no Pod can answer yet")
	assert.NoError(t, judge(check.Helm3, webhook), "it sorts Cache before the webhook")
	assert.NoError(t, judge(check.Helm, webhook+"\n    failurePolicy: Ignore"))
	assert.NoError(t, judge(check.Helm, webhook, check.Old(manifests(service))))
	assert.NoError(t, judge(check.Helm, webhook, check.Server(pipeline.SkipWebhooks("guard.example.com"))))
}

func TestFluxTriesBeforeItTakesOver(t *testing.T) {
	before := manifests(workload("Deployment", "", "image: web, env: [{name: A, value: a}]"))
	after := manifests(workload("Deployment", "", "image: web, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"))
	assert.ErrorContains(t, run(t, after, check.Via(check.Flux), check.Old(exportOf(t, check.Kubectl, before))).Err(), "valueFrom")
	assert.NoError(t, run(t, after, check.Via(check.Flux), check.Old(before)).Err())
}

func TestFluxSubstitutes(t *testing.T) {
	judge := func(value string) *check.Report {
		return run(t, manifests(object("ConfigMap", "name: a", "data: {a: '"+value+"'}")), check.Via(check.Flux), check.Var("REGION", "eu"), check.WithSaved())
	}
	assert.Equal(t, map[string]any{"a": `\\d+ \/ eu ${LEFT} b`}, judge(`\\d+ \/ ${REGION} $${LEFT} ${ZONE:=b}`).Results[0].Saved.Object["data"])
	assert.ErrorContains(t, judge("${ZONE}").Err(), "${ZONE} is not set")
}

func TestAJobsPodHasItsControllersLabels(t *testing.T) {
	const spec = "spec: {completionMode: Indexed, completions: 2, template: {spec: {restartPolicy: Never, containers: [{name: job, image: job}]}}}"
	rule := check.Load(policy("pods", "CREATE", `['job-name', 'batch.kubernetes.io/job-name', 'controller-uid', 'batch.kubernetes.io/controller-uid', `+
		`'batch.kubernetes.io/job-completion-index'].all(l, l in object.metadata.labels) && object.spec.containers[0].env[0].name == 'JOB_COMPLETION_INDEX' && `+
		`object.spec.hostname == object.metadata.labels['job-name'] + '-0'`))
	inputs := manifests(
		object("Job", "name: once", "apiVersion: batch/v1, "+spec),
		object("CronJob", "name: daily", "apiVersion: batch/v1, spec: {schedule: '@daily', jobTemplate: {"+spec+"}}"), job("name: plain", "job"))
	assert.Equal(t, "admitted admitted denied", verdicts(run(t, inputs, check.Pods(), rule)))
}
