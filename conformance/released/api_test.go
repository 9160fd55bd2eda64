package released

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

const root = "../.."

// Each folder of testdata/released is named after the commit of a release.
func TestExportedAPIIsCompatible(t *testing.T) {
	releases, err := os.ReadDir(filepath.Join(root, "testdata", "released"))
	require.NoError(t, err)
	releases = slices.DeleteFunc(releases, func(entry os.DirEntry) bool { return !entry.IsDir() })
	require.NotEmpty(t, releases)

	current := exportedAPI(t, root)
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			assert.Empty(t, breaks(exportedAPI(t, checkOut(t, release.Name())), current))
		})
	}
}

func TestComparisonCanFail(t *testing.T) {
	const load = "package a\nfunc Load(path string) {}\n"
	release := map[string]string{"a/a.go": load, "b/b.go": "package b\ntype T struct{ N int }", "internal/c/c.go": "package c\nvar V int"}
	old := exportedAPI(t, writeModule(t, release))

	for name, c := range map[string]struct{ file, text, want string }{
		"an added function":  {"a/a.go", load + "func Save() {}", ""},
		"an internal change": {"internal/c/c.go", "package c", ""},
		"a removed function": {"a/a.go", "package a", "Load: removed"},
		"an added parameter": {"a/a.go", "package a\nfunc Load(path string, strict bool) {}", "Load: changed"},
		"a retyped field":    {"b/b.go", "package b\ntype T struct{ N string }", "T.N: changed"},
		"a removed package":  {"b/b.go", "package main", "example.com/m/b: removed"},
	} {
		t.Run(name, func(t *testing.T) {
			files := maps.Clone(release)
			files[c.file] = c.text
			if found := breaks(old, exportedAPI(t, writeModule(t, files))); c.want == "" {
				assert.Empty(t, found)
			} else {
				assert.Contains(t, found, c.want)
			}
		})
	}
}

// breaks returns a line for each incompatible change.
func breaks(old, current *apidiff.Module) string {
	var lines []string
	for _, change := range apidiff.ModuleChanges(old, current).Changes {
		if !change.Compatible {
			lines = append(lines, change.Message)
		}
	}
	return strings.Join(lines, "\n")
}

// exportedAPI loads the packages that another module can import.
func exportedAPI(t *testing.T, dir string) *apidiff.Module {
	t.Helper()
	config := &packages.Config{Context: t.Context(), Dir: dir, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}
	loaded, err := packages.Load(config, "./...")
	require.NoError(t, err)
	require.NotEmpty(t, loaded)

	module := &apidiff.Module{}
	for _, pkg := range loaded {
		require.Empty(t, pkg.Errors)
		if pkg.Name != "main" && !slices.Contains(strings.Split(pkg.PkgPath, "/"), "internal") {
			module.Path, module.Packages = pkg.Module.Path, append(module.Packages, pkg.Types)
		}
	}
	return module
}

// checkOut always gives a commit the same folder, since the build cache goes by path.
func checkOut(t *testing.T, commit string) string {
	t.Helper()
	data, err := exec.CommandContext(t.Context(), "git", "-C", root, "archive", "--format=zip", commit).Output()
	require.NoError(t, err, "this clone lacks %s; a shallow one needs git fetch --unshallow", commit)
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)

	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	dir := filepath.Join(cache, "admitsim", "released", commit)
	require.NoError(t, os.RemoveAll(dir))
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

func writeModule(t *testing.T, texts map[string]string) string {
	t.Helper()
	files := fstest.MapFS{"go.mod": {Data: []byte("module example.com/m\n\ngo 1.26\n")}}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}
