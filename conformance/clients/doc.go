// Package clients compares a Cluster with a real server on what a recorded case cannot
// show: watches, media types, odd requests, size limits, OpenAPI and audit events.
//
// All the tests share one server of each sort, so each works in a namespace or a group
// of its own.
package clients
