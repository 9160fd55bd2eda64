// Package pipelinetest has the assertions for testing CRDs, webhooks and policies
// with go test.
//
//	func TestApp(t *testing.T) {
//		p := pipelinetest.New(t, pipeline.Load(pipeline.Files("../config/crd/bases")))
//		pipelinetest.Run(t, p, []pipelinetest.Case{
//			{Name: "defaults", Request: pipeline.Create(app("{name: web}")),
//				Want: pipelinetest.Allowed(pipelinetest.Field("spec.replicas", 3))},
//			{Name: "small gold", Request: pipeline.Create(app("{name: web, tier: gold}")),
//				Want: pipelinetest.Denied(pipelinetest.At("spec"), pipelinetest.Containing("at least 5"))},
//		})
//	}
//
// The assertions are strict, so that a test cannot pass for the wrong reason. [Denied]
// needs a reason and fails on a violation that nobody expected, [Allowed] fails if a
// field was pruned, and a request that cannot be judged fails either.
//
// [Run] and [RunSuites] make subtests. The rest takes a [testing.TB], such as Ginkgo's
// GinkgoTB(), and [Expectation.Check] needs none.
//
// # Field paths
//
// A path is written as the server writes it: spec.ports[0].name. A key with dots in
// it can go in brackets: metadata.labels[app.kubernetes.io/name].
//
// # Releases
//
// The variables ADMITSIM_KUBERNETES and ADMITSIM_FEATURE_GATES fill in whatever
// [pipeline.SetKubernetes] has not set, for the whole process.
//
// # Logs
//
// Kubernetes logs some denials and warnings through klog. Importing this package
// silences klog for the process, so that a passing test prints nothing; see [ShowLogs].
// It also removes the pause after each such error, which does not work under testing/synctest.
package pipelinetest
