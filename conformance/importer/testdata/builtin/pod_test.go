package pod

import (
	"testing"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func pod(resources string) pipeline.Source {
	return pipeline.YAML("{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: web, resources: " + resources + "}]}}")
}

func TestPod(t *testing.T) {
	pipelinetest.Run(t, pipelinetest.New(t, builtin.Kinds()), []pipelinetest.Case{
		{Name: "defaults", Request: pipeline.Create(pod("{limits: {cpu: 1}}")),
			Want: pipelinetest.Allowed(pipelinetest.Field("spec.containers[0].resources.requests.cpu", "1"))},
		{Name: "request above limit", Request: pipeline.Create(pod("{limits: {cpu: 1}, requests: {cpu: 2}}")),
			Want: pipelinetest.Denied(pipelinetest.Containing("less than or equal to cpu limit"))},
	})
}
