//go:build unix

package envtest

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

var suitePID = os.Getppid()

func isDiscarded(file *os.File) bool {
	own, err := file.Stat()
	null, nullErr := os.Stat(os.DevNull)
	return err == nil && nullErr == nil && os.SameFile(own, null)
}

// openScreen opens the terminal. Where there is none, as in CI, Linux offers the suite's standard error.
func openScreen() (*os.File, error) {
	signal.Ignore(syscall.SIGTTOU) // envtest puts a server in the background, where a write could stop it
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err == nil || os.Getppid() != suitePID {
		return terminal, err
	}
	return os.OpenFile(fmt.Sprintf("/proc/%d/fd/2", suitePID), os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
}
