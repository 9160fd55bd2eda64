package suite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/admitsim/admitsim/suite"
)

func Example() {
	s, err := suite.Parse("testdata/apps.suite.yaml", []byte(`
apiVersion: admitsim/v1
kind: Suite
load: fixtures/crd.yaml
cases:
- name: defaults
  object: {base: fixtures/apps.yaml, only: {name: web}}
  want: {allowed: true, fields: {spec.replicas: 3}}
- name: capitals
  object: {base: fixtures/apps.yaml, only: {name: shop}}
  want: {allowed: true}
`))
	if err != nil {
		log.Fatal(err)
	}
	outcomes, err := s.Run(context.Background(), suite.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range outcomes {
		fmt.Println(o.Position.Line, o.Name, o.Passed())
	}
	// Output:
	// 6 defaults true
	// 9 capitals false
}
