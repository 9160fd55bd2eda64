package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/child"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/repository"
	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/pipeline"
)

// A runCommand is a check whose objects come from the user's own client.
type runCommand struct{ judgeFlags }

func newRun() *cobra.Command {
	c := &runCommand{judgeFlags{output: report.Config{Noun: "write", Verdicts: objectVerdicts}}}
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND [ARG...]",
		Short: "Run Helm, kubectl or a script against a simulated cluster, and judge its writes",
		Long: `Run starts a cluster on loopback, runs the command with a kubeconfig for it, and then reports
each write. Nothing waits: a Job completes, a workload becomes ready, a claim is bound, and
garbage is collected.

Exit codes: 0 if all writes are admitted, 1 if any is denied, even if the command hid that,
2 if a request could not be judged or the command failed for another reason.`,
		Example: `  admitsim run -- helm install web ./chart --wait
  admitsim run --cluster prod.yaml --pods -- helm upgrade --install web ./chart
  admitsim run -l policies -o junit -- ./deploy.sh`,
		RunE: c.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().SetInterspersed(false)
	c.kubernetes.add(cmd)
	c.add(cmd)
	return cmd
}

func (c *runCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("a COMMAND is needed")
	}
	if other := child.OtherCluster(args); other != "" {
		return usagef("the command could reach another cluster through %s; leave that out, since run gives it a kubeconfig", other)
	}
	if err := c.kubernetes.apply(); err != nil {
		return err
	}
	opts, err := c.options()
	if err != nil {
		return err
	}
	opts = append(opts, check.Option(deploy.Running(c.client(args))))
	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		files := newReader(cmd)
		r := &repository.Reader{Reader: files.Reader}
		loaded, err := quietly(ctx, func() ([]*manifest.Document, error) { return r.Load(c.load...) })
		if err != nil {
			return err
		}
		if files.notePassedOver(out); len(loaded) > 0 {
			opts = append(opts, check.Load(repository.Source("--load", loaded, nil)))
		}
		prepared, err := interruptibly(ctx, func() (*check.Check, error) { return check.New(ctx, pipeline.Source{}, opts...) })
		if err != nil {
			return err
		}
		c.remark(out, prepared.Findings())
		wrote := false
		err = prepared.Each(ctx, func(result check.Result) error {
			wrote = true
			return addObject(out, result, "")
		})
		if err == nil && !wrote {
			out.Remark(check.Finding{Level: check.Warning, Topic: "warning", Message: "the command wrote nothing to the cluster"})
		}
		return err
	})
}

// client leaves standard output to the report, unless that is text for a person.
func (c *runCommand) client(args []string) deploy.OwnClient {
	return func(kubeconfig []byte) (string, error) {
		var complaint bytes.Buffer
		command := child.Command{Args: args, Stdin: os.Stdin, Stdout: os.Stderr, Stderr: io.MultiWriter(&complaint, os.Stderr)}
		if c.output.Format == report.Text {
			command.Stdout = os.Stdout
		}
		if err := command.Run(kubeconfig); err != nil {
			return complaint.String(), fmt.Errorf("%s failed: %w", args[0], err)
		}
		return "", nil
	}
}
