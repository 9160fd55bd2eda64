package builtin_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func TestEachWorkloadsPodIsJudged(t *testing.T) {
	const (
		selected = "selector: {matchLabels: {a: b}}\n  template: {metadata: {labels: {a: b}}, spec: {containers: [%s]}}"
		job      = "template: {spec: {restartPolicy: Never, containers: [%s]}}"
	)
	limits := load("{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, max: {cpu: 1}}]}}")
	pipelines := []*pipeline.Pipeline{
		newPipeline(t, builtin.Kinds(builtin.WorkloadPods()), builtin.RBAC(), limits),
		newPipeline(t, builtin.Kinds(builtin.WorkloadPods()), load(aliceIsAdmin), limits),
	}
	for _, c := range []struct{ apiVersion, kind, spec, container, template string }{
		{"apps/v1", "Deployment", selected, "", "spec.template"},
		{"apps/v1", "ReplicaSet", selected, "", "spec.template"},
		{"apps/v1", "DaemonSet", selected, "", "spec.template"},
		{
			"apps/v1", "StatefulSet",
			selected + "\n  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]",
			"volumeMounts: [{name: data, mountPath: /data}]", "spec.template",
		},
		{"v1", "ReplicationController", "template: {metadata: {labels: {a: b}}, spec: {containers: [%s]}}", "", "spec.template"},
		{"batch/v1", "Job", job, "", "spec.template"},
		{"batch/v1", "CronJob", "schedule: '@daily'\n  jobTemplate: {spec: {" + job + "}}", "", "spec.jobTemplate.spec.template"},
	} {
		with := func(cpu int) pipeline.Request {
			container := fmt.Sprintf("{name: c, image: i, resources: {limits: {cpu: %d}}, %s}", cpu, c.container)
			return pipeline.Create(pipeline.YAML(fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: w}\nspec:\n  "+c.spec, c.apiVersion, c.kind, container)))
		}
		for _, p := range pipelines {
			assert.NoError(t, admit(t, p, with(1)).Err(), c.kind)
			denied := admit(t, p, with(2))
			require.ErrorContains(t, denied.Err(), "maximum cpu usage per Container is 1, but limit is 2", c.kind)
			v := denied.Violations()[0]
			assert.Equal(t, "LimitRanger "+c.template, v.Source+" "+v.Field)
			assert.GreaterOrEqual(t, v.Value.Line, 5)
			assert.Nil(t, denied.Object())
		}
	}
}
