package kubebuilder_test

import (
	"context"
	"fmt"
	"testing"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
	storev2 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v2"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
	"github.com/admitsim/admitsim/property"
)

// fewer keeps these examples short. A project would leave it out.
var fewer = property.Tries(5)

func TestCacheProperties(t *testing.T) {
	p := pipelinetest.New(t, project()...)
	property.Check(t, p, storev1.GroupVersion.WithKind("Cache"),
		property.Decodes(&storev1.Cache{}), property.SurvivesUpdate(&storev1.Cache{}),
		property.Stable(), property.Converts(), property.Immutable("spec.topology"), fewer,
		property.Holds("a large cache is sharded", func(result *pipeline.Result) error {
			var cache storev1.Cache
			if err := result.Into(&cache); err != nil || cache.Spec.Size <= 3 || cache.Spec.Topology == "Sharded" {
				return err
			}
			return fmt.Errorf("%d servers have the topology %q", cache.Spec.Size, cache.Spec.Topology)
		}))
	property.Check(t, p, storev2.GroupVersion.WithKind("Cache"), property.Decodes(&storev2.Cache{}), property.SurvivesUpdate(&storev2.Cache{}), fewer)
}

// The validating webhook is to be replaced by a policy, whose author has left out a colon.
func Example_webhookRewrittenInCEL() {
	webhook, err := pipeline.New(project()...)
	check(err)
	policy, err := webhook.With(pipeline.SkipWebhooks("vcache-v1.kb.io"), pipeline.Load(pipeline.YAML(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: pinned}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [store.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [caches]}]
  validations: [{expression: "!object.spec.image.endsWith('latest')", message: must name a version}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: pinned}
spec: {policyName: pinned, validationActions: [Deny]}`)))
	check(err)

	report, err := property.Search(context.Background(), policy, storev1.GroupVersion.WithKind("Cache"), property.AgreesWith(webhook), fewer)
	check(err)
	for _, finding := range report.Findings {
		fmt.Println(finding.Field, finding.Objects[0].Object["spec"])
	}
	// Output:
	// spec.image map[image:latest]
}
