package main

import (
	"fmt"
	"log"
	"runtime"
	"strings"
	"time"

	"github.com/admitsim/admitsim/pipeline"
)

const listCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lists.%[1]s.example.com}
spec:
  group: %[1]s.example.com
  scope: Namespaced
  names: {kind: Roster, plural: lists}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:%[2]s
          members:
            type: array
            maxItems: 10000
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [name]
            items:
              type: object
              required: [name]
              x-kubernetes-validations: [{rule: self.size < 50, message: too large}]
              properties:
                name: {type: string, maxLength: 20}
                size: {type: integer, default: 1, minimum: 0}
`

// growth measures work at ten times its usual size.
func (b *bench) growth() {
	binary := b.command()
	checking := func(count int) time.Duration {
		return b.median(b.process(binary, "check", "-l", b.route.crd, b.copies(b.route, count)))
	}
	b.grows("check on 10,000 HTTPRoutes, not 1,000", checking(1000), checking(10_000), "")

	unseen := func(properties string) string {
		return uncached(fmt.Sprintf(listCRD, fmt.Sprint("g", time.Now().UnixNano()), properties))
	}
	b.tenfold("New on 300 CRDs, not 30", 30, func(count int) func() {
		var text strings.Builder
		for range count {
			text.WriteString(unseen("") + "---")
		}
		return func() { must(pipeline.New(pipeline.Load(pipeline.YAML(text.String())))) }
	})
	b.tenfold("New on a CRD of 1.4 MB, not 140 kB", 140_000, func(size int) func() {
		var properties strings.Builder
		for i := 0; properties.Len() < size; i++ {
			fmt.Fprintf(&properties, "\n          field%d: {type: string, maxLength: 10, description: %s, x-kubernetes-validations: [{rule: self != 'x%[1]d', message: taken}]}",
				i, strings.Repeat("words ", 200))
		}
		text := unseen(properties.String())
		return func() { must(pipeline.New(pipeline.Load(pipeline.YAML(text)))) }
	})

	p := must(pipeline.New(pipeline.Load(pipeline.YAML(fmt.Sprintf(listCRD, "growth", "")))))
	roster := func(count, size int) pipeline.Source {
		text := "apiVersion: growth.example.com/v1\nkind: Roster\nmetadata: {name: r}\nmembers:\n"
		var members strings.Builder
		for i := range count {
			fmt.Fprintf(&members, "- {name: m%d, size: %d}\n", i, size)
		}
		return pipeline.YAML(text + members.String())
	}
	b.tenfold("an update of a list of 10,000 items, not 1,000", 1000, func(count int) func() {
		request := pipeline.Update(roster(count, 1), roster(count, 2))
		return func() { b.admit(p, request) }
	})
	for _, c := range []struct {
		stage string
		size  int
	}{{"OpenAPI", -1}, {"CEL", 99}} {
		b.tenfold("10,000 "+c.stage+" violations, explained, not 1,000", 1000, func(count int) func() {
			request := pipeline.Create(roster(count, c.size))
			return func() {
				if result := must(p.Admit(b.ctx, request)); len(result.Violations()) != count || result.String() == "" {
					log.Panicf("wanted %d violations: %s", count, result)
				}
			}
		})
	}
}

// tenfold compares the work that prepare makes for a size with that for ten times the size.
func (b *bench) tenfold(what string, size int, prepare func(size int) func()) {
	measure := func(size int) (elapsed time.Duration, allocated uint64) {
		elapsed = b.median(func() time.Duration {
			work, before := prepare(size), stats().TotalAlloc
			defer func() { allocated = stats().TotalAlloc - before }()
			return timed(work)
		})
		return elapsed, allocated
	}
	small, smallBytes := measure(size)
	large, largeBytes := measure(10 * size)
	b.grows(what, small, large, fmt.Sprintf("%.1f times the bytes allocated", float64(largeBytes)/float64(smallBytes)))
}

func stats() runtime.MemStats {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only ages what sync.Pool holds
	runtime.ReadMemStats(&m)
	return m
}

// memory shows that verdicts leave nothing behind.
func (b *bench) memory() {
	p, next := b.app.load(), b.app.objects()
	heapAfter := func(count int) float64 {
		for range count {
			b.admit(p, pipeline.Create(pipeline.Objects(next())))
		}
		return float64(stats().HeapAlloc) / (1 << 20)
	}
	before, after := heapAfter(10_000), heapAfter(1_000_000)
	fmt.Fprintf(b.table, "  the heap after a million more Admit calls\t%.1f MiB\tagainst %.1f MiB\t%.2f times the size\n", after, before, after/before)
}
