package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"github.com/admitsim/admitsim/pipeline"
)

func Example() {
	p, err := pipeline.New(pipeline.Load(pipeline.Files("testdata/apps.yaml")))
	if err != nil {
		log.Fatal(err)
	}
	result, err := p.Admit(context.Background(), pipeline.Create(pipeline.YAML(`
apiVersion: platform.example.com/v1
kind: App
metadata: {name: web}
spec: {name: web, tier: gold}`)))
	if err != nil {
		log.Fatal(err) // there is no verdict
	}
	fmt.Println(result.Err())
	for _, v := range result.Violations() {
		fmt.Println(v.Stage, v.Field, v.Rule)
	}
	// Output:
	// App.platform.example.com "web" is invalid: spec: Invalid value: gold needs at least 5 replicas
	// cel spec testdata/apps.yaml:23:15
}
