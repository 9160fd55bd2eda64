package defaulting_test

import (
	"fmt"
	"log"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/defaulting"
	"github.com/admitsim/admitsim/schema"
)

func Example() {
	var props apiextensionsv1.JSONSchemaProps
	if err := yaml.UnmarshalStrict([]byte(`
type: object
properties:
  replicas: {type: integer, default: 3}
  ports:
    type: array
    items: {type: object, properties: {protocol: {type: string, default: TCP}}}
  backup: {type: object, properties: {schedule: {type: string, default: daily}}}
`), &props); err != nil {
		log.Fatal(err)
	}
	s, err := schema.Compile(&props)
	if err != nil {
		log.Fatal(err)
	}
	obj := map[string]any{"ports": []any{map[string]any{}}}
	result, err := defaulting.Apply(s, obj)
	if err != nil {
		log.Fatal(err)
	}
	// There is no backup, so its schedule gets no default.
	for _, filled := range result.Filled {
		fmt.Println(filled.Field, "=", filled.Value)
	}
	fmt.Println("the input is still", obj)
	// Output:
	// ports[0].protocol = TCP
	// replicas = 3
	// the input is still map[ports:[map[]]]
}
