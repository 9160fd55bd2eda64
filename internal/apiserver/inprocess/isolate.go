package inprocess

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
)

// A Crash is a panic in a user's code. The stack goes in the trace, not in a verdict.
type Crash struct {
	Value any
	Stack []byte
}

func (c *Crash) Error() string { return fmt.Sprintf("the handler panicked: %v", c.Value) }

// Isolate runs a user's code on a goroutine of its own, since a failed assertion in it ends that,
// and since it may never return. The error is a *Crash, or that of ctx. After the latter, the
// code may still be running.
func Isolate(ctx context.Context, run func()) (err error) {
	done := make(chan error, 1)
	go func() {
		var err error = &Crash{Value: "runtime.Goexit was called, perhaps by a failed assertion"}
		defer func() {
			if value := recover(); value != nil {
				err = &Crash{value, debug.Stack()}
			}
			done <- err
		}()
		run()
		err = nil
	}()
	select {
	case <-ctx.Done():
	case err = <-done:
	}
	return cmp.Or(ctx.Err(), err) // the code may have returned only because ctx was done
}
