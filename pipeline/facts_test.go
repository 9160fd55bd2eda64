package pipeline_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/pipeline"
)

func TestStagesAreInTheServersOrder(t *testing.T) {
	assert.Equal(t, []pipeline.Stage{
		pipeline.StageAuthorize, pipeline.StageDecode, pipeline.StagePrune, pipeline.StageDefault, pipeline.StageMutate,
		pipeline.StagePrepare, pipeline.StageOpenAPI, pipeline.StageCEL, pipeline.StageValidate, pipeline.StageSave,
	}, pipeline.Stages())
}

func TestTargetNamesWhatTheRequestWasFor(t *testing.T) {
	p, web := withApps(t), app("{name: web}")
	want := pipeline.Target{Kind: appsResource.GroupVersion().WithKind("App"), Resource: appsResource, Namespace: "default", Name: "web"}
	assert.Equal(t, want, admit(t, p, pipeline.Create(app("{}"))).Target())

	cluster, client := openCluster(t, p)
	_, err := client.Create(t.Context(), object(t, web), metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Equal(t, want, cluster.History()[0].Target())

	want.Subresource = "status"
	assert.Equal(t, want, admit(t, p, pipeline.Update(web, web, pipeline.Subresource("status"))).Target())
	assert.Empty(t, admit(t, p, pipeline.Create(pipeline.Files(appsCRD).InNamespace("shop"))).Target().Namespace)
}

func TestStepsSayWhyAsACode(t *testing.T) {
	web, huge := app("{name: web}"), app("{name: web, replicas: 101}")
	create := pipeline.Create(web)
	validating := func(spec, bound string) []pipeline.Option {
		return []pipeline.Option{policy("Validating", "p", spec), binding("Validating", "p", bound)}
	}
	for want, c := range map[pipeline.Reason]struct {
		request pipeline.Request
		options []pipeline.Option
	}{
		pipeline.ReasonNoOldSelf:      {request: create},
		pipeline.ReasonInvalidObject:  {request: pipeline.Create(app("{}"))},
		pipeline.ReasonFieldNotSet:    {request: pipeline.Create(app("null"))},
		pipeline.ReasonRatcheted:      {request: pipeline.Update(huge, huge)},
		pipeline.ReasonDryRun:         {request: pipeline.Create(web, pipeline.DryRun())},
		pipeline.ReasonNoBinding:      {create, []pipeline.Option{policy("Validating", "p", refuses)}},
		pipeline.ReasonNotMatched:     {pipeline.Update(web, web), validating(refuses, deny)},
		pipeline.ReasonNotEnforced:    {create, validating(refuses, "validationActions: [Warn]")},
		pipeline.ReasonMatchCondition: {create, validating(refuses+"\n  matchConditions: [{name: never, expression: 'false'}]", deny)},
		pipeline.ReasonNoParameters:   {create, validating(refuses+ofConfigMaps, deny+", paramRef: {name: absent, parameterNotFoundAction: Allow}")},
		pipeline.ReasonFailureIgnored: {create, validating("validations: [{expression: object.absent == 1}]\n  failurePolicy: Ignore", deny)},
		pipeline.ReasonSkippedByName:  {create, []pipeline.Option{hook("Validating", "a", ""), pipeline.SkipWebhooks("a.example.com")}},
		pipeline.ReasonReinvoked: {create, []pipeline.Option{
			hook("Mutating", "a", "reinvocationPolicy: IfNeeded"), pipeline.WithWebhook("a.example.com", patching("[]")),
			hook("Mutating", "b", ""), pipeline.WithWebhook("b.example.com", patching(`[{"op": "add", "path": "/spec/counter", "value": 1}]`)),
		}},
	} {
		var reasons []pipeline.Reason
		for _, step := range admit(t, withApps(t, c.options...), c.request).Trace() {
			if reasons = append(reasons, step.Reason); step.Outcome == pipeline.Skipped || step.Outcome == pipeline.Forgiven {
				assert.NotEmpty(t, step.Reason, step.Detail)
			}
		}
		assert.Contains(t, reasons, want)
	}
}

func TestTheRegistrysOwnRefusalsHaveTheirStage(t *testing.T) {
	p, web := withApps(t), app("{name: web}")
	for want, request := range map[[2]string]pipeline.Request{
		{"save", ""}:                       pipeline.Patch(web, types.MergePatchType, `metadata: {resourceVersion: "1"}`),
		{"openapi", "built-in validation"}: pipeline.Patch(pipeline.Files(appsCRD), types.MergePatchType, "spec: {scope: Cluster}"),
	} {
		violations := admit(t, p, request).Violations()
		require.Len(t, violations, 1)
		assert.Equal(t, want, [2]string{string(violations[0].Stage), violations[0].Source})
	}
}

func TestUnknownFieldsAreData(t *testing.T) {
	p, typo := withApps(t), app("{name: web, teir: gold}")
	assert.Equal(t, []pipeline.Warning{{Text: `unknown field "spec.teir"`, Field: "spec.teir", Position: pipeline.Position{File: "app.yaml", Line: 4, Column: 19}}},
		admit(t, p, pipeline.Create(typo)).WarningDetails())
	assert.Equal(t, "tier", admit(t, p, pipeline.Create(typo, pipeline.FieldValidation("Strict"))).Violations()[0].Suggestion)
}

func TestTraceTextLeavesNothingOut(t *testing.T) {
	text := admit(t, withApps(t), pipeline.Create(app("{name: web}"))).TraceText()
	for _, line := range []string{
		"authorize RBAC is off, so every user is allowed\n",
		"mutate    NamespaceLifecycle: changed nothing\n",
		"prepare   metadata.generation = 1\n",
		"self.replicas >= 5: passed (testdata/apps.yaml:23)\n",
		"save      passed\n",
	} {
		assert.Contains(t, text, line)
	}
}

func TestProblemsHaveTheirParts(t *testing.T) {
	_, err := withApps(t).With(pipeline.Load(app("{teir: gold}")))
	at := func(line, column int) pipeline.Position {
		return pipeline.Position{File: "app.yaml", Line: line, Column: column}
	}
	web := pipeline.ObjectRef{APIVersion: "platform.example.com/v1", Kind: "App", Name: "web", Position: at(1, 1)}
	problems := pipeline.Problems(err)
	assert.Contains(t, problems, pipeline.Problem{
		Position: at(4, 1), Message: "App web: spec.name: Required value",
		Object: web, Field: "spec.name", Type: metav1.CauseTypeFieldValueRequired, Cause: "Required value",
	})
	const typo = `unknown field "spec.teir"; did you mean "tier"?`
	assert.Equal(t, pipeline.Problem{
		Position: at(4, 8), Message: "App web: " + typo, Object: web, Field: "spec.teir", Type: pipeline.CauseTypeUnknownField, Cause: typo,
	}, problems[0])
	assert.Equal(t, typo, problems[0].Detail())
}

func TestAnErrorSaysWhatIsMissing(t *testing.T) {
	p := withApps(t, hook("Validating", "a", ""), pipeline.WithRemedy(pipeline.NeedWebhook, "use --webhook"))
	_, err := p.Admit(t.Context(), pipeline.Create(app("{name: web}")))
	require.ErrorIs(t, err, pipeline.ErrUnsupported)
	problem := pipeline.Problems(err)[0]
	assert.Equal(t, "not simulated: the webhook a.example.com applies to the request, but nobody serves it; use --webhook", problem.Cause)
	assert.Equal(t, pipeline.NeedWebhook, problem.Missing.Need)
	assert.Equal(t, "a.example.com", problem.Missing.Name)

	cluster, _ := openCluster(t, p)
	_, noRBAC := cluster.RESTConfigFor("alice")
	_, noPods := p.Admit(t.Context(), pipeline.Create(pipeline.YAML("{apiVersion: v1, kind: Pod, metadata: {name: a}}")))
	for need, err := range map[pipeline.Need]error{pipeline.NeedRBAC: noRBAC, pipeline.NeedBuiltinKinds: noPods} {
		var missing *pipeline.MissingError
		require.ErrorAs(t, err, &missing)
		assert.Equal(t, need, missing.Need)
		assert.ErrorContains(t, err, "add builtin.")
	}
}

func TestObserveSeesAdmitAndClients(t *testing.T) {
	var codes []int
	p := withApps(t, pipeline.Observe(func(r *pipeline.Result) { codes = append(codes, r.Code()) }))
	admit(t, p, pipeline.Create(app("{}")))
	_, client := openCluster(t, p)
	_, err := client.Create(t.Context(), object(t, app("{name: web}")), metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Equal(t, []int{http.StatusUnprocessableEntity, http.StatusCreated}, codes)
}

func TestAUserHasAUIDAndExtras(t *testing.T) {
	var seen authenticationv1.UserInfo
	p := withApps(t, pipeline.WithValidator("see", func(_ context.Context, r *pipeline.Review) error {
		seen = r.User
		return nil
	}))
	alice := authenticationv1.UserInfo{Username: "alice", UID: "7", Extra: map[string]authenticationv1.ExtraValue{"scopes": {"a"}}}
	admit(t, p, pipeline.Create(app("{name: web}"), pipeline.AsUserInfo(alice)))
	alice.Groups = []string{"system:authenticated"}
	assert.Equal(t, alice, seen)
}
