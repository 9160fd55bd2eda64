// Package child runs the user's own client so that it finds one cluster and no other.
package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"time"
)

// A Command is a program with its arguments and its streams.
type Command struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// outputPatience is how long a process that the command left running may keep its output open.
const outputPatience = 200 * time.Millisecond

// Run gives the command a kubeconfig, passes signals on to it, and waits until it has ended.
// The kubeconfig and the clients' cache of the cluster's kinds are then deleted.
func (c Command) Run(kubeconfig []byte) (err error) {
	signals := make(chan os.Signal, len(passedSignals))
	signal.Notify(signals, passedSignals...)
	defer signal.Stop(signals)

	folder, err := os.MkdirTemp("", "admitsim-run-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if folder, err = filepath.Abs(folder); err != nil { // the command may change its working folder
		return err
	}
	file := filepath.Join(folder, "kubeconfig")
	if err := os.WriteFile(file, kubeconfig, 0o600); err != nil {
		return err
	}

	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Env = environment(os.Environ(), file, filepath.Join(folder, "cache"))
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = c.Stdin, c.Stdout, c.Stderr, outputPatience
	running, err := start(cmd)
	if err != nil {
		return err
	}
	defer running.killStragglers()
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case s := <-signals:
			running.signal(s)
		case err := <-ended:
			if errors.Is(err, exec.ErrWaitDelay) {
				return nil
			}
			return err
		}
	}
}
