// Package upstream holds what changes with a Kubernetes release: its number, the
// CEL environment, the phrases of upstream's that our code matches, and the lists
// that upstream keeps where we cannot import them.
//
// A test pins each to upstream, so that an upgrade fails there and not in a verdict.
// The tests of the lists need all of kube-apiserver, and are in conformance/pins.
package upstream
