package importer

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	owner  = "github.com/admitsim"
	module = owner + "/admitsim"
	// stripped makes a link faster, and leaves the build cache as it is.
	stripped = "-ldflags=-s -w"
)

// A shell runs commands in a folder, with additions to the environment.
type shell struct {
	dir string
	env []string
}

func (s shell) run(t *testing.T, name string, args ...string) string {
	t.Helper()
	var problems bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = s.dir, &problems
	cmd.Env = append(cmd.Environ(), s.env...)
	output, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", cmd, output, &problems)
	return strings.TrimSpace(string(output))
}

// publish puts the files of HEAD in a new repository. It returns the commit, and the
// environment in which the go command takes admitsim from there. The commit has no
// parent, since a checkout may be shallow, and a fixed date, so that the same files are
// the same version in the module cache.
func publish(t *testing.T, checkout string) (commit string, env []string) {
	t.Helper()
	repository := shell{dir: t.TempDir()}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		repository.env = append(repository.env, role+"_NAME=admitsim", role+"_EMAIL=admitsim@example.com", role+"_DATE=2020-01-01T00:00:00Z")
	}
	repository.run(t, "git", "init", "--bare")
	repository.run(t, "git", "--git-dir=.", "fetch", "--depth=1", "--no-tags", checkout, "HEAD")
	commit = repository.run(t, "git", "--git-dir=.", "commit-tree", "-m", "Release", "FETCH_HEAD^{tree}")
	repository.run(t, "git", "--git-dir=.", "update-ref", "HEAD", commit)
	return commit, []string{
		"GOPRIVATE=" + owner, "GONOPROXY=" + owner, "GONOSUMDB=" + owner, "GOWORK=off", "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository.dir + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
}

// modulesOf returns the path and version of each module, but admitsim, that the packages are built from.
func (s shell) modulesOf(t *testing.T, args ...string) []string {
	t.Helper()
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}{{end}}{{end}}`
	modules := strings.Fields(s.run(t, "go", append([]string{"list", "-deps", "-f", format}, args...)...))
	slices.Sort(modules)
	return slices.DeleteFunc(slices.Compact(modules), func(m string) bool { return strings.HasPrefix(m, module+"@") })
}

func TestImporters(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	commit, env := publish(t, root)
	ours := strings.Fields(shell{dir: root}.run(t, "go", "list", "-m", "-f", "{{.Path}}@{{.Version}}", "all"))

	// importer makes a module of a folder in testdata, and returns the modules that it builds.
	importer := func(t *testing.T, folder string) (shell, []string) {
		s := shell{t.TempDir(), env}
		require.NoError(t, os.CopyFS(s.dir, os.DirFS(filepath.Join("testdata", folder))))
		s.run(t, "go", "mod", "init", "example.com/importer")
		s.run(t, "go", "get", module+"@"+commit)
		s.run(t, "go", "mod", "tidy")
		assert.NotContains(t, s.run(t, "go", "list", "-m", "all"), "=>")
		modules := s.modulesOf(t, "-test", "./...")
		require.Subset(t, ours, modules, "an importer gets the versions that admitsim is tested with")
		return s, modules
	}
	isKubernetes := func(m string) bool { return strings.HasPrefix(m, "k8s.io/kubernetes@") }

	t.Run("pipeline", func(t *testing.T) {
		s, modules := importer(t, "custom")
		assert.False(t, slices.ContainsFunc(modules, isKubernetes), modules)
		assert.Contains(t, s.run(t, "go", "test", "-v", "-vet=off", stripped, "./..."), "--- PASS: TestApp/rename")
	})

	t.Run("builtin", func(t *testing.T) {
		s, modules := importer(t, "builtin")
		assert.True(t, slices.ContainsFunc(modules, isKubernetes), modules)
		assert.Contains(t, s.run(t, "go", "test", "-v", "-vet=off", stripped, "./..."), "--- PASS: TestPod/request_above_limit")

		// A build from vendor would share nothing with the build cache, so its packages are only resolved.
		s.run(t, "go", "mod", "vendor")
		assert.Equal(t, modules, s.modulesOf(t, "-mod=vendor", "-test", "./..."))
	})

	t.Run("go install", func(t *testing.T) {
		s := shell{dir: t.TempDir()}
		s.env = append(slices.Clone(env), "GOBIN="+s.dir)
		s.run(t, "go", "install", stripped, module+"/cmd/admitsim@"+commit)
		assert.Regexp(t, `^admitsim v0\.0\.0-\d+-`+commit[:12]+`\nKubernetes v1\.`, s.run(t, filepath.Join(s.dir, "admitsim"), "version"))
	})
}
