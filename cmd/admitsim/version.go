package main

import (
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/upstream"
)

func newVersion() *cobra.Command {
	var output report.Config
	cmd := &cobra.Command{
		Use:               "version",
		Short:             "Print the version, and the Kubernetes release that it answers as",
		Args:              noArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			release := upstream.Newest.GitVersion()
			if output.Format == report.JSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{
					"formatVersion": 1, "admitsim": moduleVersion(), "kubernetes": release, "go": runtime.Version(),
				})
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "admitsim %s\nKubernetes %s\n%s %s/%s\n", moduleVersion(), release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
	addOutput(cmd, &output, report.Text, report.JSON)
	return cmd
}

// version is set by the linker in a release's binaries.
var version string

func moduleVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
