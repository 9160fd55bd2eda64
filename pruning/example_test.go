package pruning_test

import (
	"fmt"
	"log"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/pruning"
	"github.com/admitsim/admitsim/schema"
)

func Example() {
	s, err := schema.Compile(&apiextensionsv1.JSONSchemaProps{
		Type:       "object",
		Properties: map[string]apiextensionsv1.JSONSchemaProps{"replicas": {Type: "integer"}, "tier": {Type: "string"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	obj := map[string]any{"metadata": map[string]any{"name": "web", "lables": "x"}, "replicas": 2, "replica": 3, "tier": nil}
	result, err := pruning.Prune(s, obj)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Object)
	fmt.Println("unknown:", result.Unknown, "null:", result.Nulls)
	fmt.Println("the input still has", len(obj), "fields")
	// Output:
	// map[metadata:map[name:web] replicas:2]
	// unknown: [metadata.lables replica] null: [tier]
	// the input still has 4 fields
}
