package main

import (
	"strings"

	"github.com/spf13/cobra"
	cliflag "k8s.io/component-base/cli/flag"

	"github.com/admitsim/admitsim/pipeline"
)

// kubernetesFlags say which API server the process answers as.
type kubernetesFlags struct {
	release       string
	gates         map[string]bool
	runtimeConfig cliflag.ConfigurationMap
}

// addRelease adds --kubernetes alone.
func (f *kubernetesFlags) addRelease(cmd *cobra.Command) {
	releases := pipeline.KubernetesReleases()
	cmd.Flags().StringVar(&f.release, "kubernetes", "",
		"answer as this `release`: "+strings.Join(releases, ", ")+" (default "+releases[len(releases)-1]+")")
	complete(cmd, "kubernetes", cobra.FixedCompletions(releases, cobra.ShellCompDirectiveNoFileComp))
}

func (f *kubernetesFlags) add(cmd *cobra.Command) {
	f.addRelease(cmd)
	f.runtimeConfig = cliflag.ConfigurationMap{}
	cmd.Flags().Var(cliflag.NewMapStringBool(&f.gates), "feature-gates", "set kube-apiserver's gates: `NAME=true,NAME=false`")
	cmd.Flags().Var(&f.runtimeConfig, "runtime-config", "switch API versions on or off: `GROUP/VERSION=true`")
	completeNothing(cmd, "feature-gates", "runtime-config")
}

// apply comes before anything that makes a pipeline or compiles a schema.
func (f *kubernetesFlags) apply() error {
	if f.release == "" && len(f.gates)+len(f.runtimeConfig) == 0 {
		return nil
	}
	if err := pipeline.SetKubernetes(pipeline.Kubernetes{Release: f.release, FeatureGates: f.gates, RuntimeConfig: f.runtimeConfig}); err != nil {
		return usageError{err}
	}
	return nil
}
