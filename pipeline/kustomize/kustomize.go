// Package kustomize builds an overlay in this process, as kustomize build does, so that a
// kubebuilder project's config/default loads with its patches:
//
//	pipeline.Load(kustomize.Build("config/default").Only("CustomResourceDefinition"))
//
// A position points into the base, the patch or the kustomization that wrote the value.
// Nothing remote is fetched, and no plugin or Helm is run: that is an error at its line.
//
// It is apart from package pipeline so that only its users link kustomize. kustomize itself
// warns on standard error of a deprecated field.
package kustomize

import (
	"slices"

	"github.com/admitsim/admitsim/internal/overlay"
	"github.com/admitsim/admitsim/pipeline"
)

// An Option configures a build. The zero Option does nothing.
type Option struct{ outsideFiles bool }

// AllowOutsideFiles lets a kustomization name files that are not in its folder or below, as
// Flux does. It is kustomize's --load-restrictor LoadRestrictionsNone. Also as in Flux, a
// secretGenerator's files may then be encrypted by SOPS.
func AllowOutsideFiles() Option { return Option{outsideFiles: true} }

// Build is the objects that the kustomization in a folder makes. They are built when the
// source is first used.
func Build(dir string, opts ...Option) pipeline.Source {
	return pipeline.Source(overlay.Overlay{Dir: dir, AsFlux: slices.Contains(opts, AllowOutsideFiles())}.Source())
}
