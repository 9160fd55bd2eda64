package safefile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func report(path string, inputs ...string) File {
	return File{Path: path, Foreign: Marked("a report", `\Areport`), Inputs: inputs, Remedy: "give another path"}
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o640))
	}
}

func assertHolds(t *testing.T, name, want string) {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, want, string(data))
}

func TestReplacesOnlyWhatIsOurs(t *testing.T) {
	inFolderWith(t, map[string]string{"empty": "", "earlier": "report 1", "notes": "my report", "folder/file": ""})
	for _, name := range []string{"new", "empty", "earlier"} {
		require.NoError(t, report(name).Write([]byte("report 2")))
		assertHolds(t, name, "report 2")
	}
	assert.EqualError(t, report("notes").Write(nil), "will not overwrite notes, which is not a report; give another path")
	_, err := report("notes").Append()
	assert.ErrorContains(t, err, "is not a report")
	assertHolds(t, "notes", "my report")
	assert.ErrorContains(t, report("folder").Write(nil), "is not a regular file")

	left, err := filepath.Glob(".admitsim-*")
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestRefusesAnInputByAnyPath(t *testing.T) {
	inFolderWith(t, map[string]string{"a/input": "report 1", "a/b/empty": ""})
	require.NoError(t, os.Symlink("a/input", "soft"))
	require.NoError(t, os.Link("a/input", "hard"))
	require.NoError(t, os.Symlink("a/b", "deep"))
	require.NoError(t, os.Symlink("a/later", "dangling"))
	for _, path := range []string{"./a/input", "soft", "hard", "deep/../input", "deep/empty", "deep/../later", "dangling"} {
		assert.ErrorContains(t, report(path, "a/input", "a/b/empty", "a/later").Write([]byte("report 2")), "which this run reads", path)
	}
	assertHolds(t, "a/input", "report 1")
}

func TestKeepsLinksAndModes(t *testing.T) {
	inFolderWith(t, map[string]string{"a/earlier": "report 1"})
	require.NoError(t, os.Symlink("earlier", "a/link"))
	require.NoError(t, report("a/link").Write([]byte("report 2")))
	assertHolds(t, "a/earlier", "report 2")
	info, err := os.Stat("a/earlier")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())

	private := report("a/link")
	private.Private = true
	assert.ErrorContains(t, private.Write(nil), "is a symbolic link")
	private.Path = "a/earlier"
	require.NoError(t, private.Write(nil))
	info, err = os.Stat("a/earlier")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestWritesToADevice(t *testing.T) {
	require.NoError(t, report(os.DevNull).Write([]byte("report")))
	info, err := os.Stat(os.DevNull)
	require.NoError(t, err)
	assert.False(t, info.Mode().IsRegular())
}
