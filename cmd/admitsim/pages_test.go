package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	pagesFolder = "../../docs/reference/commands"
	pagesRemedy = "go test ./cmd/admitsim -run TestCommandPages -update"
)

var updatePages = flag.Bool("update", false, "write the commands' pages of the manual")

// seeAlso leads from a command's page to the rest of the manual.
var seeAlso = map[string]string{
	"check":    "[gating manifests](../../gating-manifests.md), [how `check` judges](../check.md), [deployments](../deployments.md) and [settings](../settings.md)",
	"diff":     "[gating changes to CRDs](../../gating-crds.md), [the classes](../diff.md) and [baselines](../baselines.md)",
	"envtest":  "[testing controllers](../../controllers.md) and [the drop-in](../servers.md#the-drop-in)",
	"generate": "[generating cases](../generate.md)",
	"lint":     "[gating changes to CRDs](../../gating-crds.md), [the checks](../lint.md) and [baselines](../baselines.md)",
	"serve":    "[`serve`](../servers.md#serve) and [settings](../settings.md)",
	"snapshot": "[answering as your own cluster](../../your-cluster.md) and [snapshots](../snapshots.md)",
	"test":     "[suites](../suites.md), [coverage](../coverage.md) and [settings](../settings.md)",
}

func TestCommandPages(t *testing.T) {
	root := newRoot(io.Discard)
	pages := map[string]string{"README.md": commandPage(root)}
	for _, cmd := range root.Commands() {
		pages[cmd.Name()+".md"] = commandPage(cmd)
	}

	for name, page := range pages {
		file := filepath.Join(pagesFolder, name)
		if *updatePages {
			require.NoError(t, os.WriteFile(file, []byte(page), 0o644))
		}
		written, err := os.ReadFile(file)
		require.NoError(t, err, "run: %s", pagesRemedy)
		assert.Equal(t, page, string(written), "%s is out of date; run: %s", name, pagesRemedy)
	}

	entries, err := os.ReadDir(pagesFolder)
	require.NoError(t, err)
	for _, entry := range entries {
		assert.Contains(t, slices.Collect(maps.Keys(pages)), entry.Name(), "this page has no command")
	}
}

func TestEachHeadingListsRealFlags(t *testing.T) {
	commands := newRoot(io.Discard).Commands()
	for _, heading := range headings {
		for _, name := range heading.flags {
			declares := func(cmd *cobra.Command) bool { return cmd.Flags().Lookup(name) != nil }
			assert.True(t, slices.ContainsFunc(commands, declares), "no command has --%s", name)
		}
	}
}

func commandPage(cmd *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, "<!-- Made from the command's help by: %s -->\n\n# %s\n\n", pagesRemedy, cmd.CommandPath())
	about := strings.TrimSpace(cmd.Long)
	if about == "" {
		about = cmd.Short + "."
	}
	fmt.Fprintf(&page, "```\n%s\n```\n\n%s\n", cmd.UseLine(), markdownText.Replace(about))
	if links, ok := seeAlso[cmd.Name()]; ok {
		fmt.Fprintf(&page, "\nSee %s.\n", links)
	}
	if cmd.HasExample() {
		fmt.Fprintf(&page, "\n## Examples\n\n```sh%s\n```\n", strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n"))
	}
	if cmd.HasSubCommands() {
		page.WriteString("\n## Commands\n\n| Command | Purpose |\n| --- | --- |\n")
		for _, sub := range cmd.Commands() {
			name := "`" + sub.Name() + "`"
			if !cmd.HasParent() {
				name = fmt.Sprintf("[%s](%s.md)", name, sub.Name())
			}
			fmt.Fprintf(&page, "| %s | %s |\n", name, markdownText.Replace(sub.Short))
		}
	}
	for _, section := range flagSections(cmd) {
		fmt.Fprintf(&page, "\n## %s\n\n| Flag | Effect |\n| --- | --- |\n", section.Title)
		section.Flags.VisitAll(func(f *pflag.Flag) { page.WriteString(flagRow(f)) })
	}
	return page.String()
}

// flagRow has pflag word the row, so that the page shows the same defaults as the help.
func flagRow(f *pflag.Flag) string {
	line := strings.TrimSpace(newFlagSection("", []*pflag.Flag{f}).Flags.FlagUsages())
	name, effect, found := strings.Cut(line, "   ")
	if !found { // the flag is hidden
		return ""
	}
	return fmt.Sprintf("| `%s` | %s |\n", name, markdownText.Replace(strings.TrimSpace(effect)))
}

// markdownText keeps a help text from being read as markup.
var markdownText = strings.NewReplacer(`*`, `\*`, `<`, `\<`, `|`, `\|`, `[`, `\[`, `~`, `\~`, "\n- ", "\n\\- ")
