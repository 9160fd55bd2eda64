package pipelinetest_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// TestFailureMessages keeps each shape of message in testdata/failures.
func TestFailureMessages(t *testing.T) {
	addOwner := pipeline.WithMutator("add-owner", func(_ context.Context, r *pipeline.Review) error {
		r.Object.SetLabels(map[string]string{"owner": "team-a"})
		return nil
	})
	hostile := pipeline.WithValidator("hostile", func(context.Context, *pipeline.Review) error {
		return errors.New("\x1b[2Jno\n--- PASS: TestApp")
	})
	with := func(opts ...pipeline.Option) []pipeline.Option { return opts }
	large, bySmall := create("{name: web, replicas: 50}"), pt.Denied(pt.By("small"))

	for _, c := range []pt.Case{
		{Name: "wrong reason", Options: with(addOwner), Request: pipeline.Create(pipeline.Files("testdata/too-many.yaml")), Want: pt.Denied(pt.At("spec.tier"))},
		{Name: "wrong source", Options: with(policy("apps", "", "")), Request: large, Want: pt.Denied(pt.By("smal"), pt.InStage(pipeline.StageCEL))},
		{Name: "wrong message", Request: create("{name: web, tier: gold}"), Want: pt.Denied(pt.Message("gold needs at least 5 replicas"), pt.Code(403))},
		{Name: "more reasons", Request: create("{name: Web, replicas: 0}"), Want: pt.Denied(pt.At("spec.name"))},
		{Name: "fewer reasons", Request: create("{name: Web}"), Want: pt.All(pt.Denied(pt.At("spec.name")), pt.Denied(pt.At("spec.replicas")))},
		{Name: "denied", Request: create("{name: web, tier: gold}"), Want: pt.Allowed()},
		{Name: "denied without the warning", Request: create("{name: Web}"), Want: pt.Denied(pt.At("spec.name"), pt.Warning("deprecated"))},
		{Name: "denied with escapes", Options: with(hostile), Request: create("{name: web}"), Want: pt.Allowed()},

		{Name: "let in pruned", Request: create("{name: web, imgae: 'web:latest'}"), Want: pt.Denied(pt.Containing("pin the image"))},
		{Name: "let in not set", Request: create("{name: web}"), Want: pt.Denied(pt.At("spec.image"))},
		{Name: "let in rule passed", Request: create("{name: web, image: web}"), Want: pt.Denied(pt.At("spec.image"))},
		{Name: "let in no oldSelf", Request: create("{name: api}"), Want: pt.Denied(pt.Containing("immutable"))},
		{Name: "let in ratcheted schema", Request: pipeline.Update(app("{name: web, replicas: 500}"), app("{name: web, replicas: 500, image: web}")), Want: pt.Denied(pt.At("spec.replicas"))},
		{Name: "let in ratcheted rule", Request: pipeline.Update(app("{name: web, image: 'web:latest'}"), app("{name: web, image: 'web:latest', replicas: 4}")), Want: pt.Denied(pt.At("spec.image"))},
		{Name: "let in no binding", Options: with(policy("apps", "", "none")), Request: large, Want: bySmall},
		{Name: "let in other resource", Options: with(policy("app", "", "")), Request: large, Want: pt.Denied(pt.Containing("keep it small"))},
		{Name: "let in namespace selector", Options: with(policy("apps", "", "matchResources: {namespaceSelector: {matchLabels: {env: prod}}}")), Request: large, Want: bySmall},
		{Name: "let in object selector", Options: with(policy("apps", "", "matchResources: {objectSelector: {matchLabels: {team: a}}}")), Request: large, Want: bySmall},
		{Name: "let in match condition", Options: with(policy("apps", `matchConditions: [{name: gold-only, expression: "object.spec.tier == 'gold'"}]`, "")), Request: large, Want: bySmall},

		{Name: "pruned", Request: create("{name: web, replcias: 5}"), Want: pt.Allowed()},
		{Name: "values", Request: create("{name: web, limits: {cpu: 1, gpu: 2}}"), Want: pt.Allowed(
			pt.Field("spec.replicas", "3"), pt.Field("spec.teir", "bronze"), pt.Field("spec.limits", map[string]int{"cpu": 2, "memory": 1}),
			pt.Absent("spec.tier"), pt.Present("spec.extra.note"), pt.Pruned("spec.limits"), pt.Gone(),
		)},
		{Name: "ran", Options: with(addOwner, policy("apps", "", "none")), Request: large, Want: pt.Allowed(pt.Ran("small"), pt.DidNotRun("add-owner"))},
	} {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			err := c.Want.Check(pt.Admit(t, apps(t, c.Options...), c.Request))
			require.Error(t, err)
			assertText(t, "failures/"+c.Name, err.Error()+"\n")
		})
	}
}
