package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
	"github.com/admitsim/admitsim/suite/generate"
)

type generateCommand struct {
	options         generate.Options
	samples, suites []string
	kubernetes      kubernetesFlags
}

func newGenerate() *cobra.Command {
	c := &generateCommand{}
	cmd := &cobra.Command{
		Use:   "generate [flags] PATH...",
		Short: "Write a suite that pins the rules and defaults of CRDs",
		Long: `Generate writes a suite for the CRDs and XRDs in the paths, which fails when a rule, a default or
what is required changes. It then lists the rules for which it has no case. A path is a file, a
folder, a glob, or - for standard input.

The cases pin what the CRDs do today. Read them, and judge whether that is right.

Exit codes: 0 if it wrote a suite or no rule needed a case, 1 if no rule got a case, 2 if
something could not be read or written.`,
		Example: `  admitsim generate --out tests/generated.suite.yaml config/crd/bases
  admitsim generate --only-cel --sample config/samples --uncovered-by tests/app.suite.yaml config/crd/bases`,
		Args: needsPaths,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.options.File, "out", "", "write the suite to this `file`, and not to standard output")
	flags.StringArrayVar(&c.samples, "sample", nil, "make the cases from the valid objects at `path` (repeatable)")
	flags.StringArrayVar(&c.suites, "uncovered-by", nil, "write cases only for the rules that the `suite` leaves untested (repeatable)")
	addScope(cmd, &c.options.Scope, "write cases")
	c.kubernetes.addRelease(cmd)
	return cmd
}

func (c *generateCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.kubernetes.apply(); err != nil {
		return err
	}
	foundNothing := false
	err := reporting(cmd, report.Config{Format: report.Text, Noun: "rule", OwnDocument: true}, func(ctx context.Context, out *report.Report) error {
		result, file, err := c.generate(ctx, newReader(cmd), paths, out)
		if err != nil {
			return err
		}
		var summary strings.Builder
		if err := result.WriteText(&summary); err != nil {
			return err
		}
		foundNothing = result.YAML == nil && len(result.Gaps) > 0
		switch {
		case foundNothing:
			out.Notef("no rule got a case, so no suite is written")
		case result.YAML == nil:
			out.Notef("no rule needs a case, so no suite is written")
		case file.Path == "":
			if _, err := cmd.OutOrStdout().Write(result.YAML); err != nil {
				return err
			}
		default:
			if err := cmp.Or(os.MkdirAll(filepath.Dir(file.Path), 0o777), file.Write(result.YAML)); err != nil {
				return err
			}
		}
		if file.Path == "" || file.IsStream() {
			_, err = io.WriteString(cmd.ErrOrStderr(), summary.String())
			return err
		}
		return out.Document(summary.String(), nil)
	})
	if err == nil && foundNothing {
		return exitError(1)
	}
	return err
}

// generate refuses, before the search, an output file that it would be a loss to write.
func (c *generateCommand) generate(ctx context.Context, r reader, paths []string, out *report.Report) (*generate.Result, safefile.File, error) {
	file := safefile.File{Path: c.options.File, Remedy: "give --out another path", Foreign: func(head []byte) string {
		if generate.IsUnedited(head) {
			return ""
		}
		return "admitsim generate did not write, or somebody has edited"
	}}
	definitions, err := r.read(ctx, paths...)
	if err != nil {
		return nil, file, err
	}
	var samples []pipeline.Document
	if len(c.samples) > 0 {
		if samples, err = r.read(ctx, c.samples...); err != nil {
			return nil, file, err
		}
	}
	r.notePassedOver(out)
	opts := c.options
	opts.Samples = input.Sources(samples)
	if len(c.suites) > 0 {
		if opts.Covered, file.Inputs, err = coveredBy(ctx, c.suites, out); err != nil {
			return nil, file, err
		}
	}
	if file.Path != "" {
		if err := file.Check(); err != nil {
			return nil, file, err
		}
		if file.IsStream() {
			opts.File = ""
		}
	}
	result, err := generate.Suite(ctx, opts, input.Sources(definitions)...)
	return result, file, err
}

// coveredBy runs suites as admitsim test does. It returns their coverage and the files that they read.
func coveredBy(ctx context.Context, paths []string, out *report.Report) (_ *coverage.Report, files []string, _ error) {
	suites, err := interruptibly(ctx, func() ([]*suite.Suite, error) { return suite.Read(paths...) })
	if err != nil {
		return nil, nil, err
	}
	var recorder coverage.Recorder
	for _, s := range suites {
		outcomes, err := s.Run(ctx, suite.Options{Pipeline: append((&serverFlags{rbac: true}).options(), recorder.Option())})
		if err != nil {
			return nil, nil, err
		}
		if failed := slices.DeleteFunc(outcomes, suite.Outcome.Passed); len(failed) > 0 {
			out.Notef("%s of %s did not pass; run admitsim test to see why", spelling.Count(len(failed), "case"), s.File)
		}
		files = append(files, s.Files()...)
	}
	return recorder.Report(), files, nil
}

// addScope adds the flags that choose among rules.
func addScope(cmd *cobra.Command, scope *coverage.Scope, verb string) {
	flags := cmd.Flags()
	flags.BoolVar(&scope.OnlyCEL, "only-cel", false, verb+" only for CEL rules")
	flags.StringArrayVar(&scope.Versions, "only-version", nil, verb+" only for this `version` of the CRDs (repeatable)")
	flags.StringArrayVar(&scope.Paths, "only-path", nil, verb+" only at and below this `field`, such as spec.ports (repeatable)")
	flags.BoolVar(&scope.SkipStatus, "skip-status", false, verb+" only outside status")
	completeNothing(cmd, "only-version")
	completeNothing(cmd, "only-path")
}
