// Package options holds the options of a pipeline that are for admitsim's own command and packages.
package options

import (
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/pipeline"
)

// DeferCRDs puts off decoding and validating a loaded CRD until a request needs it. An invalid one
// is then an error for that request. It holds for the CRDs that which picks, or with nil for all.
func DeferCRDs(which func(*manifest.Document) bool) pipeline.Option {
	if which == nil {
		which = func(*manifest.Document) bool { return true }
	}
	return pipeline.Option(settings.New(func(s *settings.Settings) error {
		s.Defers = which
		return nil
	}))
}
