package pipeline

import (
	"fmt"

	"github.com/admitsim/admitsim/internal/upstream"
)

// Kubernetes describes the API server that a process answers as. The zero value is the
// newest release with its defaults.
type Kubernetes struct {
	// Release is "1.34", "1.35", "1.36" or "1.37". A whole version such as "v1.35.2"
	// stands for its release.
	Release string
	// FeatureGates is kube-apiserver's --feature-gates. The gates of the built-in kinds
	// are known only to a program that imports package builtin.
	FeatureGates map[string]bool
	// RuntimeConfig is kube-apiserver's --runtime-config, such as
	// {"admissionregistration.k8s.io/v1beta1": "true"}. It takes effect with builtin.Kinds.
	RuntimeConfig map[string]string
}

// SetKubernetes chooses the release, the feature gates and the served API versions. They
// hold for every pipeline, and for the packages pruning, defaulting, schema, cel, diff and
// coverage.
//
// Kubernetes' libraries keep them for the whole process, so any other code in it that
// reads those libraries' gates sees them too. Call SetKubernetes before the first pipeline
// is made or schema compiled, as in TestMain. After that it is an error, unless it changes
// nothing. Until then, each call replaces the one before.
//
// A gate that is unknown or locked gets the server's own error. A setting that is not
// simulated is an error too.
func SetKubernetes(k Kubernetes) error {
	s := upstream.Settings{Gates: k.FeatureGates, RuntimeConfig: k.RuntimeConfig}
	if k.Release != "" {
		var err error
		if s.Release, err = upstream.ParseRelease(k.Release); err != nil {
			return err
		}
	}
	return upstream.Set(s)
}

// refuseBorrowedRelease keeps the verdicts of a pipeline with no snapshot from depending on whether
// one with a snapshot was made first.
func refuseBorrowedRelease() error {
	s, borrowed := upstream.InForce()
	if !borrowed {
		return nil
	}
	choice := fmt.Sprintf("Release: %q", s.Release)
	if len(s.Gates) > 0 {
		choice += fmt.Sprintf(", FeatureGates: %#v", s.Gates)
	}
	if len(s.RuntimeConfig) > 0 {
		choice += fmt.Sprintf(", RuntimeConfig: %#v", s.RuntimeConfig)
	}
	return fmt.Errorf("a snapshot has made this process answer as its cluster, of Kubernetes %s, and this pipeline has no snapshot; "+
		"give it the same one, or choose for all with pipeline.SetKubernetes(pipeline.Kubernetes{%s}) in TestMain", s.Release, choice)
}
