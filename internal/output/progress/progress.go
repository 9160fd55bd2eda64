// Package progress lets the command watch a snapshot being taken.
package progress

import "context"

// Step is one answer of the server: a page of objects, or a refusal.
type Step struct {
	// Resource is named as kubectl names it, or is /metrics for the feature gates.
	Resource  string
	Objects   int
	Forbidden bool
}

type key struct{}

// Watch returns a context under which watch is told of each step, one at a time.
func Watch(ctx context.Context, watch func(Step)) context.Context {
	return context.WithValue(ctx, key{}, watch)
}

// In returns the function that Watch was given, or nil.
func In(ctx context.Context) func(Step) {
	watch, _ := ctx.Value(key{}).(func(Step))
	return watch
}
