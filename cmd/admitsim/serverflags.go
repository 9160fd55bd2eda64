package main

import (
	"crypto/x509"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// serverFlags configure the API server, for each command that runs one.
type serverFlags struct {
	cluster           snapshotFlag
	settings          settingFlags
	enabled, disabled []string
	webhooks, skipped []string
	webhookCA         string
	rbac, skipUnread  bool
}

// A snapshotFlag makes its option once, so that its file is read once.
type snapshotFlag struct {
	path   string
	option pipeline.Option
}

func (f *snapshotFlag) Set(path string) error {
	f.path, f.option = path, pipeline.Snapshot(pipeline.Files(path))
	return nil
}
func (f *snapshotFlag) String() string { return f.path }
func (*snapshotFlag) Type() string     { return "file" }

func (f *serverFlags) add(cmd *cobra.Command) {
	f.rbac = true
	f.addAPIServerFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.skipUnread, "skip-unread", false, "judge as if what the --cluster snapshot did not read did not exist")
	flags.Var(&f.cluster, "cluster", "answer as the cluster that admitsim snapshot described in this `file`")
	flags.StringArrayVar(&f.webhooks, "webhook", nil, "call a webhook, or the conversion of the CRD of that name, at a URL: `NAME=URL` (repeatable)")
	flags.StringVar(&f.webhookCA, "webhook-ca", "", "verify the --webhook servers against this PEM `file`, not their caBundle")
	flags.StringSliceVar(&f.skipped, "skip-webhook", nil, "pass over the webhooks that this `name` or glob matches; one must (repeatable)")
	completeNothing(cmd, "webhook", "skip-webhook")
}

// addAPIServerFlags adds those that kube-apiserver has too.
func (f *serverFlags) addAPIServerFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.enabled, "enable-admission-plugins", nil, "switch on these `plugins`, by their names in kube-apiserver; ServiceAccount is off by default")
	flags.StringSliceVar(&f.disabled, "disable-admission-plugins", nil, "switch off these `plugins`")
	f.settings.add(cmd)
	complete(cmd, "enable-admission-plugins", completePlugins)
	complete(cmd, "disable-admission-plugins", completePlugins)
}

// completePlugins completes the last name in a list.
func completePlugins(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndex(typed, ",")+1]
	var lists []string
	for _, name := range upstream.PluginNames() {
		if strings.HasPrefix(earlier+name, typed) {
			lists = append(lists, earlier+name)
		}
	}
	return lists, cobra.ShellCompDirectiveNoFileComp
}

// options returns the built-in kinds, with their plugins, and RBAC.
func (f *serverFlags) options(more ...builtin.Option) []pipeline.Option {
	plugins := []builtin.Option{builtin.EnablePlugins(f.enabled...), builtin.DisablePlugins(f.disabled...)}
	opts := []pipeline.Option{
		f.cluster.option,
		builtin.Kinds(slices.Concat(plugins, f.settings.options(), more)...),
		pipeline.WithRemedy(pipeline.NeedWebhook, "serve it with --webhook NAME=URL, or pass over it with --skip-webhook NAME"),
		pipeline.WithRemedy(pipeline.NeedNamespace, "give that Namespace to --load or to a suite's load, with the labels that it has in your cluster"),
		pipeline.WithRemedy(pipeline.NeedSnapshot, "load what is missing or take a snapshot that has it, or go on without it with --skip-unread"),
		pipeline.WithRemedy(pipeline.NeedServiceRange, "give that flag, or load the ServiceCIDR"),
		pipeline.WithRemedy(pipeline.NeedRBAC, "leave out --rbac=false"),
	}
	if f.skipUnread {
		opts = append(opts, pipeline.SkipUnread())
	}
	if f.rbac {
		opts = append(opts, builtin.RBAC())
	}
	return opts
}

// routes returns the option that serves or skips each webhook, by its name.
func (f *serverFlags) routes() (map[string]pipeline.Option, error) {
	authority, err := f.authority()
	if err != nil {
		return nil, err
	}
	routes := map[string]pipeline.Option{}
	for _, name := range f.skipped {
		routes[name] = pipeline.SkipWebhooks(name)
	}
	for _, webhook := range f.webhooks {
		name, address, _ := strings.Cut(webhook, "=")
		if name == "" || address == "" {
			return nil, usagef("--webhook takes NAME=URL, and got %q", webhook)
		}
		if _, twice := routes[name]; twice {
			return nil, usagef("the webhook %s is named more than once by --webhook and --skip-webhook", name)
		}
		routes[name] = pipeline.WithWebhookURL(name, address, authority)
	}
	return routes, nil
}

func (f *serverFlags) authority() ([]byte, error) {
	switch {
	case f.webhookCA == "":
		return nil, nil
	case len(f.webhooks) == 0:
		return nil, usagef("--webhook-ca needs --webhook")
	}
	authority, err := manifest.ReadFile(f.webhookCA, 4<<20)
	if err != nil {
		return nil, fmt.Errorf("--webhook-ca: %w", err)
	}
	if !x509.NewCertPool().AppendCertsFromPEM(authority) {
		return nil, fmt.Errorf("--webhook-ca: %s holds no PEM certificate", f.webhookCA)
	}
	return authority, nil
}
