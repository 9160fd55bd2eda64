package coverage_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/pipeline"
)

func Example() {
	crd := pipeline.Bytes("queues.yaml", []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          shards:
            type: integer
            minimum: 1
            maximum: 64
            x-kubernetes-validations:
            - rule: self >= oldSelf
`))
	var recorder coverage.Recorder
	p, err := pipeline.New(pipeline.Load(crd), recorder.Option())
	if err != nil {
		log.Fatal(err)
	}
	queue := pipeline.YAML("{apiVersion: example.com/v1, kind: Queue, metadata: {name: jobs}, shards: 100}")
	if _, err := p.Admit(context.Background(), pipeline.Create(queue)); err != nil {
		log.Fatal(err)
	}

	report := recorder.Report()
	if err := report.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Require(90))
	// Output:
	// Never reached:
	//   queues.yaml:22: shards: rule self >= oldSelf
	//
	// Reached, but refused nothing:
	//   queues.yaml:19: shards: minimum 1
	//
	// Refused something:
	//   queues.yaml:20: shards: maximum 64
	//
	// coverage: 33.3% (1 of 3 rules refused something, in 1 request)
	// coverage is 33.3%, below the minimum of 90%: of 3 rules, 1 never ran and 1 refused nothing
}
