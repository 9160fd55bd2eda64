package schema_test

import (
	"context"
	"fmt"
	"log"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/schema"
)

func Example() {
	s, err := schema.Compile(&apiextensionsv1.JSONSchemaProps{
		Type: "object", Required: []string{"name"},
		Properties: map[string]apiextensionsv1.JSONSchemaProps{
			"name":     {Type: "string"},
			"replicas": {Type: "integer", Maximum: new(10.0)},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	old := map[string]any{"replicas": int64(11)}
	for _, violation := range s.Validate(context.Background(), old, nil).Violations() {
		fmt.Println(violation)
	}

	// An update that leaves the replicas alone is not refused for them.
	named := map[string]any{"name": "web", "replicas": int64(11)}
	fmt.Println(len(s.Validate(context.Background(), named, old).Violations()))
	// Output:
	// replicas: Invalid value: 11: replicas in body should be less than or equal to 10
	// name: Required value
	// 0
}
