package realserver

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/admitsim/admitsim/internal/upstream"
)

// programs maps each binary to its main package, which go.mod lists as a tool.
var programs = map[string]string{
	"etcd":           "go.etcd.io/etcd/server/v3",
	"kube-apiserver": "k8s.io/kubernetes/cmd/kube-apiserver",
}

// Build returns a folder that holds kube-apiserver and etcd. That is
// KUBEBUILDER_ASSETS if it is set. Otherwise it is in the user's cache, and
// what it lacks is built first, which takes minutes and needs the working
// directory to be inside this module.
func Build(ctx context.Context) (string, error) { return BuildRelease(ctx, upstream.Newest) }

// BuildRelease is Build for any release. KUBEBUILDER_ASSETS stands only for the newest.
func BuildRelease(ctx context.Context, release upstream.Release) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" && release == upstream.Newest {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "admitsim", strings.TrimPrefix(release.GitVersion(), "v"))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	for name := range programs {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			continue
		}
		if err := build(ctx, release, name, dir); err != nil {
			return "", fmt.Errorf("building %s for %s: %w", name, release, err)
		}
	}
	return dir, nil
}

// build puts the binary in place only once it is whole, since another process may be looking for it.
func build(ctx context.Context, release upstream.Release, name, dir string) error {
	scratch, err := os.MkdirTemp(dir, "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// Without a version the server takes every deprecated API for a current one.
	ldflags := fmt.Sprintf("-s -w -X %[1]s.gitVersion=%[2]s -X %[1]s.gitMajor=1 -X %[1]s.gitMinor=%[3]d",
		"k8s.io/component-base/version", release.GitVersion(), int(release))
	built, module, mode := filepath.Join(scratch, name), "", "-mod=readonly"
	if name == "kube-apiserver" && release != upstream.Newest {
		module, mode = scratch, "-mod=mod"
		if err := writeModule(ctx, module, release.GitVersion()); err != nil {
			return err
		}
	}
	if _, err := goIn(ctx, module, "build", mode, "-ldflags", ldflags, "-o", built, programs[name]); err != nil {
		return err
	}
	return os.Rename(built, filepath.Join(dir, name))
}

var stagingModule = regexp.MustCompile(`(k8s\.io/\S+) => \./staging`)

// writeModule makes dir a module that requires a version of Kubernetes, with each of
// its staging modules at the version that was published with it.
func writeModule(ctx context.Context, dir, version string) error {
	if _, err := goIn(ctx, dir, "mod", "init", "admitsim.invalid/kube-apiserver"); err != nil {
		return err
	}
	output, err := goIn(ctx, dir, "mod", "download", "-json", "k8s.io/kubernetes@"+version)
	if err != nil {
		return err
	}
	var downloaded struct{ GoMod string }
	if err := json.Unmarshal(output, &downloaded); err != nil {
		return err
	}
	requirements, err := os.ReadFile(downloaded.GoMod)
	if err != nil {
		return err
	}
	edit := []string{"mod", "edit", "-require=k8s.io/kubernetes@" + version}
	for _, match := range stagingModule.FindAllSubmatch(requirements, -1) {
		edit = append(edit, fmt.Sprintf("-replace=%[1]s=%[1]s@v0%[2]s", match[1], strings.TrimPrefix(version, "v1")))
	}
	_, err = goIn(ctx, dir, edit...)
	return err
}

func goIn(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s%s", args[0], err, output, &complaints)
	}
	return output, nil
}
