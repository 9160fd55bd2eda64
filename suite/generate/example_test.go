package generate_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite/generate"
)

func ExampleSuite() {
	crd := pipeline.Bytes("apps.yaml", []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              replicas: {type: integer, default: 1, maximum: 10}
              tier: {type: string}
            x-kubernetes-validations:
            - {rule: "!has(self.tier) || self.tier != 'gold' || self.replicas >= 5", message: gold needs 5 replicas}
            - {rule: has(self.replicas)}
`))
	result, err := generate.Suite(context.Background(), generate.Options{}, crd)
	if err != nil {
		panic(err)
	}
	_, cases, _ := strings.Cut(string(result.YAML), "\ncases:\n")
	fmt.Println(cases)
	if err := result.WriteText(os.Stdout); err != nil {
		panic(err)
	}
	// Output:
	// - name: the object app-v1 is valid
	//   object: app-v1
	//   want: {allowed: true}
	//
	// - name: spec.replicas is above 10
	//   object: {base: app-v1, patch: {spec: {replicas: 11}}}
	//   want: {denied: {at: spec.replicas, keyword: {maximum: 10}}}
	//
	// - name: spec.replicas may be as high as 10
	//   object: {base: app-v1, patch: {spec: {replicas: 10}}}
	//   want: {allowed: true}
	//
	// - name: "spec breaks the rule: gold needs 5 replicas"
	//   object: {base: app-v1, patch: {spec: {tier: gold}}}
	//   want: {denied: {at: spec, keyword: rule, containing: gold needs 5 replicas}}
	//
	// - name: "spec keeps the rule: gold needs 5 replicas (by self.tier != 'gold')"
	//   object: {base: app-v1, patch: {spec: {tier: example}}}
	//   want: {allowed: true}
	//
	// - name: "spec keeps the rule: gold needs 5 replicas (by self.replicas >= 5)"
	//   object: {base: app-v1, patch: {spec: {replicas: 5, tier: gold}}}
	//   want: {allowed: true}
	//
	// - name: "spec breaks the rule: gold needs 5 replicas (by self.replicas >= 5)"
	//   object: {base: app-v1, patch: {spec: {replicas: 4, tier: gold}}}
	//   want: {denied: {at: spec, keyword: rule, containing: gold needs 5 replicas}}
	//
	// - name: spec may be left out
	//   object: {base: app-v1, patch: {spec: null}}
	//   want: {allowed: true, absent: [spec]}
	//
	// - name: spec.replicas and 1 other field may be left out
	//   object: app-v1
	//   want: {allowed: true, fields: {spec: {replicas: 1}}}
	//
	// Can never fail:
	//   apps.yaml:24: spec: rule has(self.replicas)
	//       it is true of every value that the schema's keywords admit
	//
	// 9 cases, for 1 of 1 schema rule and 1 of 2 CEL rules
}
