package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

func addOutput(cmd *cobra.Command, config *report.Config, formats ...string) {
	addChoice(cmd, &config.Format, "output", "o", "the format", formats...)
}

func addQuiet(cmd *cobra.Command, config *report.Config, what string) {
	cmd.Flags().BoolVarP(&config.Quiet, "quiet", "q", false, "leave "+what+" out of the text")
}

// reporting gives work a report, and ends it. An error of work goes into the report, so
// that what is written is a whole document however the command ends.
func reporting(cmd *cobra.Command, config report.Config, work func(context.Context, *report.Report) error) error {
	config.Command, config.Version, config.Stdout, config.Stderr = cmd.Name(), moduleVersion(), os.Stdout, os.Stderr
	out := report.New(config)
	if len(config.Releases) > 0 {
		work = func(ctx context.Context, out *report.Report) error { return runReleases(ctx, cmd, out) }
	}
	err := work(cmd.Context(), out)
	if cmd.Context().Err() != nil {
		err = fmt.Errorf("stopped before the end: %w", context.Cause(cmd.Context()))
	}
	if !errors.Is(err, report.ErrOutput) { // Close returns that one
		out.Fail(err)
	}
	code, err := out.Close()
	if err == nil && code != 0 {
		return exitError(code)
	}
	return err
}

// A reader reads manifests, and gives up on a pipe that blocks when a signal comes.
type reader struct{ *input.Reader }

func newReader(cmd *cobra.Command) reader { return reader{input.NewReader(cmd.InOrStdin())} }

func (r reader) read(ctx context.Context, paths ...string) ([]pipeline.Document, error) {
	return interruptibly(ctx, func() ([]pipeline.Document, error) { return r.Read(paths...) })
}

// notePassedOver must not follow a read that was given up.
func (r reader) notePassedOver(out *report.Report) {
	if len(r.PassedOver) > 0 {
		out.Notef("passed over %s", spelling.Few(r.PassedOver))
	}
}

// interruptibly abandons work, which takes no context, if ctx is done first.
func interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var (
		result, none T
		done         = make(chan error, 1)
	)
	if ctx.Err() != nil {
		return none, context.Cause(ctx)
	}
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
