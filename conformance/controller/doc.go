// Package controller is a controller-runtime controller for the kind of the kubebuilder
// example. Its one test suite runs against both envtest and a Cluster.
package controller

//go:generate go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.22.0 rbac:roleName=manager-role paths=.
