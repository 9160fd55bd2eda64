// Command speed measures admitsim, envtest, kubeconform and kubectl-validate in one run, and
// prints the ratios. Run it from the folder conformance, on an idle machine:
//
//	go run ./speed
//	go run ./speed -only processes,verdicts
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/admitsim/admitsim/internal/output/quiet"
)

var sections = []struct {
	name    string
	measure func(*bench)
}{
	{"gates", (*bench).gates},
	{"overlays", (*bench).overlays},
	{"tree", (*bench).tree},
	{"processes", (*bench).processes},
	{"rebuilds", (*bench).rebuilds},
	{"verdicts", (*bench).verdicts},
	{"clusters", (*bench).clusters},
	{"dropin", (*bench).dropIn},
	{"cascades", (*bench).cascades},
	{"policies", (*bench).policies},
	{"growth", (*bench).growth},
	{"memory", (*bench).memory},
}

func main() {
	only := flag.String("only", "", "the sections to run, with commas between them")
	runs := flag.Int("runs", 5, "how many times to measure each figure, of which the median is shown")
	flag.Parse()
	log.SetFlags(0)
	quiet.Silence()
	ctrllog.SetLogger(logr.Discard())

	b := &bench{ctx: context.Background(), runs: *runs, scratch: must(os.MkdirTemp("", "admitsim-speed"))}
	defer os.RemoveAll(b.scratch)
	b.findInputs()
	fmt.Printf("%s, %s/%s, %d cores, median of %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), b.runs)
	measured := false
	for _, section := range sections {
		if *only == "" || slices.Contains(strings.Split(*only, ","), section.name) {
			b.table, measured = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0), true
			fmt.Printf("\n%s\n", section.name)
			section.measure(b)
			check(b.table.Flush())
		}
	}
	if !measured {
		log.Panicf("there is no section %q", *only)
	}
}

// bench holds what the sections share.
type bench struct {
	ctx     context.Context
	runs    int
	scratch string
	table   *tabwriter.Writer

	route, app input
	// gatewayAPI is the folder of its standard CRDs.
	gatewayAPI string
}

// faster prints how many times sooner ours was than a peer's.
func (b *bench) faster(what string, ours time.Duration, peer string, theirs time.Duration, remark string) {
	fmt.Fprintf(b.table, "  %s\t%s\t%s %s\t%.1f times faster\t%s\n", what, round(ours), peer, round(theirs), float64(theirs)/float64(ours), remark)
}

// grows prints how many times longer the larger input took.
func (b *bench) grows(what string, small, large time.Duration, remark string) {
	fmt.Fprintf(b.table, "  %s\t%s\tagainst %s\t%.1f times the time\t%s\n", what, round(large), round(small), float64(large)/float64(small), remark)
}

func round(d time.Duration) time.Duration {
	unit := time.Nanosecond
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

// median measures b.runs times.
func (b *bench) median(measure func() time.Duration) time.Duration { return b.inTurns(measure)[0] }

// inTurns returns the median of each measure. They take turns, so that all meet the same noise.
func (b *bench) inTurns(measures ...func() time.Duration) (medians []time.Duration) {
	times := make([][]time.Duration, len(measures))
	for range b.runs {
		for i, measure := range measures {
			times[i] = append(times[i], measure())
		}
	}
	for _, own := range times {
		slices.Sort(own)
		medians = append(medians, own[len(own)/2])
	}
	return medians
}

// process returns the measure of a whole process.
func (b *bench) process(name string, args ...string) func() time.Duration {
	return func() time.Duration { return timed(func() { b.run(exec.Command(name, args...)) }) }
}

// each returns the time of one call in a run of count.
func (b *bench) each(count int, call func()) time.Duration {
	return b.median(func() time.Duration {
		return timed(func() {
			for range count {
				call()
			}
		}) / time.Duration(count)
	})
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// check panics, so that the deferred calls stop the servers.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
