package check_test

import (
	"context"
	"fmt"
	"log"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/pipeline"
)

// This gates a folder of manifests: the report has an error unless a cluster would admit them all.
func Example() {
	report, err := check.Run(context.Background(), pipeline.Tree("testdata/deploy"),
		check.Load(pipeline.Files("testdata/crds")), check.Namespace("shop"))
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Println(result.Verdict, result.Subject())
	}
	if err := report.Err(); err != nil {
		fmt.Println(err)
	}
	// Output:
	// admitted Cache shop/sessions
	// denied Cache shop/pages
	// admitted ConfigMap shop/settings
	// Cache shop/pages: denied
	//     testdata/deploy/caches.yaml:13:3: error: spec.size: Invalid value: 11: spec.size in body should be less than or equal to 10
}
