package report

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// lookAhead is how many entries for each core may wait for an earlier one.
const lookAhead = 32

// InOrder judges items on all cores, and adds their entries to r in the order of the items.
// It stops when ctx is done or the output fails.
func InOrder[T any](ctx context.Context, r *Report, items []T, judge func(context.Context, T) Entry) error {
	type job struct {
		item T
		slot chan Entry
	}
	workers := runtime.GOMAXPROCS(0)
	jobs, slots := make(chan job, workers*lookAhead), make(chan chan Entry, workers*lookAhead)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(jobs)
		defer close(slots)
		for _, item := range items {
			slot := make(chan Entry, 1)
			select {
			case slots <- slot:
				jobs <- job{item, slot}
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		return nil
	})
	for range workers {
		group.Go(func() error {
			for j := range jobs {
				j.slot <- judge(ctx, j.item)
			}
			return nil
		})
	}
	group.Go(func() error {
		for slot := range slots {
			entry := <-slot
			if ctx.Err() != nil { // the entry may be about the cancellation
				return context.Cause(ctx)
			}
			if err := r.Add(entry); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}
