package released

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// promises are the names that users were shown, less those whose change they were told of.
type promises struct {
	// shown is the code in the manuals and examples of all releases.
	shown string
	// withdrawn is the code in today's changelog.
	withdrawn string
}

var (
	markdownCode = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	goComment    = regexp.MustCompile(`(?m)^\s*//.*$`)
)

func promisesOf(t *testing.T, current string, releases ...string) promises {
	t.Helper()
	var shown []string
	for _, release := range releases {
		require.NoError(t, fs.WalkDir(os.DirFS(release), ".", func(name string, _ fs.DirEntry, err error) error {
			if err == nil && isForUsers(name) {
				shown = append(shown, codeIn(t, filepath.Join(release, name)))
			}
			return err
		}))
	}
	require.NotEmpty(t, shown)
	return promises{strings.Join(shown, "\n"), codeIn(t, filepath.Join(current, "CHANGELOG.md"))}
}

func isForUsers(name string) bool {
	switch path.Ext(name) {
	case ".md":
		return name == "README.md" || strings.HasPrefix(name, "docs/") || strings.HasPrefix(name, "examples/")
	case ".go":
		return strings.Contains(name, "examples/") || path.Base(name) == "example_test.go"
	}
	return false
}

// codeIn leaves out the prose, where Find and Load are only words.
func codeIn(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	if filepath.Ext(file) == ".go" {
		return goComment.ReplaceAllString(string(text), "")
	}
	return strings.Join(markdownCode.FindAllString(string(text), -1), "\n")
}

// cover reports whether a package, a declaration in it, or a member of that must not change.
// A manual often leaves out the package or the type, so a bare name counts as shown. The changelog must give the whole name.
func (p promises) cover(name []string) bool {
	for i := range name {
		name[i] = regexp.QuoteMeta(name[i])
	}
	var use string
	switch len(name) {
	case 1:
		use = `\b` + name[0] + `\.[A-Z]`
	case 2:
		use = `(\b` + name[0] + `\.|[^.\w])` + name[1] + `\b`
	default:
		use = `\b` + name[len(name)-1] + `\b`
	}
	listed := "`" + strings.Join(name, `\.`) + "`"
	return regexp.MustCompile(use).MatchString(p.shown) && !regexp.MustCompile(listed).MatchString(p.withdrawn)
}
