// Command record writes the real servers' answers beside each case that it is given.
//
//	go run ./cmd/record -kubernetes all ../testdata/cases/crd/new-case.yaml
//
// Its arguments are case files or folders of them. It starts the servers
// itself, so an answer cannot be recorded from anything else.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/internal/upstream"
)

var (
	kubernetes = flag.String("kubernetes", upstream.Newest.String(), "the releases to record, with commas between them, or all")
	missing    = flag.Bool("missing", false, "pass over what is recorded already")
	servers    = flag.Int("servers", 1, "how many servers to run at once")
	reuse      = flag.Bool("reuse", false, "empty a server's etcd between cases, which is quicker than starting another")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := record(ctx, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(1)
	}
}

func record(ctx context.Context, args []string) error {
	cases, err := load(args)
	if err != nil {
		return err
	}
	releases, err := chosenReleases()
	if err != nil {
		return err
	}
	var errs []error
	for _, release := range slices.Backward(releases) { // the older ones are kept as differences from the newest
		if _, err := realserver.BuildRelease(ctx, release); err != nil {
			return err
		}
		errs = append(errs, recordOn(ctx, release, cases))
	}
	return errors.Join(errs...)
}

func load(args []string) ([]*replay.Case, error) {
	if len(args) == 0 {
		return nil, errors.New("name the case files to record, or their folders")
	}
	var cases []*replay.Case
	for _, arg := range args {
		paths, err := replay.Find(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			c, err := replay.Load(path)
			if err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func chosenReleases() ([]upstream.Release, error) {
	if *kubernetes == "all" {
		return upstream.Releases(), nil
	}
	var releases []upstream.Release
	for text := range strings.SplitSeq(*kubernetes, ",") {
		release, err := upstream.ParseRelease(text)
		if err != nil {
			return nil, err
		}
		releases = append(releases, release)
	}
	slices.Sort(releases)
	return releases, nil
}

func recordOn(ctx context.Context, release upstream.Release, cases []*replay.Case) error {
	queue := make(chan *replay.Case, len(cases))
	for _, c := range cases {
		if !*missing || !isRecorded(c, release) {
			queue <- c
		}
	}
	close(queue)
	errs := make([]error, max(*servers, 1))
	var workers sync.WaitGroup
	for i := range errs {
		workers.Go(func() {
			r := recorder{release: release}
			for c := range queue {
				if ctx.Err() == nil {
					errs[i] = errors.Join(errs[i], r.record(ctx, c))
				}
			}
			errs[i] = errors.Join(errs[i], r.stop())
		})
	}
	workers.Wait()
	return errors.Join(append(errs, ctx.Err())...)
}

func isRecorded(c *replay.Case, release upstream.Release) bool {
	_, err := c.Recorded()
	if release != upstream.Newest {
		_, err = c.RecordedOn(release.String())
	}
	return err == nil
}

// A recorder records one case at a time.
type recorder struct {
	release upstream.Release
	// kept is the server that -reuse keeps between cases.
	kept   *realserver.Server
	rewind func(context.Context) error
}

func (r *recorder) record(ctx context.Context, c *replay.Case) error {
	answers, err := r.run(ctx, c)
	if r.release == upstream.Newest && err == nil {
		err = c.Record(answers)
	} else if outcome, failure := replay.OutcomeOf(answers, err); r.release != upstream.Newest && failure == nil {
		err = c.RecordOn(r.release.String(), outcome)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%s on %s: %w", c.Name, r.release, err), r.stop())
	}
	fmt.Printf("%s on %s: %d steps recorded\n", c.Name, r.release, len(answers))
	return nil
}

func (r *recorder) run(ctx context.Context, c *replay.Case) (answers []replay.Answer, err error) {
	if !*reuse || c.ServerFlags != "" || c.AdmissionConfiguration != nil {
		return realserver.RunRelease(ctx, r.release, c)
	}
	if r.kept != nil {
		err = r.rewind(ctx)
		time.Sleep(realserver.Settle)
	} else if r.kept, err = realserver.StartRelease(ctx, r.release); err == nil {
		time.Sleep(realserver.Settle) // for the last of its own objects
		r.rewind, err = r.kept.Mark(ctx)
	}
	if err != nil {
		return nil, err
	}
	return replay.Run(ctx, c, r.kept.Config, replay.Options{Settle: realserver.Settle})
}

func (r *recorder) stop() error {
	kept := r.kept
	if r.kept = nil; kept == nil {
		return nil
	}
	return kept.Stop()
}
