// Package conformance holds the tests that need a real kube-apiserver. Most
// send the same requests to it and to admitsim, and compare the answers.
// README.md lists them and their flags.
package conformance
