package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/discovery"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/envtest"
	"github.com/admitsim/admitsim/internal/options"
	"github.com/admitsim/admitsim/pipeline"
)

// standIn returns the program that admitsim is when it was started under another name, or nil.
func standIn(arg0 string, stdout io.Writer) *cobra.Command {
	cmd := &cobra.Command{Use: envtest.Program(arg0), SilenceErrors: true, SilenceUsage: true}
	var run func(*cobra.Command, envtest.Settings, *envtest.Problems) error
	switch cmd.Use {
	case envtest.APIServerName:
		run = newAPIServer(cmd).run
	case envtest.EtcdName:
		etcd := &envtest.Etcd{}
		etcd.AddFlags(cmd.Flags())
		run = func(cmd *cobra.Command, _ envtest.Settings, problems *envtest.Problems) error {
			return etcd.Run(cmd.Context(), problems)
		}
	default:
		return nil
	}

	settings, unusable := envtest.ReadSettings()
	problems := &envtest.Problems{Log: settings.Log}
	report := func(err error) error {
		if err == nil {
			return nil
		}
		problems.Report(err)
		return exitError(2)
	}
	cmd.Short = "This is admitsim, standing in for " + cmd.Use + " under envtest. See admitsim envtest --help."
	cmd.SetOut(stdout)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if errors.As(err, new(*pflag.NotExistError)) {
			err = fmt.Errorf("%w; admitsim refuses a flag that could change an answer and that it does not simulate", err)
		}
		return report(err)
	})
	cmd.Args = func(cmd *cobra.Command, args []string) error { return report(noArgs(cmd, args)) }
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if unusable != nil {
			return report(unusable)
		}
		return report(run(cmd, settings, problems))
	}
	return cmd
}

// folderFlags are those that admitsim envtest and the kube-apiserver in its folder both take.
type folderFlags struct {
	kubernetes kubernetesFlags
	server     serverFlags
	cluster    clusterFlags
}

func (f *folderFlags) add(cmd *cobra.Command) {
	f.kubernetes.add(cmd)
	f.server.addAPIServerFlags(cmd)
	f.cluster.add(cmd)
}

func (f *folderFlags) build(kinds builtin.Option, more ...pipeline.Option) (*pipeline.Pipeline, []pipeline.ClusterOption, error) {
	opts, err := f.cluster.options()
	if err := cmp.Or(err, f.kubernetes.apply()); err != nil {
		return nil, nil, err
	}
	p, err := pipeline.New(slices.Concat(f.server.options(kinds), more, []pipeline.Option{
		pipeline.AllowLoopbackWebhooks(), options.UnreachableServices(),
		pipeline.WithRemedy(pipeline.NeedWebhook, "give it a URL on loopback, as envtest's WebhookInstallOptions do"),
	})...)
	return p, opts, err
}

// apiServerCommand is admitsim as kube-apiserver.
type apiServerCommand struct {
	folderFlags
	front                 envtest.APIServer
	auditLog, auditPolicy string
}

func newAPIServer(cmd *cobra.Command) *apiServerCommand {
	c := &apiServerCommand{}
	c.add(cmd)
	c.front.AddFlags(cmd.Flags())
	cmd.Flags().StringVar(&c.auditLog, "audit-log-path", "", "append audit events to this `file`; - is standard output")
	cmd.Flags().StringVar(&c.auditPolicy, "audit-policy-file", "", "record the events that the Policy in this `file` asks for")
	return c
}

func (c *apiServerCommand) run(cmd *cobra.Command, settings envtest.Settings, problems *envtest.Problems) error {
	if err := c.override(cmd.Flags(), settings.Flags); err != nil {
		return err
	}
	socket, err := c.front.Listen()
	if err != nil {
		return err
	}
	defer socket.Close()

	opts := []pipeline.Option{c.front.Access()}
	if c.auditPolicy == "" {
		c.auditLog = "" // a real server then records nothing
	} else {
		opts = append(opts, pipeline.WithAuditPolicy(pipeline.Files(c.auditPolicy)))
	}
	p, clusterOpts, err := c.build(c.front.Privileged(), opts...)
	if err != nil {
		return err
	}
	if c.auditLog != "" {
		if err := os.MkdirAll(filepath.Dir(c.auditLog), 0o700); err != nil {
			return fmt.Errorf("--audit-log-path: %w", err)
		}
	}
	go warmUp(c.server)
	clusterOpts = append(clusterOpts, pipeline.OnUnjudged(func(err error) { problems.Report(fmt.Errorf("could not judge %w", err)) }))
	serve := func(ctx context.Context, cluster *pipeline.Cluster) error {
		return c.front.Serve(ctx, socket, cluster.Handler())
	}
	return clusterRun{pipeline: p, options: clusterOpts, auditLog: c.auditLog, serve: serve}.run(cmd.Context())
}

// override parses the folder's flags after the suite's. A list is added to, but the
// folder has the last word on a plugin.
func (c *apiServerCommand) override(flags *pflag.FlagSet, folder []string) error {
	s := &c.server
	enabled, disabled := s.enabled, s.disabled
	s.enabled, s.disabled = nil, nil
	if err := flags.Parse(folder); err != nil {
		return err
	}
	if !slices.Contains(disabled, "ServiceAccount") {
		enabled = append(enabled, "ServiceAccount") // kube-apiserver's default, which envtest switches off
	}
	decided := slices.Concat(s.enabled, s.disabled)
	isDecided := func(plugin string) bool { return slices.Contains(decided, plugin) }
	s.enabled = append(s.enabled, slices.DeleteFunc(enabled, isDecided)...)
	s.disabled = append(s.disabled, slices.DeleteFunc(disabled, isDecided)...)
	return nil
}

// warmUp sets up every group while envtest waits to check the server's health. Its first request is for discovery.
func warmUp(server serverFlags) {
	p, err := pipeline.New(server.options()...)
	if err != nil {
		return // the server has the same mistake, and reports it
	}
	if cluster, err := p.NewCluster(); err == nil {
		defer cluster.Close()
		_, _ = discovery.NewDiscoveryClientForConfigOrDie(cluster.RESTConfig()).ServerGroups()
	}
}
