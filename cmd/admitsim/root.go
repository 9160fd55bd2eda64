package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/internal/output/quiet"
)

func newRoot(stdout io.Writer) *cobra.Command {
	var klog bool
	root := &cobra.Command{
		Use:   "admitsim",
		Short: "Get a Kubernetes API server's verdict on manifests, with no cluster",
		Long: `admitsim runs manifests through the API server's write path, with no cluster.

Exit codes: 0 if all is well, 1 if something was denied or failed, 2 if it could not judge.`,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		Args:                       cobra.ArbitraryArgs,
		PersistentPreRun:           func(*cobra.Command, []string) { quiet.Show(klog) },
		RunE:                       noCommand,
	}
	root.SetOut(stdout)
	showFlagSections(root)
	root.PersistentFlags().BoolVar(&klog, "klog", false, "show what the Kubernetes libraries log")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.AddCommand(newCheck(), newRun(), newTest(), newGenerate(), newDiff(), newLint(), newServe(), newSnapshot(), newEnvtest(), newVersion())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args, completion.RunE = cobra.ArbitraryArgs, noCommand // else an unknown shell gets the help, and exit code 0
	}
	return root
}

// noCommand runs when the arguments name no subcommand.
func noCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		cmd.SetOut(cmd.ErrOrStderr())
		return errors.Join(cmd.Help(), exitError(2))
	}
	if meant := cmd.SuggestionsFor(args[0]); len(meant) > 0 {
		return usagef("unknown command %q; did you mean %s?", args[0], strings.Join(meant, " or "))
	}
	return usagef("unknown command %q", args[0])
}

// A usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func needsPaths(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("a PATH is needed")
	}
	return nil
}

func noArgs(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usagef("unexpected argument %q", args[0])
	}
	return nil
}
