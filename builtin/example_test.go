package builtin_test

import (
	"context"
	"fmt"
	"log"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func ExampleKinds() {
	p, err := pipeline.New(builtin.Kinds())
	if err != nil {
		log.Fatal(err)
	}
	result, err := p.Admit(context.Background(), pipeline.Create(pipeline.YAML(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: api}}
    spec: {containers: [{name: web, image: example.com/web:1}]}`)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Violations()[0])
	// Output: spec.template.metadata.labels: Invalid value: {"app":"api"}: `selector` does not match template `labels`
}
