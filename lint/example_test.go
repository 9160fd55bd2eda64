package lint_test

import (
	"fmt"
	"log"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

func Example() {
	report, err := lint.Run(lint.Options{MinKubernetes: "1.30"}, pipeline.Bytes("pools.yaml", []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          addresses:
            type: array
            items: {type: string}
            x-kubernetes-validations:
            - rule: self.all(a, isIP(a))
          zone:
            type: string
            maxLength: 63
            x-kubernetes-validations:
            - rule: self == oldSelf
`)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report)
	// Output:
	// pools.yaml:21: error: pools.example.com v1: addresses [rule-cost]
	//     the rule's estimated cost is 329,857,577,777, and the budget is 10,000,000. Missing limits drive it: with maxItems: 64 on addresses and maxLength: 256 on addresses[*] it would be 6,850.
	//
	// pools.yaml:21: error: pools.example.com v1: addresses [min-kubernetes]
	//     Kubernetes 1.30 does not accept the rule: undeclared reference to 'isIP'. Write it another way, or raise the minimum to 1.31.
	//
	// pools.yaml:26: warning: pools.example.com v1: zone [dodgeable-rule]
	//     the rule can be dodged by removing zone in one update and adding it back in the next. To stop that, make zone required, or add the rule !has(oldSelf.zone) || has(self.zone) to the root.
	//
	// pools.example.com v1: estimated cost 329,857,577,805, >1000% of the schema's budget
	//   329,857,577,777  >1000% of a rule's  pools.yaml:21: addresses (no maxItems on addresses, no maxLength on addresses[*])
	//                28   <0.1% of a rule's  pools.yaml:26: zone
	//
	// 1 CRD checked: 2 errors, 1 warning, 0 notes
}
