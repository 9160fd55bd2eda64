// Command deploy records what real clients make of the scenarios in a folder, on a real server that it starts.
//
//	go run ./cmd/deploy ../testdata/deployments/clients
//	go run ./cmd/deploy -pods ../testdata/deployments/pods
//
// kubectl, helm (4), helm3, flux-apply and argocd-sync (from peers/) and kube-controller-manager must be on the PATH.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/admitsim/admitsim/conformance/edits"
	"github.com/admitsim/admitsim/internal/replay/scenario"
)

var (
	only      = flag.String("run", "", "record only the scenarios whose names match this `regexp`")
	pods      = flag.Bool("pods", false, "run the controllers of workloads, and record whether each rollout ends; only for kubectl")
	clients   = flag.String("clients", "kubectl,kubectl-ssa,helm,helm3,flux,argocd", "record these `clients`, and keep the recordings of the others")
	parallel  = flag.Int("parallel", 4, "how many scenarios to record at once")
	editCount = flag.Int("edits", 0, "record this many random edits of the scenarios in their place, into the folder of -out")
	seed      = flag.Uint64("seed", 1, "the same seed gives the same edits")
	out       = flag.String("out", "", "the `folder` for -edits")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := record(ctx, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "deploy:", err)
		os.Exit(1)
	}
}

func record(ctx context.Context, args []string) (err error) {
	if len(args) != 1 || (*editCount > 0) != (*out != "") {
		return errors.New("name one folder of scenarios, and give -edits and -out together or not at all")
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	scenarios, err := scenario.In(args[0])
	if err != nil {
		return err
	}
	scenarios = slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool { return !wanted.MatchString(s.Name()) })
	if len(scenarios) == 0 {
		return errors.New("no scenario matches -run")
	}
	if *editCount > 0 {
		if scenarios, err = edits.Write(scenarios, *editCount, *seed, *out); err != nil {
			return err
		}
	}
	c, err := startCluster(ctx, filepath.Join(args[0], "..", scenario.Common))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.stop()) }()

	var work errgroup.Group
	work.SetLimit(*parallel)
	for _, s := range scenarios {
		work.Go(func() error {
			err := c.record(ctx, s)
			if err != nil {
				err = fmt.Errorf("%s: %w", s.Name(), err)
				fmt.Println(err)
			} else {
				fmt.Println(s.Name(), "is recorded")
			}
			return err
		})
	}
	return work.Wait()
}

func (c *cluster) record(ctx context.Context, s *scenario.Scenario) error {
	recordings, err := s.Recordings()
	if errors.Is(err, fs.ErrNotExist) {
		recordings = map[string]scenario.Recording{}
	} else if err != nil {
		return err
	}
	for client := range strings.SplitSeq(*clients, ",") {
		if *pods && client != "kubectl" {
			continue
		}
		var (
			r                scenario.Recording
			install, upgrade = s.Namespaces(client)
		)
		if err := c.inNamespace(ctx, s, install, client, func(a *app) (err error) {
			r.Install, err = a.deploy(ctx, a.After)
			return err
		}); err != nil {
			return err
		}
		if err := c.inNamespace(ctx, s, upgrade, client, func(a *app) error { return a.upgrade(ctx, &r) }); err != nil {
			return err
		}
		recordings[client] = r
	}
	return s.Record(recordings)
}
