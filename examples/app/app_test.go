package app_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func app(spec string) pipeline.Source {
	return pipeline.YAML("apiVersion: platform.example.com/v1\nkind: App\nmetadata: {name: web}\nspec: " + spec)
}

func TestApp(t *testing.T) {
	p := pipelinetest.New(t, pipeline.Load(pipeline.Files("config/crd/bases")))
	pipelinetest.Run(t, p, []pipelinetest.Case{
		{Name: "defaults", Request: pipeline.Create(app("{name: web}")),
			Want: pipelinetest.Allowed(pipelinetest.Field("spec.replicas", 3))},
		{Name: "small gold", Request: pipeline.Create(app("{name: web, tier: gold}")),
			Want: pipelinetest.Denied(pipelinetest.At("spec"), pipelinetest.Containing("at least 5"))},
		{Name: "rename", Request: pipeline.Update(app("{name: web}"), app("{name: api}")),
			Want: pipelinetest.Denied(pipelinetest.Containing("immutable"))},
	})
}

func TestSuite(t *testing.T) {
	pipelinetest.RunSuites(t, "app.suite.yaml")
}

// The sample asks for six replicas and is told that it has too few. The result says why.
func Example() {
	p, err := pipeline.New(pipeline.Load(pipeline.Files("config/crd/bases")))
	if err != nil {
		log.Fatal(err)
	}
	result, err := p.Admit(context.Background(), pipeline.Create(pipeline.Files("testdata/invalid.yaml")))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
	// Output:
	// CREATE App default/shop: denied (422)
	//     spec: Invalid value: gold needs at least 5 replicas
	//     warning: unknown field "spec.replcias"
	//
	//     testdata/invalid.yaml:5:1
	//       5 | spec:
	//         | ^ Invalid value: gold needs at least 5 replicas
	//
	//     testdata/invalid.yaml:8:3
	//       8 |   replcias: 6
	//         |   ^ unknown field, pruned; did you mean "replicas"?
	//
	//     prune     removed spec.replcias
	//     default   spec.replicas = 3
	//     openapi   passed
	//     cel       spec: DENIED: self.tier != 'gold' || self.replicas >= 5 (config/crd/bases/platform.example.com_apps.yaml:92)
	//     cel       spec: self.name == oldSelf.name: not run, because there is no oldSelf on a create (config/crd/bases/platform.example.com_apps.yaml:94)
	//     validate  not reached
}
