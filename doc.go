// Package admitsim runs a Kubernetes object through the API server's write path
// offline. It gives the verdict and the saved object that a Kubernetes cluster
// gives, in milliseconds, and says why. This package is only the tour.
//
// Start with a table of cases:
//
//	func TestApp(t *testing.T) {
//		p := pipelinetest.New(t, pipeline.Load(pipeline.Files("../config/crd/bases")))
//		pipelinetest.Run(t, p, []pipelinetest.Case{
//			{Name: "defaults", Request: pipeline.Create(app("{name: web}")),
//				Want: pipelinetest.Allowed(pipelinetest.Field("spec.replicas", 3))},
//			{Name: "rename", Request: pipeline.Update(app("{name: web}"), app("{name: api}")),
//				Want: pipelinetest.Denied(pipelinetest.Containing("immutable"))},
//		})
//	}
//
// # The write path
//
// [github.com/admitsim/admitsim/pipeline] is the front door. A Pipeline holds
// CRDs, webhooks and policies, and admits requests. A Cluster keeps what it admits
// and hands real clients a *rest.Config, in place of envtest.
//
// [github.com/admitsim/admitsim/pipeline/pipelinetest] has the assertions for
// go test, and [github.com/admitsim/admitsim/suite] reads the same cases from YAML.
//
// [github.com/admitsim/admitsim/builtin] adds Pods, Deployments and the other
// built-in kinds, the in-tree admission plugins and RBAC. Only those who import it
// build k8s.io/kubernetes.
//
// [github.com/admitsim/admitsim/check] judges a set of manifests, alone or as
// kubectl, Helm or Flux would deploy them. [github.com/admitsim/admitsim/snapshot]
// describes a live cluster, so that a pipeline can answer as that one.
//
// # One stage alone
//
// The pipeline runs [github.com/admitsim/admitsim/pruning],
// [github.com/admitsim/admitsim/defaulting],
// [github.com/admitsim/admitsim/schema] and
// [github.com/admitsim/admitsim/cel] on a custom resource, in that order. Each
// also works by itself.
//
// # What a cluster cannot answer
//
// [github.com/admitsim/admitsim/property] searches for an object that breaks a promise,
// such as one that is admitted and that the controller's Go type cannot decode.
// [github.com/admitsim/admitsim/coverage] finds the rules that have no test.
// [github.com/admitsim/admitsim/suite/generate] writes a case for each.
// [github.com/admitsim/admitsim/diff] says whether a change to a CRD is safe.
// [github.com/admitsim/admitsim/lint] estimates the cost of rules and finds the
// usual mistakes in them.
//
// The command in cmd/admitsim puts all of this on the command line.
package admitsim
