// Package quiet keeps the Kubernetes libraries from logging through klog, as they do
// for some denials, warnings and failed webhook calls.
package quiet

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"
	"k8s.io/klog/v2/textlogger"
)

var shown atomic.Bool

// Silence takes over klog's output for the whole process. klog does not synchronise a
// change of logger, so call it from init or at the start of main.
func Silence() {
	// The logger takes every level, so that klog's own -v still decides.
	config := textlogger.NewConfig(textlogger.Output(gate{}), textlogger.Verbosity(math.MaxInt32))
	klog.SetLoggerWithOptions(textlogger.NewLogger(config), klog.WriteKlogBuffer(pass))
	utilruntime.ErrorHandlers = slices.DeleteFunc(slices.Clone(utilruntime.ErrorHandlers), throttles)
}

// throttles reports whether a handler is upstream's pause between two logged errors. That
// counts from the last one by any clock, so under testing/synctest it can last for decades.
func throttles(handler utilruntime.ErrorHandler) bool {
	name := runtime.FuncForPC(reflect.ValueOf(handler).Pointer()).Name()
	return strings.HasPrefix(name, "k8s.io/apimachinery/") && strings.Contains(name, "backoffError")
}

// Show lets what Silence holds back through to standard error, or stops that again.
// It is safe to call at any time.
func Show(show bool) { shown.Store(show) }

type gate struct{}

func (gate) Write(line []byte) (int, error) {
	pass(line)
	return len(line), nil
}

// pass never holds back a fatal line, since the process is about to end with no other word.
func pass(line []byte) {
	if shown.Load() || bytes.HasPrefix(line, []byte("F")) {
		_, _ = os.Stderr.Write(line)
	}
}
