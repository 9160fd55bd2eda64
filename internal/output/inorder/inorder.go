// Package inorder does work on all cores, and hands over the results in a fixed order.
package inorder

import (
	"context"
	"runtime"
	"sync"
)

// lookAhead is how many results for each core may wait for an earlier one.
const lookAhead = 32

// Each calls take, on the caller's goroutine, with what work makes of each item, in the order
// of the items. It stops when ctx is done or take fails, and leaves no work running.
func Each[T, R any](ctx context.Context, items []T, work func(context.Context, T) R, take func(R) error) error {
	ctx, stop := context.WithCancel(ctx)
	cores := runtime.GOMAXPROCS(0)
	slots := make([]chan R, len(items))
	jobs := make(chan int, cores*lookAhead)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(jobs)
	defer stop()
	for range cores {
		workers.Go(func() {
			for i := range jobs {
				slots[i] <- work(ctx, items[i])
			}
		})
	}
	started := 0
	for i := range items {
		for ; started < min(len(items), i+cap(jobs)); started++ {
			slots[started] = make(chan R, 1)
			jobs <- started
		}
		result := <-slots[i]
		if ctx.Err() != nil { // the result may be about the cancellation
			return context.Cause(ctx)
		}
		if err := take(result); err != nil {
			return err
		}
	}
	return nil
}
