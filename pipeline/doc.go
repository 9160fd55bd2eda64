// Package pipeline runs a Kubernetes object through the API server's write path,
// with no cluster, no binaries and no network. It gives the verdict and the saved
// object that Kubernetes 1.37 gives, and says why. [SetKubernetes] picks an older release.
//
//	p, err := pipeline.New(pipeline.Load(pipeline.Files("config/crd/bases")))
//	...
//	result, err := p.Admit(ctx, pipeline.Create(pipeline.Files("config/samples/app.yaml")))
//	...
//	fmt.Println(result)
//
// A denial is a [Result]. An error means that no verdict could be given, so a
// mistake in a test cannot pass as a rejection. [Stage] lists the stages in order.
// [Pipeline.Admit] leaves nothing behind; a [Cluster] keeps what it admits and serves
// real clients. Package pipelinetest has the assertions for go test.
//
// # Limits
//
// On its own this package writes custom resources and CRDs. Namespaces, ConfigMaps,
// Services, webhook configurations, policies and bindings can be loaded and read.
// Every other kind, the in-tree admission plugins and RBAC need package builtin.
// No controller runs, and there is no kubelet.
//
// The package reads no kubeconfig, environment or flags, writes no file, dials
// nothing unless an option says so, sets no feature gate outside [SetKubernetes],
// and runs no goroutine between requests. It logs nothing itself, but the Kubernetes
// code that it calls logs some denials through klog. Like a server, it sets
// AccumulatedCopySizeLimit in gopkg.in/evanphx/json-patch.v4 to 3 MiB, which holds for
// the whole process.
package pipeline
