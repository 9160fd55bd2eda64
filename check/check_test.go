package check_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/pipeline"
)

func TestVerdicts(t *testing.T) {
	const (
		badCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: caches.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Cache, plural: caches}, versions: []}}`
		robot = `{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}`
	)
	robotPod := strings.Replace(hostPod, "hostNetwork: true", "serviceAccountName: robot", 1)
	misspeltSpace := strings.Replace(safeSpace, "name: default", "name: default, lables: {}", 1)
	accounts := check.Server(builtin.Kinds(builtin.EnablePlugins("ServiceAccount")))
	for name, c := range map[string]struct {
		inputs pipeline.Source
		option check.Option
		want   string
	}{
		"names may repeat":                     {inputs: manifests(configMap, configMap), want: "admitted admitted"},
		"an unknown kind":                      {inputs: manifests(cache("{}")), want: "unjudged"},
		"an unknown kind that is skipped":      {manifests(cache("{}")), check.SkipUnknownKinds(), "skipped"},
		"a CRD after its object":               {inputs: pipeline.Concat(manifests(cache("{size: 11}")), cacheCRD), want: "denied admitted"},
		"an object of a denied CRD":            {inputs: manifests(badCRD, cache("{}")), want: "denied skipped"},
		"a denied CRD leaves the loaded one":   {manifests(badCRD, cache("{}")), check.Load(cacheCRD), "denied admitted"},
		"an input replaces what is loaded":     {manifests(safeSpace, hostPod), check.Load(manifests(openSpace)), "admitted denied"},
		"configuration that conflicts":         {inputs: manifests(openSpace, safeSpace, hostPod), want: "admitted unjudged admitted"},
		"configuration with a typo":            {inputs: manifests(misspeltSpace, hostPod), want: "denied admitted"},
		"configuration as the server saves it": {manifests(misspeltSpace, hostPod), check.FieldValidation("Warn"), "admitted denied"},
		"an account that is missing":           {manifests(robotPod), accounts, "denied"},
		"an account among the inputs":          {manifests(robotPod, robot), accounts, "admitted admitted"},
		"a user with no role":                  {manifests(configMap), check.AsUser("alice"), "denied"},
		"a loaded webhook that nobody serves":  {manifests(configMap), check.Load(manifests(guard)), "unjudged"},
		"a webhook among the inputs":           {inputs: manifests(guard, configMap), want: "admitted admitted"},
		"the same with a server that fails": {
			manifests(guard, configMap), check.Server(pipeline.WithWebhook("guard.example.com", http.NotFoundHandler())), "admitted denied",
		},
		"a webhook of a denied configuration": {
			manifests(strings.Replace(guard, "None", "Many", 1), configMap), check.Server(pipeline.SkipWebhooks("guard.example.com")), "denied admitted",
		},
		"Go objects, which have no lines": {inputs: pipeline.Objects(
			&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "Upper"}}, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "lower"}},
		), want: "denied admitted"},
	} {
		t.Run(name, func(t *testing.T) {
			report := run(t, c.inputs, c.option)
			assert.Equal(t, c.want, verdicts(report), report.Results)
			assert.Equal(t, strings.Contains(c.want, "denied") || strings.Contains(c.want, "unjudged"), report.Err() != nil)
		})
	}
}

func TestADenialIsData(t *testing.T) {
	result := run(t, manifests(cache("\n  size: 11")), check.Load(cacheCRD), check.Namespace("shop")).Results[0]
	assert.Equal(t, "shop", result.Namespace)
	assert.Equal(t, http.StatusUnprocessableEntity, result.Code)
	require.Len(t, result.Violations, 1)
	assert.Equal(t, pipeline.StageOpenAPI, result.Violations[0].Stage)
	assert.Equal(t, "<yaml>:5:3", result.Violations[0].Value.String())
	assert.Equal(t, "testdata/crds/cache.yaml:23:19", result.Findings[0].Rule.String())
}

func TestAKindWithoutNamespacesGetsNone(t *testing.T) {
	node := manifests(`{apiVersion: v1, kind: Node, metadata: {name: a}}`)
	assert.Equal(t, "Node a", run(t, node, check.Namespace("shop")).Results[0].Subject())
}

func TestAnUpdatePointsIntoTheManifest(t *testing.T) {
	export := strings.Replace(cache("{size: 5}"), "name: pages", "name: pages, namespace: default, uid: a1, resourceVersion: '1'", 1)
	for _, old := range []string{cache("{size: 5}"), export} {
		result := run(t, manifests(cache("\n  size: 4")), check.Load(cacheCRD), check.Old(manifests(old))).Results[0]
		assert.Equal(t, check.Update, result.Operation)
		require.Len(t, result.Violations, 1)
		assert.Contains(t, result.Violations[0].Message, "cannot shrink")
		assert.Equal(t, "<yaml>:5:3", result.Violations[0].Value.String())
	}
}

func TestAnUnreadableInputFailsTheReport(t *testing.T) {
	report := run(t, pipeline.Concat(pipeline.Files("missing.yaml"), pipeline.Bytes("<stdin>", []byte(configMap))))
	assert.Equal(t, "admitted", verdicts(report))
	assert.Equal(t, "<stdin>", report.Results[0].Position.File)
	assert.ErrorContains(t, report.Err(), "missing.yaml")
	assert.ErrorContains(t, run(t, manifests("")).Err(), "holds no object")
}

func TestWhatStopsTheRun(t *testing.T) {
	for want, option := range map[string]check.Option{
		"missing.yaml":             check.Load(pipeline.Files("missing.yaml")),
		"gone.yaml":                check.Old(pipeline.Files("gone.yaml")),
		"conflicts with":           check.Load(manifests(openSpace, safeSpace)),
		`check.Namespace "Upper"`:  check.Namespace("Upper"),
		"no admission plugin":      check.Server(builtin.Kinds(builtin.EnablePlugins("Nothing"))),
		"in no loaded webhook con": check.Server(pipeline.SkipWebhooks("guard.example.com")),
	} {
		_, err := check.Run(t.Context(), manifests(configMap), option)
		assert.ErrorContains(t, err, want)
	}
}

func TestMessagesNameTheOptionsOfTheCaller(t *testing.T) {
	require.ErrorContains(t, run(t, manifests(cache("{}"))).Err(), "give its CRD to check.Load")
	named := check.Option(deploy.Naming(map[string]string{"check.Load": "--with"}))
	assert.ErrorContains(t, run(t, manifests(cache("{}")), named).Err(), "give its CRD to --with, or use check.SkipUnknownKinds")
}

func TestSecretsAreMasked(t *testing.T) {
	secret := `{apiVersion: v1, kind: Secret, metadata: {name: login, annotations: {copy: hunter2}}, stringData: {password: hunter2}}`
	result := run(t, manifests(secret), check.WithSaved(), check.WithTrace()).Results[0]
	assert.Equal(t, map[string]any{"password": "***"}, result.Saved.Object["data"])
	assert.NotEmpty(t, result.Trace)
	assert.NotRegexp(t, "hunter2|aHVudGVyMg", fmt.Sprint(result.Saved, result.Trace, result.TraceText))
}

func TestEachStops(t *testing.T) {
	for _, via := range []check.Option{{}, check.Via(check.Helm)} {
		prepared := func() *check.Check {
			c, err := check.New(t.Context(), manifests(configMap, hostPod), via)
			require.NoError(t, err)
			return c
		}
		enough, taken := errors.New("enough"), 0
		take := func(check.Result) error { taken++; return enough }
		c := prepared()
		require.ErrorIs(t, c.Each(t.Context(), take), enough)
		require.ErrorContains(t, c.Each(t.Context(), take), "has been run")

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		require.ErrorIs(t, prepared().Each(ctx, take), context.Canceled)
		assert.Equal(t, 1, taken)
	}
}
