package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

func TestTheLastManifestsLeaveLiveObjectsAsTheyAre(t *testing.T) {
	last := manifests(workload("Deployment", "replicas: 2", "image: a"), configMap)
	next := manifests(workload("Deployment", "replicas: 2", "image: b"))
	p, err := pipeline.New(builtin.RBAC(), pipeline.Load(exportOf(t, check.Helm, last)))
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	defer func() { assert.NoError(t, cluster.Close()) }()
	scaled, err := cluster.Admit(t.Context(), pipeline.Patch(pipeline.StoredAs("apps/v1", "Deployment", "default", "web"),
		"application/merge-patch+json", `{"spec":{"replicas":5}}`, pipeline.FieldManager("autoscaler")))
	require.NoError(t, err)
	file, err := snapshot.Take(t.Context(), cluster.RESTConfig(), snapshot.Options{For: []pipeline.Source{next}})
	require.NoError(t, err)

	for _, live := range []check.Option{check.Server(pipeline.Snapshot(pipeline.Bytes("cluster.yaml", file))), check.Load(pipeline.Objects(scaled.Object()))} {
		report := run(t, next, check.Via(check.Helm), check.Old(last), live)
		assert.Equal(t, "denied admitted", verdicts(report))
		assert.Contains(t, report.Results[0].String(), `conflict with "autoscaler"`)
		assert.Equal(t, check.Delete, report.Results[1].Operation)
	}
}

func TestTheInputsTellWhichReleaseItIs(t *testing.T) {
	big := manifests(object("ConfigMap", "name: a", ""), object("ConfigMap", "name: b", ""))
	for _, via := range []check.Client{check.Helm, check.Flux} {
		namespace := check.Old(exportOf(t, via, big, check.ReleaseName("big")), exportOf(t, via, manifests(configMap), check.ReleaseName("small")))
		assert.Equal(t, []string{"admitted update of ConfigMap default/settings"}, story(run(t, manifests(configMap), check.Via(via), namespace)), via)
	}
}

func TestVariablesAreNotSubstitutedInWhatIsLoaded(t *testing.T) {
	rule := check.Load(policy("configmaps", "CREATE", "!object.data.text.contains('${TODO}')"))
	input := manifests(object("ConfigMap", "name: a", `data: {text: "${A}"}`))
	assert.Equal(t, "admitted", verdicts(run(t, input, check.Via(check.Flux), check.Var("A", "b"), rule)))
	assert.Equal(t, "denied", verdicts(run(t, input, check.Via(check.Flux), check.Var("A", "${TODO}"), rule)))
}

func TestAVerdictThatNeedsAnEncryptedValueIsSkipped(t *testing.T) {
	const encrypted = `data: {key: "ENC[AES256_GCM,data:a]"}, sops: {version: "3"}`
	deployed := exportOf(t, check.Flux, manifests(object("Secret", "name: a", "immutable: true, data: {key: YQ==}")))
	docs, err := deployed.Documents()
	require.NoError(t, err)
	export := docs[0].Object()
	export.Object["data"] = map[string]any{"key": "YQ=="} // it was masked
	frozen := object("Secret", "name: a", "immutable: true, "+encrypted)
	assert.Equal(t, "skipped", verdicts(run(t, manifests(frozen), check.Via(check.Flux), check.Old(pipeline.Objects(export)))))
	assert.Equal(t, "denied", verdicts(run(t, manifests(strings.Replace(frozen, "key:", "not/a/key:", 1)), check.Via(check.Flux))))

	settings := manifests(object("ConfigMap", "name: a", strings.Replace(encrypted, "data: {", "data: {plain: a, ", 1)))
	for expression, want := range map[string]string{"object.data.key != ''": "skipped", "object.data.plain == 'b'": "denied"} {
		assert.Equal(t, want, verdicts(run(t, settings, check.Via(check.Flux), check.Load(policy("configmaps", "CREATE", expression)))), expression)
	}
}
