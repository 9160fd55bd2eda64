package main

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/envtest"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/serve"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/pipeline"
)

type serveCommand struct {
	server                serverFlags
	kubernetes            kubernetesFlags
	cluster               clusterFlags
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
is ready it writes the kubeconfig. It runs only the --controllers, and stops on SIGINT or SIGTERM.

Exit codes: 0 when it is stopped, 2 if it cannot start or has lost audit events.`,
		Example: `  admitsim serve --kubeconfig sim.yaml -l config/crd/bases &
  kubectl --kubeconfig sim.yaml apply -k config/samples   # once sim.yaml is there`,
		Args:              noArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.options.Kubeconfig, "kubeconfig", "", "write the kubeconfig to this `file` (required)")
	flags.StringArrayVarP(&c.load, "load", "l", nil, "start with the objects at `path` (repeatable)")
	flags.Uint16Var(&c.options.Port, "port", 0, "listen on this `port` of 127.0.0.1, and not on any that is free")
	c.kubernetes.add(cmd)
	c.server.add(cmd)
	c.cluster.add(cmd)
	flags.StringVar(&c.auditLog, "audit-log-path", "", "append audit events to this `file` as JSON lines; - is standard output")
	flags.StringVar(&c.auditPolicy, "audit-policy-file", "", "shape the audit events by the Policy in this `file`")
	completeNothing(cmd, "port")
	return cmd
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) error {
	opts, err := c.cluster.options()
	if err := cmp.Or(err, c.checkFlags(), c.kubernetes.apply()); err != nil {
		return err
	}
	c.options.Log = log.New(safeLines{cmd.ErrOrStderr()}, "admitsim: ", 0)
	p, err := c.pipeline(cmd)
	if cmd.Context().Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	opts = append(opts, pipeline.OnUnjudged(func(err error) { c.options.Log.Print("could not judge ", err) }))
	return clusterRun{pipeline: p, options: opts, auditLog: c.auditLog, inputs: c.load, serve: c.options.Run}.run(cmd.Context())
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
		if target, err := url.Parse(address); err == nil && target.Host != "" && !envtest.IsLoopback(target.Hostname()) {
			return usagef("--webhook %s: serve calls webhooks on loopback only", webhook)
		}
	}
	return serve.KubeconfigFile(c.options.Kubeconfig).Check()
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
	opts = append(opts, pipeline.AllowLoopbackWebhooks(), logCaveats(c.options.Log), pipeline.Load(input.Sources(docs)...))
	if c.auditPolicy != "" {
		opts = append(opts, pipeline.WithAuditPolicy(pipeline.Files(c.auditPolicy)))
	}
	p, err := pipeline.New(opts...)
	if err != nil {
		return nil, err
	}
	warnings, err := p.PolicyWarnings(cmd.Context())
	for _, w := range warnings {
		c.options.Log.Printf("warning: %s: %s", w.Position, w)
	}
	return p, err
}

// logCaveats logs each caveat once, since clients see only the server's answers.
func logCaveats(to *log.Logger) pipeline.Option {
	var logged sync.Map
	return pipeline.Observe(func(result *pipeline.Result) {
		for _, caveat := range result.Caveats() {
			if _, again := logged.LoadOrStore(caveat, true); !again {
				to.Print("note: ", caveat.Message)
			}
		}
	})
}

// safeLines keeps each message of a log, which may quote a client, to one harmless line.
type safeLines struct{ io.Writer }

func (w safeLines) Write(message []byte) (int, error) {
	_, err := fmt.Fprintln(w.Writer, textsafe.Line(strings.TrimSuffix(string(message), "\n")))
	return len(message), err
}
