package snapshot_test

import (
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func TestVerdictsAreTheClusters(t *testing.T) {
	const dns = "{apiVersion: v1, kind: Service, metadata: {name: dns, namespace: team}}"
	file := newLive(t, "").take(t, dns)
	p := judging(t, file, pipeline.SkipWebhooks("*"))
	service := func(spec string) string {
		return "{apiVersion: v1, kind: Service, metadata: {name: new, namespace: team}, spec: {" + spec + "}}"
	}
	for object, want := range map[string]string{
		smallApp:  "",
		largeApp:  "is more than this team may have",
		hugeApp:   "is more than any App can have",
		pod:       "exceeded quota: full",
		configMap: "", // a quota with no status is not enforced
		strings.ReplaceAll(smallApp, "team", "taem"):                     `namespaces "taem" not found`,
		service("clusterIP: 10.96.0.11, ports: [{port: 80}]"):            "",
		service("ipFamilyPolicy: RequireDualStack, ports: [{port: 80}]"): "",
		service("clusterIP: 10.96.0.10, ports: [{port: 80}]"):            "already allocated",
		service("type: NodePort, ports: [{port: 80, nodePort: 30053}]"):  "already allocated",
	} {
		if err := create(t, p, object).Err(); want == "" {
			assert.NoError(t, err, object)
		} else {
			assert.ErrorContains(t, err, want, object)
		}
	}
	rule := create(t, p, hugeApp).Violations()[0].Rule
	require.Equal(t, "cluster.yaml", rule.File)
	assert.Contains(t, strings.Split(file, "\n")[rule.Line-1], "is more than any App can have")
	assert.True(t, create(t, p, configMap, pipeline.AsUser("tenant")).Allowed())
	assert.False(t, create(t, p, configMap, pipeline.AsUser("viewer")).Allowed())
}

func TestWhatIsGivenBesideASnapshotReplacesItsOwn(t *testing.T) {
	file := newLive(t, "").take(t)
	quota := func(pods string) pipeline.Option {
		return pipeline.Load(pipeline.YAML("{apiVersion: v1, kind: ResourceQuota, metadata: {name: full, namespace: team}, spec: {hard: {pods: " + pods + "}}}"))
	}
	assert.NoError(t, create(t, judging(t, file, quota("4")), pod).Err())
	assert.ErrorContains(t, create(t, judging(t, file, quota("2")), pod).Err(), "used: pods=3", "the usage stays")

	const service = "{apiVersion: v1, kind: Service, metadata: {name: new}, spec: {clusterIP: 10.7.0.7, ports: [{port: 80}]}}"
	assert.NoError(t, create(t, judging(t, file, builtin.Kinds(builtin.ServiceClusterIPRange("10.7.0.0/16"))), service).Err())
}

func TestItsWebhooksAreCalledOnlyByName(t *testing.T) {
	file := newLive(t, "").take(t)
	refuse := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })

	assertMissing(t, judging(t, file, pipeline.WithWebhookMux(refuse)), configMap, pipeline.NeedWebhook, "guard.example.com")
	assert.True(t, create(t, judging(t, file), smallApp).Allowed(), "it does not apply")

	p := judging(t, file, pipeline.SkipWebhooks("guard.example.com"))
	result := create(t, p, configMap)
	assert.True(t, result.Allowed())
	assert.Equal(t, []string{"guard.example.com"}, caveats(result, pipeline.CauseUncalled))
	assert.Contains(t, result.String(), "guard.example.com would run")
	assert.Empty(t, caveats(create(t, p, smallApp), pipeline.CauseUncalled))

	result = create(t, judging(t, file, pipeline.WithWebhook("guard.example.com", refuse)), configMap)
	assert.ErrorContains(t, result.Err(), "failed calling webhook")
	assert.Empty(t, caveats(result, pipeline.CauseUncalled))

	result = create(t, p, "{apiVersion: example.com/v2, kind: Cache, metadata: {name: a}, bytes: 1}")
	assert.NoError(t, result.Err())
	assert.Equal(t, []string{"caches.example.com"}, caveats(result, pipeline.CauseUncalled))
	assert.False(t, create(t, p, "{apiVersion: example.com/v2, kind: Cache, metadata: {name: a}, bytes: 0}").Allowed())
	assert.Empty(t, caveats(create(t, p, "{apiVersion: example.com/v1, kind: Cache, metadata: {name: a}}"), pipeline.CauseUncalled))
}

