// Admitsim tells what a Kubernetes API server would answer to manifests and what it
// would save, with no cluster. Run admitsim --help for the commands; each has a
// page in docs/reference/commands.
//
// It exits with 0 if all is well, 1 if something was denied or failed, and 2 if it
// could not judge.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

func main() {
	// The ballast puts off the garbage collector, which would otherwise run again and
	// again while a young heap grows. Its pages are never touched, so they take no memory.
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 48<<20)
	}
	quiet.Silence()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	// A write to a closed pipe then fails like any other, and does not kill.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	stdout := &checkedWriter{Writer: os.Stdout, failed: stop}
	root := standIn(os.Args[0], stdout)
	if root == nil {
		root = newRoot(stdout)
	}
	cmd, err := root.ExecuteContextC(ctx)
	runtime.KeepAlive(ballast)
	os.Exit(exitCode(cmd, cmp.Or(stdout.err, err)))
}

// An exitError ends a command whose report has said why.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

func exitCode(cmd *cobra.Command, err error) int {
	var code exitError
	if err == nil || errors.As(err, &code) {
		return int(code)
	}
	cmd.PrintErrln("error:", textsafe.Block(err.Error()))
	if errors.As(err, new(usageError)) {
		cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return 2
}

// checkedWriter notices a failed write on behalf of code that carries on after one.
type checkedWriter struct {
	io.Writer
	failed func()
	err    error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if err != nil && w.err == nil {
		w.err = fmt.Errorf("writing the output: %w", err)
		w.failed()
	}
	return n, err
}
