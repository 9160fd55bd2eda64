package cel_test

import (
	"context"
	"fmt"
	"log"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/cel"
	"github.com/admitsim/admitsim/schema"
)

func Example() {
	s, err := schema.Compile(&apiextensionsv1.JSONSchemaProps{
		Type: "object",
		Properties: map[string]apiextensionsv1.JSONSchemaProps{
			"name":     {Type: "string", XValidations: apiextensionsv1.ValidationRules{{Rule: "self == oldSelf", Message: "is immutable"}}},
			"replicas": {Type: "integer", XValidations: apiextensionsv1.ValidationRules{{Rule: "self % 2 == 1", Message: "must be odd"}}},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	rules, ctx := cel.New(s), context.Background()
	old := map[string]any{"name": "web", "replicas": int64(2)}
	for _, e := range rules.Explain(ctx, old, nil) {
		fmt.Printf("create: %s: %s\n", e.Rule, e.Outcome)
	}

	result := rules.Validate(ctx, map[string]any{"name": "api", "replicas": int64(2)}, old)
	fmt.Println("update:", result.Violations)
	fmt.Println("ratcheted:", result.Warnings)
	// Output:
	// create: self == oldSelf: no oldSelf
	// create: self % 2 == 1: failed
	// update: [name: Invalid value: "api": is immutable]
	// ratcheted: [replicas: Invalid value: 2: must be odd]
}
