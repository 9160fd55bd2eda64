// Package envtest lets admitsim stand in for the two programs that controller-runtime's
// envtest starts. Install makes a folder that has admitsim under their names, and a
// process that was started from there serves as one of them.
package envtest

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/admitsim/admitsim/internal/output/safefile"
)

// The programs.
const (
	APIServerName = "kube-apiserver"
	EtcdName      = "etcd"
)

const (
	settingsName = "admitsim.json"
	logName      = "admitsim.log"
)

// Settings hold for each server that is started from a folder.
type Settings struct {
	// Flags are for kube-apiserver, and override a suite's.
	Flags []string `json:"flags"`
	// Log is where problems are noted. The default is in the folder.
	Log string `json:"log,omitempty"`
}

// Program returns the name under which a process was started.
func Program(arg0 string) string {
	name := filepath.Base(arg0)
	if runtime.GOOS == "windows" {
		return strings.TrimSuffix(strings.ToLower(name), ".exe")
	}
	return name
}

// Install returns a folder under root for KUBEBUILDER_ASSETS.
//
// The folder is named after all that goes into it, and nothing in it is ever replaced.
// So commands can run at once, and go test knows when a cached result is out of date.
func Install(root string, settings Settings) (string, error) {
	self, err := executable()
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(settings)
	if err != nil {
		return "", err
	}
	kubectl := findKubectl()
	build, _ := debug.ReadBuildInfo()
	// The folders of one build share the program, in case it has to be copied.
	shared := filepath.Join(root, digest(identity(self), fmt.Sprint(build)))
	dir := filepath.Join(shared, digest(string(encoded), identity(kubectl)))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}

	// A symbolic link would not outlast a program that go run made, and Windows lets few users make one.
	program := filepath.Join(shared, executableName("admitsim"))
	if err := ensure(program, func(to string) error { return linkOrCopy(self, to) }); err != nil {
		return "", err
	}
	for _, name := range []string{APIServerName, EtcdName} {
		if err := ensure(filepath.Join(dir, executableName(name)), func(to string) error { return linkOrCopy(program, to) }); err != nil {
			return "", err
		}
	}
	if kubectl != "" {
		if err := ensure(filepath.Join(dir, filepath.Base(kubectl)), func(to string) error { return pointAt(kubectl, to) }); err != nil {
			return "", err
		}
	}
	return dir, ensure(filepath.Join(dir, settingsName), func(to string) error {
		return safefile.File{Path: to, Foreign: func([]byte) string { return "exists" }}.Write(encoded)
	})
}

// ReadSettings returns those of the folder that this process was started from.
func ReadSettings() (Settings, error) {
	self, err := executable()
	if err != nil {
		return Settings{}, err
	}
	dir := filepath.Dir(self)
	data, err := os.ReadFile(filepath.Join(dir, settingsName))
	if errors.Is(err, fs.ErrNotExist) {
		return Settings{}, fmt.Errorf("%s is not a folder that admitsim envtest made; set KUBEBUILDER_ASSETS to what that command prints", dir)
	} else if err != nil {
		return Settings{}, err
	}
	settings := Settings{Log: filepath.Join(dir, logName)}
	if err := json.Unmarshal(data, &settings); err != nil {
		return Settings{}, fmt.Errorf("%s: %w; delete it, and run admitsim envtest again", filepath.Join(dir, settingsName), err)
	}
	return settings, nil
}

func executable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func executableName(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// findKubectl returns "" if there is none.
func findKubectl() string {
	path, err := exec.LookPath("kubectl")
	if err != nil { // as for one in the working directory, so a path that is found is absolute
		return ""
	}
	return path
}

// identity changes when a file does, without reading it.
func identity(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

// ensure creates a file unless it exists, or another command creates it first.
func ensure(path string, create func(string) error) error {
	exists := func() bool { _, err := os.Lstat(path); return err == nil }
	if exists() {
		return nil
	}
	if err := create(path); err != nil && !exists() {
		return err
	}
	return nil
}

// pointAt prefers a symbolic link, since a kubectl may be a shim that finds its files by its own path.
func pointAt(from, to string) error {
	if err := os.Symlink(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return linkOrCopy(from, to)
}

// linkOrCopy makes a program appear whole. It copies where it cannot link, as between file systems.
func linkOrCopy(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	temporary, err := os.CreateTemp(filepath.Dir(to), ".admitsim-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = io.Copy(temporary, source)
	if err := errors.Join(err, temporary.Sync(), temporary.Close(), os.Chmod(temporary.Name(), 0o755)); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), to)
}
