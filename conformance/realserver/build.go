package realserver

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Version is the Kubernetes release that is built. go.mod must require the same one.
const Version = "1.37.2"

// programs maps each binary to its main package, which go.mod lists as a tool.
var programs = map[string]string{
	"etcd":           "go.etcd.io/etcd/server/v3",
	"kube-apiserver": "k8s.io/kubernetes/cmd/kube-apiserver",
}

// Build returns a folder that holds kube-apiserver and etcd. That is
// KUBEBUILDER_ASSETS if it is set. Otherwise it is in the user's cache, and
// what it lacks is built first, which takes minutes and needs the working
// directory to be inside this module.
func Build(ctx context.Context) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "admitsim", Version)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	for name, pkg := range programs {
		binary := filepath.Join(dir, name)
		if _, err := os.Stat(binary); err == nil {
			continue
		}
		if err := build(ctx, pkg, binary); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// build puts the binary in place only once it is whole, since another process may be looking for it.
func build(ctx context.Context, pkg, binary string) error {
	scratch, err := os.MkdirTemp(filepath.Dir(binary), "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// Without a version the server takes every deprecated API for a current one.
	number := strings.Split(Version, ".")
	ldflags := fmt.Sprintf("-s -w -X %[1]s.gitVersion=v%[2]s -X %[1]s.gitMajor=%[3]s -X %[1]s.gitMinor=%[4]s",
		"k8s.io/component-base/version", Version, number[0], number[1])
	built := filepath.Join(scratch, filepath.Base(binary))
	if output, err := exec.CommandContext(ctx, "go", "build", "-ldflags", ldflags, "-o", built, pkg).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return os.Rename(built, binary)
}
