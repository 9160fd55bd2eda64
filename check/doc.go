// Package check says whether a cluster would admit each object in a set of manifests. It is
// what admitsim check does, for a CI tool or a Go test.
//
//	report, err := check.Run(ctx, pipeline.Tree("deploy"), check.Load(pipeline.Files("config/crd/bases")))
//	if err == nil {
//		err = report.Err()
//	}
//
// The cluster has the built-in kinds, the default admission plugins and RBAC, so this package
// costs what package builtin does, and changes the same process-wide state.
//
// Each object is judged on its own: as a create, or as an update if [Old] has its namesake.
// Configuration among the inputs, such as a CRD, a Namespace, a policy or a quota, is judged
// like any other object and also takes effect for the rest. With [Via] the inputs are instead one
// deployment, sent as kubectl, Helm or Flux would send it. docs/reference/check.md has the rules.
//
// The values of a Secret are masked in all that this package returns.
package check
