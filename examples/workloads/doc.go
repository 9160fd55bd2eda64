// Package workloads is an example of package builtin: a Deployment, Pod Security on the
// Pods that it would make, and RBAC.
package workloads
