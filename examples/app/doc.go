// Package app is an example: a CRD and its sample as kubebuilder lays them out, tested
// from Go in app_test.go and from YAML in app.suite.yaml.
package app