func assertMissing(t *testing.T, p *pipeline.Pipeline, object string, need pipeline.Need, name string) {
	t.Helper()
	_, err := p.Admit(t.Context(), pipeline.Create(pipeline.YAML(object)))
	missing, ok := errors.AsType[*pipeline.MissingError](err)
	require.True(t, ok, "%v", err)
	assert.Equal(t, need, missing.Need)
	assert.Equal(t, name, missing.Name)
}

func TestWhatWasNotReadLeavesNoVerdict(t *testing.T) {
	admin := judging(t, newLive(t, "").take(t, secret))
	assertMissing(t, admin, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: team}}", pipeline.NeedSnapshot, "secrets")
	assert.True(t, create(t, admin, secret).Allowed(), "a Secret counts as new")

	viewer := judging(t, newLive(t, "viewer").take(t))
	assertMissing(t, viewer, configMap, pipeline.NeedSnapshot, "mutatingadmissionpolicies.admissionregistration.k8s.io")
	unknownField := strings.Replace(smallApp, "replicas", "replcas", 1)
	assert.False(t, create(t, viewer, unknownField, pipeline.FieldValidation("Strict")).Allowed(), "it is refused before admission")
}

func TestAVerdictSaysWhatWasNotRead(t *testing.T) {
	const crds, account = "customresourcedefinitions.apiextensions.k8s.io", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: team}}"
	unread := func(p *pipeline.Pipeline, object string, opts ...pipeline.RequestOption) []string {
		return caveats(create(t, p, object, opts...), pipeline.CauseUnread)
	}
	admin := judging(t, newLive(t, "").take(t, secret), pipeline.SkipUnread())
	assert.Equal(t, []string{"/metrics"}, unread(admin, smallApp))
	assert.Contains(t, unread(admin, account), "secrets", "a policy's parameter")
	assert.Contains(t, unread(admin, secret), "secrets", "its own counterpart")

	viewer := judging(t, newLive(t, "viewer").take(t), pipeline.SkipUnread())
	assert.Subset(t, unread(viewer, smallApp), []string{crds, "validatingadmissionpolicies.admissionregistration.k8s.io"})
	assert.NotContains(t, unread(viewer, smallApp), "priorityclasses.scheduling.k8s.io")
	assert.Contains(t, unread(viewer, pod), "priorityclasses.scheduling.k8s.io")
	assert.NotContains(t, unread(viewer, pod), "resourcequotas")
	assert.NotContains(t, unread(viewer, pod), "rolebindings.rbac.authorization.k8s.io")
	assert.Contains(t, unread(viewer, pod, pipeline.AsUser("tenant")), "rolebindings.rbac.authorization.k8s.io")

	tenant := judging(t, newLive(t, "tenant").take(t, pod), pipeline.SkipUnread())
	assert.ErrorContains(t, create(t, tenant, pod).Err(), "exceeded quota")
	assert.NotContains(t, unread(tenant, pod), "namespaces")
	elsewhere := strings.ReplaceAll(pod, "team", "other")
	assert.NoError(t, create(t, tenant, elsewhere).Err(), "a namespace that could not be looked for is assumed")
	assert.Subset(t, unread(tenant, elsewhere), []string{"namespaces", "resourcequotas"})
}

func TestAViewerGetsTheSchemasFromOpenAPI(t *testing.T) {
	p := judging(t, newLive(t, "viewer").take(t), pipeline.SkipUnread())
	assert.ErrorContains(t, create(t, p, hugeApp).Err(), "is more than any App can have")
	result := create(t, p, strings.Replace(smallApp, "replicas: 2", "template: {apiVersion: v1, kind: Pod, metadata: {name: a}}", 1))
	require.NoError(t, result.Err())
	assert.Equal(t, "web", result.Object().Object["spec"].(map[string]any)["tier"])
}

