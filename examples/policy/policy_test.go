package policy_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"testing"

	"github.com/admitsim/admitsim/examples/policy"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

const images = "images.platform.example.com"

var platform = []pipeline.Option{
	pipeline.Load(pipeline.Files("../app/config/crd/bases", "config")),
	pipeline.WithWebhook(images, http.HandlerFunc(policy.ValidateImages)),
}

func create(namespace, spec string) pipeline.Request {
	return pipeline.Create(pipeline.YAML(fmt.Sprintf(
		"apiVersion: platform.example.com/v1\nkind: App\nmetadata: {name: web, namespace: %s}\nspec: %s", namespace, spec)))
}

func TestPolicies(t *testing.T) {
	higherLimit := pipeline.YAML(`{apiVersion: v1, kind: ConfigMap, metadata: {name: limits}, data: {maxReplicas: "10"}}`)

	pipelinetest.Run(t, pipelinetest.New(t, platform...), []pipelinetest.Case{
		{Name: "within the limit", Request: create("dev", "{name: web, replicas: 4}"),
			Want: pipelinetest.Allowed(pipelinetest.Ran("replica-limit"), pipelinetest.DidNotRun(images))},
		{Name: "over the limit", Request: create("dev", "{name: web, replicas: 5}"),
			Want: pipelinetest.Denied(pipelinetest.By("replica-limit"), pipelinetest.Containing("at most 4 replicas"))},
		{Name: "the limit is a parameter", Request: create("dev", "{name: web, replicas: 5}"),
			Options: []pipeline.Option{pipeline.Load(higherLimit)},
			Want:    pipelinetest.Allowed(pipelinetest.Ran("replica-limit"))},
		{Name: "production is gold and has no limit", Request: create("shop", "{name: web, replicas: 50}"),
			Want: pipelinetest.Allowed(pipelinetest.Field("spec.tier", "gold"), pipelinetest.DidNotRun("replica-limit"))},
		{Name: "a moving tag", Request: create("dev", "{name: web, image: 'registry.example.com/web:latest'}"),
			Want: pipelinetest.Allowed(pipelinetest.Warning("can change"))},
		{Name: "another registry", Request: create("dev", "{name: web, image: nginx}"),
			Want: pipelinetest.Denied(pipelinetest.By(images), pipelinetest.Containing("must come from"))},
		{Name: "policies come before webhooks", Request: create("dev", "{name: web, replicas: 5, image: nginx}"),
			Want: pipelinetest.Denied(pipelinetest.By("replica-limit"), pipelinetest.DidNotRun(images))},
	})
}

// A bug between two stages: the policy and the CRD are each right, and together they
// refuse every production App that takes the default number of replicas.
func Example() {
	p, err := pipeline.New(platform...)
	if err != nil {
		log.Fatal(err)
	}
	result, err := p.Admit(context.Background(), create("shop", "{name: web}"))
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range result.Violations() {
		fmt.Printf("%s: %s\nlast set by %s\n", v.Stage, v, v.SetBy)
	}
	// Output:
	// cel: spec: Invalid value: gold needs at least 5 replicas
	// last set by production-tier
}
