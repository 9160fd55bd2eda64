package manifest

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func project() fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range []string{
		"c/a.yaml", "c/B.YML", "c/c.json", "c/notes.txt", "c/kustomization.yaml", "c/.hidden.yaml",
		"c/sub/d.yaml", "c/.git/e.yaml", "odd/[x].yaml", "odd/x.yaml", "none/README.md",
	} {
		files[name] = &fstest.MapFile{Data: []byte(head)}
	}
	return files
}

func enterProject(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", project()))
}

func fileNames(set Set) string {
	var names []string
	for _, document := range set.Documents {
		names = append(names, document.Position().File)
	}
	return strings.Join(names, " ")
}

func TestFindFilesAndFindFS(t *testing.T) {
	enterProject(t)
	for _, c := range []struct{ patterns, read, passedOver string }{
		{"c/", "c/B.YML c/a.yaml c/c.json", "c/.git c/.hidden.yaml c/kustomization.yaml c/notes.txt c/sub"},
		{"c/notes.txt c/sub c c/../c/a.yaml", "c/notes.txt c/sub/d.yaml c/B.YML c/a.yaml c/c.json", "c/.git c/.hidden.yaml c/kustomization.yaml"},
		{"c/**/*.yaml", "c/a.yaml c/sub/d.yaml", "c/.git c/.hidden.yaml c/kustomization.yaml"},
		{"c/**", "c/B.YML c/a.yaml c/c.json c/sub/d.yaml", "c/.git c/.hidden.yaml c/kustomization.yaml c/notes.txt"},
		{"*/s?b", "c/sub/d.yaml", ""},
		{"c/.h*", "c/.hidden.yaml", ""},
		{"odd/[x].yaml", "odd/[x].yaml", ""},
		{"odd/[xy].yaml", "odd/x.yaml", ""},
	} {
		for _, found := range []Found{FindFiles(strings.Fields(c.patterns)...), FindFS(project(), strings.Fields(c.patterns)...)} {
			set, err := found.Read()
			require.NoError(t, err, c.patterns)
			assert.Equal(t, c.read, fileNames(set), c.patterns)
			assert.Equal(t, c.passedOver, passedOver(found), c.patterns)
		}
	}
}

func passedOver(found Found) string {
	names, _ := found.PassedOver()
	return strings.Join(names, " ")
}

func TestReadTreeFollowsLinksOnce(t *testing.T) {
	enterProject(t)
	require.NoError(t, os.Symlink("..", "c/sub/loop"))
	require.NoError(t, os.Symlink("a.yaml", "c/z.yaml"))
	found := FindTree("c", "c/**/d.yaml")
	set, err := found.Read()
	require.NoError(t, err)
	assert.Equal(t, "c/B.YML c/a.yaml c/c.json c/sub/d.yaml", fileNames(set))
	assert.Equal(t, "c/.git c/.hidden.yaml c/kustomization.yaml c/notes.txt", passedOver(found))
}

func TestReadFilesReportsEveryProblem(t *testing.T) {
	enterProject(t)
	require.NoError(t, os.Symlink("nowhere", "odd/broken.yaml"))
	require.NoError(t, os.WriteFile("huge.yaml", nil, 0o600))
	require.NoError(t, os.Truncate("huge.yaml", MaxFileSize+1))
	set, err := FindFiles("absent.yaml", "none", "c/*.txt", "c/[", "", "odd", "huge.yaml").Read()
	assert.EqualError(t, err, `absent.yaml: no such file or directory
none: the folder has no manifest (.yaml, .yml or .json) directly in it
c/*.txt: the pattern matches no manifest (.yaml, .yml or .json)
c/[: syntax error in pattern
a path is empty
odd/broken.yaml: no such file or directory
huge.yaml: larger than the limit of 256 MiB`)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.Equal(t, "odd/[x].yaml odd/x.yaml", fileNames(set))
}

func TestPipesAreReadOnlyWhenNamed(t *testing.T) {
	files := fstest.MapFS{"a.yaml": {Data: []byte(head)}, "pipe.yaml": {Data: []byte(head), Mode: fs.ModeNamedPipe}}
	assert.Equal(t, "pipe.yaml", passedOver(FindFS(files, ".")))
	set, err := FindFS(files, "./pipe.yaml").Read()
	require.NoError(t, err)
	assert.Equal(t, "pipe.yaml", fileNames(set))
}
