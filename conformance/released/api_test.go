package released

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path"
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
func TestProgramsKeepCompiling(t *testing.T) {
	releases, err := os.ReadDir(filepath.Join(root, "testdata", "released"))
	require.NoError(t, err)
	releases = slices.DeleteFunc(releases, func(entry os.DirEntry) bool { return !entry.IsDir() })
	require.NotEmpty(t, releases)

	var folders []string
	for _, release := range releases {
		folders = append(folders, checkOut(t, release.Name()))
	}
	current, promised := exportedAPI(t, root), promisesOf(t, root, folders...)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			assert.Empty(t, breaks(exportedAPI(t, folder), current, promised), "restore each name, or give its upgrade step in CHANGELOG.md")
		})
	}
}

func TestComparisonCanFail(t *testing.T) {
	const (
		load   = "func Load(path string) {}\n"
		save   = "func Save() {}\n"
		hidden = "func Find() {}\n"
		fields = "type T struct{ N, Hidden int }\n"
		method = "func (*T) Close() {}\n"
		a, b   = "package a\n", "package b\n"
	)
	release := map[string]string{
		"a/a.go": a + load + save + hidden, "b/b.go": b + fields + method, "c/c.go": "package c\nvar V int", "internal/d/d.go": "package d\nvar V int",
		"README.md":         "Find the file with `strings.Find`, and call `Load`.",
		"examples/guide.md": "```go\nv := b.T{N: 1}\nv.Close()\n```",
		"a/example_test.go": "package a_test\n// Find it first.\nfunc Example() { a.Save() }",
	}
	folder := writeModule(t, release)
	old := exportedAPI(t, folder)

	for name, c := range map[string]struct{ file, text, changelog, want string }{
		"an added function":            {file: "a/a.go", text: a + load + save + hidden + "func New() {}"},
		"an internal change":           {file: "internal/d/d.go", text: "package d"},
		"a function that is not shown": {file: "a/a.go", text: a + load + save},
		"a field that is not shown":    {file: "b/b.go", text: b + "type T struct{ N int }\n" + method},
		"a package that is not shown":  {file: "c/c.go", text: "package main"},
		"a listed function":            {file: "a/a.go", text: a + save + hidden, changelog: "`a.Load` has gone."},
		"a listed method":              {file: "b/b.go", text: b + fields, changelog: "`b.T.Close` has gone."},
		"a function of the manual":     {file: "a/a.go", text: a + save + hidden, want: "a.Load: removed"},
		"a function of an example":     {file: "a/a.go", text: a + load + hidden, want: "a.Save: removed"},
		"another listed name":          {file: "a/a.go", text: a + save + hidden, changelog: "`Load` is quicker, and `b.Load` has gone.", want: "a.Load: removed"},
		"an added parameter":           {file: "a/a.go", text: a + save + hidden + "func Load(path string, strict bool) {}", want: "a.Load: changed"},
		"a retyped field":              {file: "b/b.go", text: b + "type T struct{ N string; Hidden int }\n" + method, want: "T.N: changed"},
		"a removed method":             {file: "b/b.go", text: b + fields, want: "(*T).Close: removed"},
		"a removed package":            {file: "b/b.go", text: "package main", want: "example.com/m/b: removed"},
	} {
		t.Run(name, func(t *testing.T) {
			files := maps.Clone(release)
			files[c.file], files["CHANGELOG.md"] = c.text, c.changelog
			edited := writeModule(t, files)
			if found := breaks(old, exportedAPI(t, edited), promisesOf(t, edited, folder)); c.want == "" {
				assert.Empty(t, found)
			} else {
				assert.Contains(t, found, c.want)
			}
		})
	}
}

// breaks returns a line for each incompatible change to a promised name.
func breaks(old, current *apidiff.Module, promised promises) string {
	var lines []string
	for _, change := range apidiff.ModuleChanges(old, current).Changes {
		if !change.Compatible && promised.cover(subjectOf(change)) {
			lines = append(lines, change.Message)
		}
	}
	return strings.Join(lines, "\n")
}

// subjectOf gives the package, the declaration and the member, as far as a change names them.
// apidiff has them only in its message, as in "./a/b.(*T).Close: removed".
func subjectOf(change apidiff.Change) []string {
	subject, _, _ := strings.Cut(change.Message, ":")
	subject, _, _ = strings.Cut(subject, ",")
	return strings.FieldsFunc(path.Base(subject), func(r rune) bool { return strings.ContainsRune(".(*)", r) })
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
