package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the auth providers that a kubeconfig can name, as in kubectl
	"k8s.io/client-go/tools/clientcmd"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/repository"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/output/progress"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

type snapshotCommand struct {
	rules     *clientcmd.ClientConfigLoadingRules
	overrides clientcmd.ConfigOverrides
	manifests []string
	out       string
}

func newSnapshot() *cobra.Command {
	c := &snapshotCommand{rules: clientcmd.NewDefaultClientConfigLoadingRules()}
	c.rules.MigrationRules = nil // they would copy an old kubeconfig to the default path
	cmd := &cobra.Command{
		Use:   "snapshot [flags]",
		Short: "Describe a live cluster in one file, for --cluster",
		Long: `Snapshot writes down a cluster's release, feature gates, CRDs, Namespaces, policies, webhook
configurations, quotas, classes and RBAC. With --cluster, check, test and serve then answer as
that cluster, offline.

It is the one command that contacts a cluster, and it finds it as kubectl does. It only reads, and
never reads a Secret. What it is forbidden to read is recorded in the file.`,
		Example: `  admitsim snapshot --context prod --for manifests --out prod.yaml
  admitsim check --cluster prod.yaml manifests`,
		Args:              noArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.rules.ExplicitPath, "kubeconfig", "", "find the cluster in this `file`, and not in $KUBECONFIG or ~/.kube/config")
	flags.StringVar(&c.overrides.CurrentContext, "context", "", "use the context of this `name`, and not the current one")
	flags.StringArrayVar(&c.manifests, "for", nil, "add the live counterparts of the manifests at `path` (repeatable)")
	flags.StringVarP(&c.overrides.Context.Namespace, "namespace", "n", "", "the namespace of manifests that name none (default the context's)")
	flags.StringVar(&c.out, "out", input.Stdin, "write the snapshot to this `file`, which must be new, empty or a snapshot, once all is read; - is standard output")
	completeNothing(cmd, "context", "namespace")
	return cmd
}

func (c *snapshotCommand) run(cmd *cobra.Command, _ []string) error {
	// An empty variable in a script must not lead to whichever cluster is the default.
	for _, name := range []string{"kubeconfig", "context", "out"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	file := safefile.File{
		Path: c.out, Remedy: "give --out another path", Private: true,
		Foreign: safefile.Marked("a snapshot", `\A(\s*(#.*|---)\n)*apiVersion: snapshot\.admitsim/v1\s`),
	}
	if c.out != input.Stdin {
		if err := file.Check(); err != nil {
			return err
		}
	}
	data, err := c.take(cmd)
	switch {
	case err != nil:
		return err
	case c.out == input.Stdin:
		_, err = cmd.OutOrStdout().Write(data)
		return err
	}
	return file.Write(data)
}

func (c *snapshotCommand) take(cmd *cobra.Command) ([]byte, error) {
	var manifests []pipeline.Source
	if len(c.manifests) > 0 {
		r := (&repositoryFlags{}).reader(newReader(cmd), "", check.Flux)
		found, err := quietly(cmd.Context(), func() ([]*repository.Deployment, error) { return r.Deployments(c.manifests, nil) })
		if err != nil {
			return nil, err
		}
		for _, d := range found {
			manifests = append(manifests, repository.Source(d.Dir, d.Docs, d.Err))
		}
	}
	kubeconfig := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(c.rules, &c.overrides)
	config, err := kubeconfig.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster is configured; give --kubeconfig or --context, or set KUBECONFIG")
	} else if err != nil {
		return nil, fmt.Errorf("finding the cluster: %w", err)
	}
	namespace, _, err := kubeconfig.Namespace()
	if err != nil {
		return nil, fmt.Errorf("finding the cluster: %w", err)
	}

	shown := &snapshotProgress{to: os.Stderr, shown: time.Now(), forbidden: map[string]bool{}}
	shown.say("reading " + config.Host)
	data, err := interruptibly(cmd.Context(), func() ([]byte, error) {
		return snapshot.Take(progress.Watch(cmd.Context(), shown.add), config, snapshot.Options{For: manifests, Namespace: namespace})
	})
	if err == nil {
		shown.finish(data)
	}
	return data, err
}

// snapshotProgress writes a line now and then, which suits a log as well as a terminal.
type snapshotProgress struct {
	to        io.Writer
	shown     time.Time
	objects   int
	forbidden map[string]bool
}

const progressInterval = time.Second

func (p *snapshotProgress) add(step progress.Step) {
	if p.objects += step.Objects; step.Forbidden {
		p.forbidden[step.Resource] = true
	}
	if time.Since(p.shown) >= progressInterval {
		p.shown = time.Now()
		p.say(fmt.Sprintf("%s so far, at %s", spelling.Count(p.objects, "object"), step.Resource))
	}
}

func (p *snapshotProgress) finish(data []byte) {
	p.say("read " + spelling.Count(p.objects, "object"))
	if file, err := snapshotfile.Parse("", data); err == nil {
		if _, err := upstream.ParseRelease(file.Release); errors.As(err, new(*upstream.RangeError)) {
			p.say(fmt.Sprintf("warning: the cluster is Kubernetes %s, and admitsim has %s to %s; the nearest may admit what the cluster does not",
				file.Release, upstream.Oldest, upstream.Newest))
		}
	}
	if len(p.forbidden) > 0 {
		p.say("warning: forbidden to read some or all of " + strings.Join(slices.Sorted(maps.Keys(p.forbidden)), ", ") +
			"; what could depend on them will get no verdict")
	}
}

func (p *snapshotProgress) say(line string) {
	_, _ = fmt.Fprintln(p.to, "admitsim:", textsafe.Line(line)) // progress is no reason to fail
}
