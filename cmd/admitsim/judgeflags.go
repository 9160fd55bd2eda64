package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/deploy"
)

// checkFlags are what the messages of package check are to call its options.
var checkFlags = map[string]string{
	"check.Load":             "--load",
	"check.Old":              "--old",
	"check.Namespace":        "--namespace",
	"check.Via":              "--via",
	"check.ReleaseName":      "--release-name",
	"check.StrictNamespaces": "--strict-namespaces",
	"check.SkipUnknownKinds": "--skip-unknown-kinds",
	"check.SkipKinds":        "--skip-kind",
	"check.Var":              "--var",
	"kustomize.Build":        "-k",
	"pipeline.TreeExcept":    "--exclude GLOB",
	"pipeline.WithWebhook":   "--webhook NAME=URL",
}

// judgeFlags are those that check and run share.
type judgeFlags struct {
	server      serverFlags
	kubernetes  kubernetesFlags
	output      report.Config
	load        []string
	pods, trace bool
}

// add leaves the flags of kubernetes to the command.
func (c *judgeFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.load, "load", "l", nil, "put the objects at `path` in the cluster, unjudged (repeatable)")
	flags.BoolVar(&c.pods, "pods", false, "also judge the Pods and claims that each workload would make")
	c.server.add(cmd)
	addOutput(cmd, &c.output, report.Text, report.YAML, report.JSON, report.JUnit, report.SARIF, report.GitHub)
	flags.BoolVar(&c.trace, "trace", false, "show what each stage did, and what did not run; not with sarif or github")
	addQuiet(cmd, &c.output, "the objects that are admitted with no warning, and the type warnings of loaded policies,")
}

// options returns all that the flags say, but for the paths.
func (c *judgeFlags) options() ([]check.Option, error) {
	if c.trace && (c.output.Format == report.SARIF || c.output.Format == report.GitHub) {
		return nil, usagef("the format %s has no place for --trace", c.output.Format)
	}
	routes, err := c.server.routes()
	opts := []check.Option{check.Server(slices.AppendSeq(c.server.options(), maps.Values(routes))...), check.Option(deploy.Naming(checkFlags))}
	if c.pods {
		opts = append(opts, check.Pods())
	}
	if c.trace {
		opts = append(opts, check.WithTrace())
	}
	if c.output.Format == report.YAML {
		opts = append(opts, check.WithSaved())
	}
	return opts, err
}
