// Package cluster is an example: client-go's dynamic client against a cluster that
// belongs to one test.
package cluster
