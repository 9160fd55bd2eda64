// Package dropin holds admitsim envtest to the binaries that it replaces: under envtest
// itself, and under controller-runtime's own suites.
package dropin

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// Programs is a folder of binaries. What it lacks is built, which needs the working
// directory to be inside this module.
type Programs string

// Assets returns the folder that admitsim envtest prints.
func (p Programs) Assets(ctx context.Context, flags ...string) (string, error) {
	root, err := output(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/admitsim/admitsim"))
	if err != nil {
		return "", err
	}
	binary := filepath.Join(string(p), "admitsim")
	if err := build(ctx, binary, "build", "-C", root, "-ldflags=-s -w", "-o", binary, "./cmd/admitsim"); err != nil {
		return "", err
	}
	return output(exec.CommandContext(ctx, binary, append([]string{"envtest", "--dir", string(p)}, flags...)...))
}

// Suite returns the command that runs a package of controller-runtime, such as
// metrics/filters, on the binaries in assets. It has home as its home, and no kubeconfig.
func (p Programs) Suite(ctx context.Context, name, assets, home string) (*exec.Cmd, error) {
	pkg, binary := "sigs.k8s.io/controller-runtime/pkg/"+name, filepath.Join(string(p), path.Base(name)+".test")
	if err := build(ctx, binary, "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", binary, pkg); err != nil {
		return nil, err
	}
	dir, err := output(exec.CommandContext(ctx, "go", "list", "-f", "{{.Dir}}", pkg))
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, binary, "-ginkgo.no-color", "-ginkgo.seed=1", "-ginkgo.skip=Test download binaries")
	cmd.Dir, cmd.Env = dir, []string{"KUBEBUILDER_ASSETS=" + assets, "HOME=" + home, "TMPDIR=" + home, "PATH=" + os.Getenv("PATH")}
	return cmd, nil
}

func build(ctx context.Context, binary string, args ...string) error {
	if _, err := os.Stat(binary); err == nil {
		return nil
	}
	_, err := output(exec.CommandContext(ctx, "go", args...))
	return err
}

func output(cmd *exec.Cmd) (string, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(printed)), nil
}
