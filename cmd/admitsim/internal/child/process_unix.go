//go:build unix

package child

import (
	"os"
	"os/exec"
	"syscall"
)

var passedSignals = []os.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP}

// A process leads a group of its own, so that a signal reaches what a script has started. On a
// terminal it stays in ours, because only that group may read from the keyboard.
type process struct {
	pid        int
	onTerminal bool
}

func start(cmd *exec.Cmd) (process, error) {
	terminal, err := os.Open("/dev/tty")
	onTerminal := err == nil
	if onTerminal {
		defer terminal.Close()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: !onTerminal}
	if err := cmd.Start(); err != nil {
		return process{}, err
	}
	return process{cmd.Process.Pid, onTerminal}, nil
}

// signal has no error, since the process may just have ended.
func (p process) signal(s os.Signal) {
	switch {
	case !p.onTerminal:
		_ = syscall.Kill(-p.pid, s.(syscall.Signal))
	case s == syscall.SIGTERM: // the terminal sends the others to the whole group itself
		_ = syscall.Kill(p.pid, syscall.SIGTERM)
	}
}

func (p process) killStragglers() { p.signal(syscall.SIGKILL) }
