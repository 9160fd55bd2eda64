package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/manifest"
)

// A process can answer as only one release. For several, the command starts itself again
// for each, with the same arguments and with childVariable naming the release.
const childVariable = "ADMITSIM_CHILD_RELEASE"

// runReleases stands in for a command's own work when it is to run for several releases.
func runReleases(ctx context.Context, cmd *cobra.Command, out *report.Report) error {
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("finding this program, to run it for each release: %w", err)
	}
	stdin, err := interruptibly(ctx, func() ([]byte, error) { return sharedInput(cmd) })
	if err != nil {
		return err
	}
	return out.Merge(func(release string) (report.Transcript, error) {
		var stdout, stderr bytes.Buffer
		child := exec.CommandContext(ctx, program, os.Args[1:]...)
		child.Env = append(os.Environ(), childVariable+"="+release)
		child.Stdin, child.Stdout, child.Stderr = bytes.NewReader(stdin), &stdout, &stderr
		exit := child.Run() // which is not 0 after a denial
		transcript, err := report.ReadTranscript(&stdout)
		if err != nil {
			return transcript, fmt.Errorf("the run ended without a report: %w\n%s", cmp.Or(exit, err), &stderr)
		}
		_, _ = stderr.WriteTo(cmd.ErrOrStderr()) // what --klog shows
		return transcript, nil
	})
}

// sharedInput reads standard input if the command line names it, so that each child can
// be given all of it. Any other pipe would be emptied by whichever child came first.
func sharedInput(cmd *cobra.Command) ([]byte, error) {
	values := slices.Clone(cmd.Flags().Args())
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = append(values, list.GetSlice()...)
		} else {
			values = append(values, f.Value.String())
		}
	})
	wanted := false
	for _, value := range values {
		if value == input.Stdin || value == "/dev/stdin" {
			wanted = true
		} else if info, err := os.Stat(value); err == nil && info.Mode()&fs.ModeNamedPipe != 0 || strings.HasPrefix(value, "/dev/fd/") {
			return nil, fmt.Errorf("%s can be read only once, and there are several releases; save it in a file, or pass it as %s", value, input.Stdin)
		}
	}
	if !wanted {
		return nil, nil
	}
	data, err := manifest.ReadAll(cmd.InOrStdin())
	if err != nil {
		return nil, fmt.Errorf("<stdin>: %w", err)
	}
	return data, nil
}
