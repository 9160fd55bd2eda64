package expect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

const tills = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tills.example.com},
  spec: {group: example.com, scope: Cluster, names: {kind: Till, plural: tills}, versions: [
    {name: v1, served: true, storage: true, subresources: {status: {}}, schema: &s {openAPIV3Schema: {type: object, properties: {
      spec: {type: string}, status: {type: object, properties: {phase: {type: string}, ready: {type: boolean}}}}}}},
    {name: v2, served: true, storage: false, schema: *s}]}}`

func TestAnEditToTheStatusThatIsDroppedFails(t *testing.T) {
	p := pt.New(t, builtin.Kinds(), pipeline.Load(pipeline.YAML(tills)))
	till := func(version, rest string) pipeline.Source {
		return pipeline.YAML("{apiVersion: example.com/" + version + ", kind: Till, metadata: {name: a}, " + rest + "}")
	}
	const open, closed = "status: {phase: Open, ready: true}", "status: {phase: Closed, ready: true}"
	old := till("v1", open)
	daemons := func(status appsv1.DaemonSetStatus) pipeline.Source {
		labels := map[string]string{"a": "b"}
		return pipeline.Objects(&appsv1.DaemonSet{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Status: status, Spec: appsv1.DaemonSetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "a", Image: "a"}}}},
		}})
	}
	running := daemons(appsv1.DaemonSetStatus{NumberReady: 2})
	for name, c := range map[string]struct {
		request pipeline.Request
		dropped string
	}{
		"an update":               {pipeline.Update(old, till("v1", closed)), "status.phase"},
		"a first status":          {pipeline.Update(till("v1", "spec: a"), till("v1", closed)), "status"},
		"a value that is false":   {pipeline.Update(till("v1", "status: {ready: true}"), till("v1", "status: {ready: false}")), "status.ready"},
		"a patch":                 {pipeline.Patch(old, types.MergePatchType, `{"status": {"phase": null}}`), "status.phase"},
		"an apply":                {pipeline.Apply(old, till("v1", closed)), "status.phase"},
		"a Go object":             {pipeline.Update(running, daemons(appsv1.DaemonSetStatus{NumberReady: 3})), "status.numberReady"},
		"the subresource":         {pipeline.Update(old, till("v1", closed), pipeline.Subresource("status")), ""},
		"a kind without one":      {pipeline.Update(till("v2", open), till("v2", closed)), ""},
		"the same status":         {pipeline.Update(old, till("v1", "spec: a, "+open)), ""},
		"no status":               {pipeline.Update(old, till("v1", "spec: a")), ""},
		"an empty status":         {pipeline.Update(old, till("v1", "status: {}")), ""},
		"a Go object's zero":      {pipeline.Update(running, daemons(appsv1.DaemonSetStatus{})), ""},
		"a patch to the spec":     {pipeline.Patch(old, types.MergePatchType, `{"spec": "a"}`), ""},
		"an apply without status": {pipeline.Apply(old, till("v1", "spec: a")), ""},
		"a create":                {pipeline.Create(old), ""},
	} {
		if err := pt.Allowed().Check(pt.Admit(t, p, c.request)); c.dropped == "" {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorContains(t, err, "the edit to "+c.dropped+" was dropped", name)
		}
	}
	result := pt.Admit(t, p, pipeline.Update(old, till("v1", closed)))
	assert.NoError(t, pt.Allowed(pt.Field("status.phase", "Open")).Check(result))
	assert.ErrorContains(t, pt.Allowed(pt.Absent("spec")).Check(result), "subresource")
}