func TestAnAggregatedKindIsNotJudged(t *testing.T) {
	l := newLive(t, "")
	l.answers["/apis"] = answer(http.StatusOK, `{"kind": "APIGroupList", "groups": [
	  {"name": "metrics.k8s.io", "versions": [{"groupVersion": "metrics.k8s.io/v1beta1", "version": "v1beta1"}]},
	  {"name": "down.example.com", "versions": [{"groupVersion": "down.example.com/v1", "version": "v1"}]}]}`)
	l.answers["/api"] = answer(http.StatusOK, `{"kind": "APIVersions", "versions": ["v1"]}`)
	l.answers["/apis/metrics.k8s.io/v1beta1"] = answer(http.StatusOK,
		`{"kind": "APIResourceList", "groupVersion": "metrics.k8s.io/v1beta1", "resources": [{"name": "pods", "kind": "PodMetrics", "verbs": ["get"]}]}`)
	l.answers["/apis/down.example.com/v1"] = answer(http.StatusServiceUnavailable, "")
	assert.Contains(t, l.take(t), "aggregated:\n- down.example.com/v1\n- metrics.k8s.io/v1beta1\n")

	file := strings.Replace(newLive(t, "").take(t), "\nrelease:", "\naggregated: [metrics.k8s.io/v1beta1]\nrelease:", 1)
	_, err := judging(t, file).Admit(t.Context(), pipeline.Create(pipeline.YAML("{apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: a}}")))
	assert.ErrorIs(t, err, pipeline.ErrAggregated)
	assert.ErrorIs(t, err, pipeline.ErrUnsupported)
}

func TestACRDIsDecodedOnlyWhenItIsUsed(t *testing.T) {
	file := newLive(t, "").take(t)
	p := judging(t, strings.Replace(file, "Nobody uses this.", "[", 1))
	assert.True(t, create(t, p, smallApp).Allowed())
	assert.True(t, create(t, p, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a.example.org},
	  spec: {group: example.org, scope: Cluster, names: {plural: a, kind: B}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`).Allowed())
	_, err := p.Admit(t.Context(), pipeline.Create(pipeline.YAML("{apiVersion: example.com/v1, kind: Cach, metadata: {name: a}}")))
	assert.ErrorContains(t, err, "did you mean example.com/v1 Cache?")
	_, err = p.PolicyWarnings(t.Context())
	assert.NoError(t, err)

	_, err = p.Admit(t.Context(), pipeline.Create(pipeline.YAML("{apiVersion: example.com/v1, kind: Cache, metadata: {name: a}}")))
	require.Error(t, err)
	assert.Regexp(t, `^cluster.yaml:\d+`, err.Error())
	assert.NotErrorIs(t, err, pipeline.ErrUnknownKind)
}

func TestABrokenObjectIsNoVerdict(t *testing.T) {
	p := judging(t, strings.Replace(newLive(t, "").take(t), "\nroleRef:\n", "\nroleRef: 7\nunknown:\n", 1))
	_, err := p.Admit(t.Context(), pipeline.Create(pipeline.YAML(pod), pipeline.AsUser("tenant")))
	require.Error(t, err)
	assert.Regexp(t, `cluster.yaml:\d+.*ClusterRoleBinding`, err.Error())
}

func TestFilesThatAreRefused(t *testing.T) {
	file := newLive(t, "").take(t)
	for broken, want := range map[string]string{
		"":  "it is empty",
		pod: "it is no snapshot",
		strings.Replace(file, "formatVersion: 1", "formatVersion: 2\nmore: []", 1): "newer format",
		strings.Replace(file, "admitsim/v1", "admitsim/v2", 1):                     "newer format",
		strings.Replace(file, "\nrelease:", "\nrelaese:", 1):                       `unknown field "relaese"`,
		strings.Replace(file, `release: "1.37"`, `release: "1.31"`, 1):             "--kubernetes 1.34",
		strings.Replace(file, `release: "1.37"`, `release: "1.40"`, 1):             "--kubernetes 1.37",
		file + "---\n" + file: "not among the kinds",
	} {
		_, err := pipeline.New(from(broken))
		assert.ErrorContains(t, err, want)
	}
	for end := 60; end < len(file)-1; end += max(1, (len(file)-end)/8) {
		_, err := pipeline.New(from(file[:end]))
		assert.ErrorContains(t, err, "cut off", "after %d bytes", end)
	}
}

// The file is kept as the first release with snapshots wrote it, less most of the server's own objects.
func TestFormatVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/format-1.yaml")
	require.NoError(t, err)
	for _, kinds := range []pipeline.Option{builtin.Kinds(), {}} {
		p, err := pipeline.New(kinds, from(string(data)))
		require.NoError(t, err)
		assert.ErrorContains(t, create(t, p, largeApp).Err(), "is more than this team may have")
	}
}
