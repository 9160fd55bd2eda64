package pipeline

import (
	"slices"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace"
)

// ErrUnsupported is wrapped by the error for a request that needs something which
// is not simulated or not switched on. The message names the way out.
var ErrUnsupported = trace.ErrUnsupported

// ErrUnknownKind is wrapped by the error for an object whose CRD is not loaded.
var ErrUnknownKind = apiserver.ErrUnknownKind

// ErrNoObjects is wrapped by the error for a [Source] that can be read and is empty.
var ErrNoObjects = source.ErrNoObjects

// A Problem is one thing that an error of this package reports.
type Problem struct {
	// Position is the place in a manifest, if the problem has one.
	Position Position
	// Message is the cause, without the position.
	Message string
}

// Problems splits an error of this package into the problems that it reports, for
// a tool that shows them at their lines.
func Problems(err error) []Problem {
	switch err := err.(type) { //nolint:errorlint // this is what unwraps
	case nil:
		return nil
	case *manifest.Error:
		return []Problem{{Position(err.Position), err.Err.Error()}}
	case interface{ Unwrap() []error }:
		var problems []Problem
		for _, each := range err.Unwrap() {
			problems = append(problems, Problems(each)...)
		}
		if slices.ContainsFunc(problems, func(p Problem) bool { return p.Position.File != "" }) {
			return problems
		}
	}
	return []Problem{{Message: err.Error()}}
}
