package pipelinetest

import (
	"flag"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// callers is a stack that starts at the user's call into this package.
type callers []uintptr

// here must be called directly by an exported function.
func here() callers {
	stack := make(callers, 8)
	return stack[:runtime.Callers(3, stack)]
}

func (c callers) frames() []runtime.Frame {
	var all []runtime.Frame
	for frames, more := runtime.CallersFrames(c), len(c) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		all = append(all, frame)
	}
	return all
}

// lineIn returns the line on which an expectation stands in a table. If a helper made
// it, that is where the function that runs the table calls the helper.
func (c callers) lineIn(table callers) string {
	run := table.frames()[0]
	frames := append(c.frames(), run)
	frame := frames[0]
	if i := slices.IndexFunc(frames[:len(frames)-1], func(f runtime.Frame) bool { return f.Function == run.Function }); i >= 0 {
		frame = frames[i]
	}
	if full := flag.Lookup("test.fullpath"); full == nil || full.Value.String() != "true" {
		frame.File = filepath.Base(frame.File)
	}
	return fmt.Sprintf("%s:%d", frame.File, frame.Line)
}

// failAt is t.Error for a line that is not on the stack.
func failAt(t *testing.T, line, message string) {
	_, _ = fmt.Fprintf(t.Output(), "%s: %s\n", line, message)
	t.Fail()
}
