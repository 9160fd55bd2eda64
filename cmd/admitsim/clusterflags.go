package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/pipeline"
)

// clusterFlags are for the commands that keep a cluster running.
type clusterFlags struct {
	controllers []string
	latency     time.Duration
}

func (f *clusterFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.controllers, "controllers", nil, "run these `controllers`: garbage-collector, namespace")
	cmd.Flags().DurationVar(&f.latency, "latency", 0, "delay each request by this `duration`, such as 5ms")
	complete(cmd, "controllers", cobra.FixedCompletions([]string{"garbage-collector", "namespace", "garbage-collector,namespace"}, cobra.ShellCompDirectiveNoFileComp))
	completeNothing(cmd, "latency")
}

func (f *clusterFlags) options() ([]pipeline.ClusterOption, error) {
	if f.latency < 0 {
		return nil, usagef("--latency must not be negative, and is %s", f.latency)
	}
	opts := []pipeline.ClusterOption{pipeline.Latency(f.latency)}
	for _, name := range f.controllers {
		switch name {
		case "garbage-collector":
			opts = append(opts, pipeline.CollectGarbage())
		case "namespace":
			opts = append(opts, pipeline.DeleteNamespaces())
		default:
			return nil, usagef("--controllers takes garbage-collector and namespace, and got %q", name)
		}
	}
	return opts, nil
}
