package workloads_test

import (
	"net/http"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

var (
	shop        = pipeline.Load(pipeline.Files("config"))
	web         = pipeline.Files("testdata/web.yaml")
	hostNetwork = pipeline.Files("testdata/host-network.yaml")
)

func TestDeployment(t *testing.T) {
	pipelinetest.Run(t, pipelinetest.New(t, builtin.Kinds(), shop), []pipelinetest.Case{
		{Name: "defaults", Request: pipeline.Create(web),
			Want: pipelinetest.Allowed(
				pipelinetest.Field("spec.strategy.rollingUpdate.maxSurge", "25%"),
				pipelinetest.Field("spec.template.spec.containers[0].imagePullPolicy", "IfNotPresent"),
			)},
		{Name: "the selector is immutable",
			Request: pipeline.Patch(web, types.StrategicMergePatchType,
				"spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}"),
			Want: pipelinetest.Denied(pipelinetest.At("spec.selector"), pipelinetest.Containing("immutable"))},
		// As in a cluster, where it would then never get a Pod.
		{Name: "Pod Security does not enforce on a Deployment", Request: pipeline.Create(hostNetwork),
			Want: pipelinetest.Allowed()},
	})
}

func TestItsPods(t *testing.T) {
	pipelinetest.Run(t, pipelinetest.New(t, builtin.Kinds(builtin.WorkloadPods()), shop), []pipelinetest.Case{
		{Name: "baseline", Request: pipeline.Create(web),
			Want: pipelinetest.Allowed(pipelinetest.Ran("PodSecurity"))},
		{Name: "host network", Request: pipeline.Create(hostNetwork),
			Want: pipelinetest.Denied(pipelinetest.By("PodSecurity"), pipelinetest.Containing("hostNetwork=true"))},
	})
}

func TestRBAC(t *testing.T) {
	ci := pipeline.AsUser("system:serviceaccount:shop:ci")
	pipelinetest.Run(t, pipelinetest.New(t, builtin.RBAC(), shop), []pipelinetest.Case{
		{Name: "ci deploys", Request: pipeline.Create(web, ci),
			Want: pipelinetest.Allowed()},
		{Name: "ci does not delete", Request: pipeline.Delete(web, ci),
			Want: pipelinetest.Denied(pipelinetest.InStage(pipeline.StageAuthorize), pipelinetest.Code(http.StatusForbidden))},
	})
}
