package xrd_test

import (
	"testing"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func claim(spec string) pipeline.Source {
	return pipeline.YAML("apiVersion: platform.example.com/v1\nkind: Queue\nmetadata: {name: orders}\nspec: " + spec)
}

func TestQueue(t *testing.T) {
	p := pipelinetest.New(t, pipeline.Load(pipeline.Files("apis/definition.yaml")))
	pipelinetest.Run(t, p, []pipelinetest.Case{
		{Name: "a claim gets our default and Crossplane's", Request: pipeline.Create(claim("{region: eu}")),
			Want: pipelinetest.Allowed(pipelinetest.Field("spec.partitions", 3), pipelinetest.Field("spec.compositeDeletePolicy", "Background"))},
		{Name: "it may grow", Request: pipeline.Update(claim("{region: eu}"), claim("{region: eu, partitions: 6}")),
			Want: pipelinetest.Allowed()},
		{Name: "the default would shrink it", Request: pipeline.Update(claim("{region: eu, partitions: 6}"), claim("{region: eu}")),
			Want: pipelinetest.Denied(pipelinetest.At("spec.partitions"), pipelinetest.Containing("cannot be removed"))},
		{Name: "it cannot move", Request: pipeline.Update(claim("{region: eu}"), claim("{region: us}")),
			Want: pipelinetest.Denied(pipelinetest.At("spec.region"), pipelinetest.Containing("cannot move"))},
		{Name: "the composite resource has the same rules",
			Request: pipeline.Create(pipeline.YAML("{apiVersion: platform.example.com/v1, kind: XQueue, metadata: {name: orders}, spec: {region: asia}}")),
			Want:    pipelinetest.Denied(pipelinetest.At("spec.region"), pipelinetest.Containing("Unsupported value"))},
	})
}
