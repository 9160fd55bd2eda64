package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	cliflag "k8s.io/component-base/cli/flag"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// kubernetesFlags say which API server the process answers as.
type kubernetesFlags struct {
	release       string
	gates         map[string]bool
	runtimeConfig cliflag.ConfigurationMap

	// output is set for a command that can run for several releases.
	output *report.Config
	// isOlderChild is set in the process of any but the newest of several releases.
	isOlderChild bool
}

// addRelease adds --kubernetes alone.
func (f *kubernetesFlags) addRelease(cmd *cobra.Command) {
	releases := upstream.ReleaseNames()
	cmd.Flags().StringVar(&f.release, "kubernetes", "",
		"answer as this `release`: "+strings.Join(releases, ", ")+" (default "+upstream.Newest.String()+")")
	complete(cmd, "kubernetes", cobra.FixedCompletions(releases, cobra.ShellCompDirectiveNoFileComp))
}

func (f *kubernetesFlags) add(cmd *cobra.Command) {
	f.addRelease(cmd)
	f.runtimeConfig = cliflag.ConfigurationMap{}
	cmd.Flags().Var(cliflag.NewMapStringBool(&f.gates), "feature-gates", "set kube-apiserver's gates: `NAME=true,NAME=false`")
	cmd.Flags().Var(&f.runtimeConfig, "runtime-config", "switch API versions on or off: `GROUP/VERSION=true`")
	completeNothing(cmd, "feature-gates", "runtime-config")
}

// addSeveral is add for a command that can run for several releases, and merge their reports into output.
func (f *kubernetesFlags) addSeveral(cmd *cobra.Command, output *report.Config) {
	f.add(cmd)
	f.output = output
	cmd.Flags().Lookup("kubernetes").Usage += "; or as several, with commas between them, or as all"
}

// apply comes before anything that makes a pipeline or compiles a schema.
func (f *kubernetesFlags) apply() error {
	switch several := f.release == "all" || strings.Contains(f.release, ","); {
	case several && f.output == nil:
		return usagef("--kubernetes takes one release here; only check and test take several")
	case several:
		return f.applySeveral()
	case f.release == "" && len(f.gates)+len(f.runtimeConfig) == 0:
		return nil
	}
	return f.set(f.release)
}

func (f *kubernetesFlags) set(release string) error {
	if err := pipeline.SetKubernetes(pipeline.Kubernetes{Release: release, FeatureGates: f.gates, RuntimeConfig: f.runtimeConfig}); err != nil {
		return usageError{err}
	}
	return nil
}

func (f *kubernetesFlags) applySeveral() error {
	releases := upstream.ReleaseNames()
	if f.release != "all" {
		releases = nil
		for text := range strings.SplitSeq(f.release, ",") {
			if text == "" {
				return usagef("--kubernetes %s has an empty release", f.release)
			}
			release, err := upstream.ParseRelease(text)
			if err != nil {
				return usageError{err}
			}
			releases = append(releases, release.String())
		}
		releases = slices.Compact(slices.Sorted(slices.Values(releases)))
	}
	if own := os.Getenv(childVariable); own != "" {
		f.output.Transcribe, f.isOlderChild = true, own != releases[len(releases)-1]
		return f.set(own)
	}
	for _, release := range releases {
		if err := f.set(release); err != nil {
			return usagef("on %s: %v", release, err)
		}
	}
	f.output.Releases = releases
	return nil
}
