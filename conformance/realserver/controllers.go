package realserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/admitsim/admitsim/internal/replay"
)

// How long kube-controller-manager gets, with a margin for a busy machine.
const (
	controllersStart = 30 * time.Second
	collectorsWork   = 5 * time.Second
	// The namespace controller waits 5 s after a change, and 8 s before it looks again at what remains.
	namespacesWork = 20 * time.Second
)

// controllerManager runs the kube-controller-manager on the PATH for one case.
type controllerManager struct {
	server      *Server
	controllers []string
	process     *exec.Cmd
}

// intercept starts it after the case's setup, since it would take half a minute to
// notice a later CRD. After each write it lets the controllers finish.
func (m *controllerManager) intercept(ctx context.Context, step replay.Step, send func() (replay.Response, error)) (replay.Response, error) {
	if m.process == nil {
		if err := m.start(ctx); err != nil {
			return replay.Response{}, fmt.Errorf("starting kube-controller-manager: %w", err)
		}
		time.Sleep(controllersStart)
	}
	response, err := send()
	switch {
	case step.Verb == "get" || step.Verb == "list":
	case slices.Contains(m.controllers, "namespace"):
		time.Sleep(namespacesWork)
	default:
		time.Sleep(collectorsWork)
	}
	return response, err
}

func (m *controllerManager) start(ctx context.Context) error {
	kubeconfig, err := m.server.kubeconfigFor("system:kube-controller-manager")
	if err != nil {
		return err
	}
	path := filepath.Join(m.server.dir, "kube-controller-manager.kubeconfig")
	if err := os.WriteFile(path, kubeconfig, 0o600); err != nil {
		return err
	}
	m.process = exec.CommandContext(ctx, "kube-controller-manager", "--kubeconfig="+path, "--secure-port=0", "--leader-elect=false",
		"--use-service-account-credentials", "--controllers="+strings.Join(m.controllers, "-controller,")+"-controller")
	m.process.Stderr = new(strings.Builder)
	return m.process.Start()
}

// stop fails if the process had ended by itself, since the answers are then those of a cluster without it.
func (m *controllerManager) stop() error {
	if m.process == nil || m.process.Process == nil {
		return nil
	}
	_ = m.process.Process.Kill() // Wait tells what became of it
	if err := m.process.Wait(); m.process.ProcessState.Exited() {
		return errors.Join(fmt.Errorf("kube-controller-manager ended early:\n%s", m.process.Stderr), err)
	}
	return nil
}
