package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/serve"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

type serveCommand struct {
	server                serverFlags
	options               serve.Options
	load                  []string
	auditLog, auditPolicy string
}

func newServe() *cobra.Command {
	c := &serveCommand{}
	cmd := &cobra.Command{
		Use:   "serve --kubeconfig FILE [flags]",
		Short: "Run an API server for kubectl, Helm and tests in any language",
		Long: `Serve runs an API server in memory, on loopback, over TLS and behind a random token. Once it
is ready it writes the kubeconfig. It runs no controllers, and stops on SIGINT or SIGTERM.`,
		Example: `  admitsim serve --kubeconfig sim.yaml -l config/crd/bases &
  kubectl --kubeconfig sim.yaml apply -f config/samples`,
		Args:              noArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.options.Kubeconfig, "kubeconfig", "", "write the kubeconfig to this `file` (required)")
	flags.StringArrayVarP(&c.load, "load", "l", nil, "start with the objects at `path` (repeatable)")
	flags.Uint16Var(&c.options.Port, "port", 0, "listen on this `port` of 127.0.0.1, and not on any that is free")
	c.server.add(cmd)
	flags.StringVar(&c.auditLog, "audit-log-path", "", "append audit events to this `file` as JSON lines; - is standard output")
	flags.StringVar(&c.auditPolicy, "audit-policy-file", "", "shape the audit events by the Policy in this `file`")
	completeNothing(cmd, "port")
	return cmd
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	c.options.Log = log.New(safeLines{cmd.ErrOrStderr()}, "admitsim: ", 0)
	p, err := c.pipeline(cmd)
	if cmd.Context().Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	switch c.auditLog {
	case "":
		return c.serve(cmd.Context(), p)
	case "-":
		return c.serveAudited(cmd.Context(), p, os.Stdout)
	}
	file, err := interruptibly(cmd.Context(), safefile.File{ // a pipe waits for its reader
		Path: c.auditLog, Foreign: safefile.Marked("an audit log", `\A\{.*"apiVersion":"audit\.k8s\.io/`),
		Inputs: c.load, Remedy: "give --audit-log-path another path",
	}.Append)
	if cmd.Context().Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(c.serveAudited(cmd.Context(), p, file), file.Close())
}

func (c *serveCommand) checkFlags() error {
	if c.options.Kubeconfig == "" {
		return usagef("--kubeconfig is needed")
	}
	if c.auditPolicy != "" && c.auditLog == "" {
		return usagef("--audit-policy-file needs --audit-log-path")
	}
	if safefile.Same(c.auditLog, c.options.Kubeconfig) {
		return usagef("--audit-log-path and --kubeconfig name the same file")
	}
	for _, webhook := range c.server.webhooks {
		_, address, _ := strings.Cut(webhook, "=")
		if target, err := url.Parse(address); err == nil && target.Host != "" && !isLoopback(target.Hostname()) {
			return usagef("--webhook %s: serve calls webhooks on loopback only", webhook)
		}
	}
	return serve.KubeconfigFile(c.options.Kubeconfig).Check()
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

func (c *serveCommand) pipeline(cmd *cobra.Command) (*pipeline.Pipeline, error) {
	routes, err := c.server.routes()
	if err != nil {
		return nil, err
	}
	r := newReader(cmd)
	docs, err := r.read(cmd.Context(), c.load...)
	if err != nil {
		return nil, err
	}
	if len(r.PassedOver) > 0 {
		c.options.Log.Print("passed over ", strings.Join(r.PassedOver, ", "))
	}
	opts := slices.AppendSeq(c.server.options(), maps.Values(routes))
	opts = append(opts, pipeline.AllowLoopbackWebhooks(), pipeline.Load(input.Sources(docs)...))
	if c.auditPolicy != "" {
		opts = append(opts, pipeline.WithAuditPolicy(pipeline.Files(c.auditPolicy)))
	}
	p, err := pipeline.New(opts...)
	if err != nil {
		return nil, err
	}
	warnings, err := p.PolicyWarnings(cmd.Context())
	for _, w := range warnings {
		c.options.Log.Printf("warning: %s: ValidatingAdmissionPolicy %s: %s: %s", w.Position, w.Policy, w.Field, w.Message)
	}
	return p, err
}

func (c *serveCommand) serve(ctx context.Context, p *pipeline.Pipeline, opts ...pipeline.ClusterOption) error {
	cluster, err := p.NewCluster(opts...)
	if err != nil {
		return err
	}
	err = serve.Run(ctx, cluster.Handler(), c.options)
	// Requests that were not judged have been reported as they happened.
	if unlogged, ok := errors.AsType[*pipeline.AuditLogError](cluster.Close()); ok {
		return errors.Join(err, unlogged)
	}
	return err
}

// serveAudited stops at the first event that cannot be written, so that no log has a silent gap.
func (c *serveCommand) serveAudited(ctx context.Context, p *pipeline.Pipeline, to io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return c.serve(ctx, p, pipeline.AuditLog(&checkedWriter{Writer: to, failed: stop}))
}

// safeLines keeps each message of a log, which may quote a client, to one harmless line.
type safeLines struct{ io.Writer }

func (w safeLines) Write(message []byte) (int, error) {
	_, err := fmt.Fprintln(w.Writer, textsafe.Line(strings.TrimSuffix(string(message), "\n")))
	return len(message), err
}
