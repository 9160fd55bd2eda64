// Package verdict is a user's smallest test on envtest.
package verdict

import (
	"fmt"
	"os"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"
)

func TestVerdict(t *testing.T) {
	must := func(err error) {
		if err != nil {
			t.Fatal("EDITED", err)
		}
	}
	env := &envtest.Environment{}
	if crd := os.Getenv("CRD"); crd != "" {
		env.CRDDirectoryPaths = []string{crd}
	}
	config, err := env.Start()
	must(err)
	c, err := client.New(config, client.Options{})
	must(err)
	data, err := os.ReadFile(os.Getenv("OBJECT"))
	must(err)
	var obj unstructured.Unstructured
	must(yaml.Unmarshal(data, &obj))
	must(c.Create(t.Context(), &obj))

	// Stopping is no part of the wait for a verdict, so its time is taken off.
	stopping := time.Now()
	must(env.Stop())
	fmt.Println("stopping", time.Since(stopping))
}
