package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/envtest"
)

type envtestCommand struct {
	shared   folderFlags
	settings envtest.Settings
	dir      string
}

func newEnvtest() *cobra.Command {
	c := &envtestCommand{}
	cmd := &cobra.Command{
		Use:   "envtest [flags]",
		Short: "Print a folder that replaces envtest's binaries",
		Long: `Envtest prints a folder for KUBEBUILDER_ASSETS, in which admitsim stands in for kube-apiserver
and etcd. A suite needs no change. The flags hold for each server that is started from the folder,
and override the suite's own. A list of plugins, gates or API versions is added to the suite's.`,
		Example:           `  KUBEBUILDER_ASSETS="$(admitsim envtest --kubernetes 1.35)" go test ./...`,
		Args:              noArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.shared.add(cmd)
	flags.VisitAll(func(flag *pflag.Flag) {
		flag.Value = passedOn{flag.Value, flag.Name, &c.settings.Flags}
		flag.DefValue = "" // pflag no longer knows the type, and would show an empty default in the help
	})
	flags.StringVar(&c.settings.Log, "log", "", "append the servers' problems to this `file`, and not to admitsim.log in the folder")
	flags.StringVar(&c.dir, "dir", "", "make the folder under this `path`, and not under admitsim/envtest in the user's cache")
	return cmd
}

// passedOn keeps each use of a flag for the servers, which parse it again.
type passedOn struct {
	pflag.Value
	name string
	to   *[]string
}

func (p passedOn) Set(value string) error {
	if err := p.Value.Set(value); err != nil {
		return err
	}
	if p.name == "admission-control-config-file" && value != "" { // a server starts in the folder of its suite
		var err error
		if value, err = filepath.Abs(value); err != nil {
			return err
		}
	}
	*p.to = append(*p.to, "--"+p.name+"="+value)
	return nil
}

func (c *envtestCommand) run(cmd *cobra.Command, _ []string) error {
	// A mistake is reported here, where the user sees it.
	if _, _, err := c.shared.build(builtin.Option{}); err != nil {
		return err
	}
	root, err := c.root()
	if err != nil {
		return err
	}
	if log := &c.settings.Log; *log != "" {
		if *log, err = filepath.Abs(*log); err != nil {
			return err
		}
		file, err := envtest.LogFile(*log).Append()
		if err != nil {
			return err
		}
		defer file.Close()
	}
	dir, err := envtest.Install(root, c.settings)
	if err != nil {
		return fmt.Errorf("making the folder: %w; --dir names another place for it", err)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), dir)
	return err
}

func (c *envtestCommand) root() (string, error) {
	if c.dir != "" {
		return filepath.Abs(c.dir)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; --dir names a place for the folder", err)
	}
	return filepath.Join(cache, "admitsim", "envtest"), nil
}
