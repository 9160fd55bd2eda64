package kubectl

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience bounds each process, so that one which hangs fails its test.
const patience = 2 * time.Minute

// A session is a kubectl that knows of one server and of nothing else.
type session struct {
	binary string
	env    []string
}

func newSession(t *testing.T) session {
	t.Helper()
	dir := t.TempDir()
	kubectl, admitsim, kubeconfig := filepath.Join(dir, "kubectl"), filepath.Join(dir, "admitsim"), filepath.Join(dir, "kubeconfig")
	build(t, ".", "./cmd/kubectl", kubectl)
	build(t, "../..", "./cmd/admitsim", admitsim)

	env := []string{"HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "PATH=" + os.Getenv("PATH")} // kubectl diff runs diff
	var log bytes.Buffer
	server := exec.Command(admitsim, "serve", "--kubeconfig", kubeconfig)
	server.Env, server.Stderr = env, &log
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		defer time.AfterFunc(patience, func() { _ = server.Process.Kill() }).Stop()
		assert.NoError(t, server.Process.Signal(syscall.SIGTERM))
		assert.NoError(t, server.Wait())
		assert.Regexp(t, `^admitsim: serving .*\n$`, log.String(), "every request was judged")
	})
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.FileExists(t, kubeconfig) }, patience, 10*time.Millisecond)
	return session{kubectl, append(env, "KUBECONFIG="+kubeconfig)}
}

func build(t *testing.T, dir, pkg, binary string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", binary, pkg)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// command splits line at spaces.
func (s session) command(t *testing.T, line string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, s.binary, strings.Fields(line)...)
	cmd.Env = s.env
	return cmd
}

// exits runs kubectl with the manifests as its input, and returns all that it printed.
func (s session) exits(t *testing.T, code int, line string, manifests ...string) string {
	t.Helper()
	cmd := s.command(t, line)
	cmd.Stdin = strings.NewReader(strings.Join(manifests, "\n---\n"))
	output, err := cmd.CombinedOutput()
	require.Equal(t, code, cmd.ProcessState.ExitCode(), "kubectl %s: %v\n%s", line, err, output)
	return strings.TrimSpace(string(output))
}

func (s session) run(t *testing.T, line string, manifests ...string) string {
	t.Helper()
	return s.exits(t, 0, line, manifests...)
}

// follow starts a kubectl that goes on running. next returns the words of its next line.
func (s session) follow(t *testing.T, line string) (next func() []string) {
	t.Helper()
	cmd := s.command(t, line)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test has killed it
	lines := bufio.NewScanner(output)
	return func() []string {
		require.True(t, lines.Scan(), "kubectl %s has ended", line)
		return strings.Fields(lines.Text())
	}
}
