package admitsim_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/russross/blackfriday/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoLinkIsBroken(t *testing.T) {
	assert.Empty(t, brokenLinks(t, os.DirFS(".")))
}

func TestBrokenLinksAreFound(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	folder := "docs" // so that the test above does not take these for real pages
	files := fstest.MapFS{
		"README.md": file("# Top\n\n[a](" + folder + "/a.md#the-servers---via-flag) [b](#top) [c](https://example.com/x.md) [d](" + folder + ")\n\n" +
			"| x |\n| --- |\n| [e](gone.md) |\n\n[f](#gone) `[g](code.md)`\n\n```\n[h](code.md)\n```\n"),
		folder + "/a.md":      file("## The server's `--via` flag\n\n## Twice\n\n## Twice\n\n[a](#twice-1) [b](#twice-2) [c](../README.md#top)\n"),
		folder + "/orphan.md": file("# Orphan\n\n[itself](#orphan)\n"),
		"code.go":             file("// See " + folder + "/a.md#twice and " + folder + "/moved.md.\n"),
	}
	assert.ElementsMatch(t, []string{
		"README.md: gone.md does not exist",
		"README.md: README.md has no heading #gone",
		folder + "/a.md: " + folder + "/a.md has no heading #twice-2",
		"code.go: " + folder + "/moved.md does not exist",
		folder + "/orphan.md: no other page links to it",
	}, brokenLinks(t, files))
}

// A link leads from a file to a path from the root of the repository.
type link struct{ from, to, anchor string }

// mentioned finds a page of the manual in a comment or a message. A string that is only a path may name a test's own file.
var mentioned = regexp.MustCompile(`(?:^|[^\w/"])(docs/[\w/.-]+\.(?:md|json))(?:#([\w-]+))?`)

func brokenLinks(t *testing.T, files fs.FS) (problems []string) {
	var links []link
	anchors := map[string][]string{}
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (slices.Contains([]string{".git", "vendor", "dist"}, name) || path.Dir(name) == "testdata/released"):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains([]string{".md", ".go", ".yaml", ".txtar"}, path.Ext(name)):
			return nil
		}
		text, err := fs.ReadFile(files, name)
		if path.Ext(name) == ".md" {
			var own []link
			own, anchors[name] = readPage(t, name, text)
			links = append(links, own...)
		} else if strings.Contains(string(text), "docs/") {
			for _, match := range mentioned.FindAllStringSubmatch(string(text), -1) {
				links = append(links, link{name, match[1], match[2]})
			}
		}
		return err
	}))

	for _, l := range links {
		headings, isPage := anchors[l.to]
		if _, err := fs.Stat(files, l.to); err != nil {
			problems = append(problems, fmt.Sprintf("%s: %s does not exist", l.from, l.to))
		} else if isPage && l.anchor != "" && !slices.Contains(headings, l.anchor) {
			problems = append(problems, fmt.Sprintf("%s: %s has no heading #%s", l.from, l.to, l.anchor))
		}
	}
	for page := range anchors {
		leadsHere := func(l link) bool { return l.to == page && l.from != page && path.Ext(l.from) == ".md" }
		if strings.HasPrefix(page, "docs/") && !slices.ContainsFunc(links, leadsHere) {
			problems = append(problems, page+": no other page links to it")
		}
	}
	return problems
}

// readPage returns a page's links within the repository, and the anchors of its headings.
func readPage(t *testing.T, name string, text []byte) (links []link, anchors []string) {
	seen := map[string]int{}
	page := blackfriday.New(blackfriday.WithExtensions(blackfriday.CommonExtensions)).Parse(text)
	page.Walk(func(node *blackfriday.Node, entering bool) blackfriday.WalkStatus {
		switch {
		case !entering:
		case node.Type == blackfriday.Heading:
			anchor := githubAnchor(node)
			if seen[anchor]++; seen[anchor] > 1 {
				anchor = fmt.Sprintf("%s-%d", anchor, seen[anchor]-1)
			}
			anchors = append(anchors, anchor)
		case node.Type == blackfriday.Link || node.Type == blackfriday.Image:
			target, err := url.Parse(string(node.Destination))
			require.NoError(t, err, name)
			switch {
			case target.IsAbs():
			case target.Path == "":
				links = append(links, link{name, name, target.Fragment})
			default:
				links = append(links, link{name, path.Join(path.Dir(name), target.Path), target.Fragment})
			}
		}
		return blackfriday.GoToNext
	})
	return links, anchors
}

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// githubAnchor drops punctuation, where blackfriday's own anchors have a dash for it.
func githubAnchor(heading *blackfriday.Node) string {
	var text strings.Builder
	heading.Walk(func(node *blackfriday.Node, _ bool) blackfriday.WalkStatus {
		text.Write(node.Literal)
		return blackfriday.GoToNext
	})
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(text.String()), ""), " ", "-")
}
