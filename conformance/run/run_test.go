package run

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// programs is the folder that the command is built into.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "admitsim"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(programs)
	m.Run()
}

var buildOnce = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-C", "../..", "-ldflags=-s -w", "-o", programs, "./cmd/admitsim").CombinedOutput()
})

// build returns a folder that holds the command.
func build(t testing.TB) string {
	t.Helper()
	for _, client := range []string{"kubectl", "helm", "helm3"} {
		_, err := exec.LookPath(client)
		require.NoError(t, err, ".ci/run shows how to install it")
	}
	output, err := buildOnce()
	require.NoError(t, err, "%s", output)
	return programs
}

func TestRealClients(t *testing.T) {
	bin := build(t)
	for name, c := range map[string]struct{ script, client string }{
		"kubectl": {"kubectl.txtar", "kubectl"}, "Helm 4": {"helm.txtar", "helm"}, "Helm 3": {"helm.txtar", "helm3"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Files: []string{filepath.Join("testdata", c.script)},
				Setup: func(env *testscript.Env) error {
					env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
					env.Setenv("HOME", env.WorkDir)
					env.Setenv("CLIENT", c.client)
					return nil
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){"run": run},
			})
		})
	}
}

// run CODE ARG... is admitsim run with an exact exit code.
func run(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("admitsim", append([]string{"run"}, args[1:]...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d", code)
	}
}

// BenchmarkHelmInstall compares a whole run with Helm alone, against a server that has answered it before.
func BenchmarkHelmInstall(b *testing.B) {
	admitsim, dir := filepath.Join(build(b), "admitsim"), b.TempDir()
	kubeconfig := filepath.Join(dir, "kubeconfig")
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "KUBECONFIG=" + kubeconfig}
		return cmd
	}
	timed := func(args ...string) time.Duration {
		start := time.Now()
		output, err := command(args...).CombinedOutput()
		require.NoError(b, err, "%s", output)
		return time.Since(start)
	}
	server := command(admitsim, "serve", "--kubeconfig", kubeconfig)
	require.NoError(b, server.Start())
	b.Cleanup(func() { _ = server.Wait() }) // the end of the benchmark has killed it
	require.EventuallyWithT(b, func(t *assert.CollectT) { assert.FileExists(t, kubeconfig) }, time.Minute, 10*time.Millisecond)
	timed("helm", "create", "web")
	timed("helm", "install", "first", "./web")

	var alone, whole time.Duration
	for i := 0; b.Loop(); i++ {
		alone += timed("helm", "install", "web"+strconv.Itoa(i), "./web")
		whole += timed(admitsim, "run", "--", "helm", "install", "web", "./web")
	}
	b.ReportMetric(float64(whole)/float64(alone), "x-helm")
	b.ReportMetric((whole-alone).Seconds()/float64(b.N), "added-s/op")
}
