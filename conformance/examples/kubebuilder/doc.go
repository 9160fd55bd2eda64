// Package kubebuilder is an example: a kubebuilder project's webhooks and generated
// configuration, tested with no cluster and without package builtin.
//
// The project has one kind, Cache, in two versions. config is as kubebuilder lays it
// out, and is loaded as it stands, with no run of kustomize.
package kubebuilder

//go:generate go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.22.0 object crd webhook paths=./... output:crd:artifacts:config=config/crd/bases
