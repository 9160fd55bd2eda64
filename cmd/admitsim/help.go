package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// headings sort the flags of every command that has many. A flag has one heading in all of them.
var headings = []struct {
	title string
	flags []string
}{
	{"Input flags", []string{"kustomize", "namespace", "var", "exclude", "skip-kind", "skip-unknown-kinds"}},
	{"Client flags", []string{"via", "release-name", "field-validation", "as", "as-group"}},
	{"Cluster flags", []string{"load", "old", "cluster", "skip-unread", "strict-namespaces", "pods", "controllers"}},
	{"API server flags", []string{
		"kubernetes", "feature-gates", "runtime-config", "enable-admission-plugins", "disable-admission-plugins",
		"admission-control-config-file", "service-cluster-ip-range", "service-node-port-range", "rbac", "audit-log-path", "audit-policy-file",
	}},
	{"Webhook flags", []string{"webhook", "webhook-ca", "skip-webhook"}},
	{"Coverage flags", []string{
		"coverage", "coverage-json", "coverage-lcov", "coverage-html", "min-coverage", "only-cel", "only-version", "only-path", "skip-status",
	}},
	{"Output flags", []string{"output", "trace", "quiet"}},
}

// fewFlags is how many flags read well as one list.
const fewFlags = 14

// A flagSection is the flags under one heading of a command's help.
type flagSection struct {
	Title string
	Flags *pflag.FlagSet
}

// flagSections returns the flags of cmd, those with no heading first.
func flagSections(cmd *cobra.Command) []flagSection {
	var rest []*pflag.Flag
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { rest = append(rest, flag) })

	var sections []flagSection
	if len(rest) > fewFlags {
		for _, heading := range headings {
			var under []*pflag.Flag
			for _, name := range heading.flags {
				if i := slices.IndexFunc(rest, func(flag *pflag.Flag) bool { return flag.Name == name }); i >= 0 {
					under = append(under, rest[i])
					rest = slices.Delete(rest, i, i+1)
				}
			}
			sections = append(sections, newFlagSection(heading.title, under))
		}
	}
	sections = slices.Insert(sections, 0, newFlagSection("Flags", rest))
	return slices.DeleteFunc(sections, func(s flagSection) bool { return !s.Flags.HasAvailableFlags() })
}

func newFlagSection(title string, flags []*pflag.Flag) flagSection {
	set := pflag.NewFlagSet(title, pflag.ContinueOnError)
	set.SortFlags = false
	for _, flag := range flags {
		set.AddFlag(flag)
	}
	return flagSection{title, set}
}

// showFlagSections changes the list of flags in the help of root and its commands, and keeps the rest of cobra's layout.
func showFlagSections(root *cobra.Command) {
	cobra.AddTemplateFunc("flagSections", flagSections)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(),
		"\n\nFlags:\n{{.LocalFlags.FlagUsages | trimTrailingWhitespaces}}",
		"{{range flagSections .}}\n\n{{.Title}}:\n{{.Flags.FlagUsages | trimTrailingWhitespaces}}{{end}}", 1))
}
