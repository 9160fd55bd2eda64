// Package pins compares the lists in internal/upstream with kube-apiserver's own,
// which only a module that links the whole server can import. It starts no server.
package pins
