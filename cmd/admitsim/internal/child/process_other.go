//go:build !unix

package child

import (
	"os"
	"os/exec"
)

var passedSignals = []os.Signal{os.Interrupt}

// A process shares our console, which sends it Ctrl+C itself.
type process struct{}

func start(cmd *exec.Cmd) (process, error) { return process{}, cmd.Start() }

func (process) signal(os.Signal) {}

func (process) killStragglers() {}
