package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/baseline"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/input"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

// severities are in order, the worst first.
var severities = []lint.Severity{lint.Error, lint.Warning, lint.Note}

// checkNames are those that --disable takes.
var checkNames = []string{
	"invalid", "rule-cost", "schema-cost", "min-kubernetes", "dodgeable-rule", "unguarded-field", "dead-rule", "unapplied-default", "preserved-typos",
	"int-or-string", "numeric-format", "never-fails", "unusable-enum", "negated-all", "unanchored-pattern", "set-of-objects", "bare-metadata", "invalid-ca-bundle",
	"dropped-by-crossplane",
}

type lintCommand struct {
	output   report.Config
	options  lint.Options
	failOn   string
	costs    bool
	disabled []string
	baseline baselineFlags
}

func newLint() *cobra.Command {
	c := &lintCommand{output: report.Config{Noun: "finding", OwnDocument: true}}
	cmd := &cobra.Command{
		Use:   "lint [flags] PATH...",
		Short: "Find costly, dodgeable and fragile rules in CRDs",
		Long: `Lint checks the CRDs in the paths: the cost of their CEL rules against the server's budgets,
rules that can be dodged or that fail on a missing field, slips in their logic, defaults that
never apply, and places that keep typos. A path is a file, a folder, a glob, or - for standard input.

Exit codes: 0 if there is no error or warning, 1 if there is, 2 if something could not be read.
What can be read is still checked.`,
		Example: `  admitsim lint config/crd/bases
  admitsim lint --min-kubernetes 1.31 -o github config/crd/bases
  admitsim lint --baseline known.yaml --update-baseline config/crd/bases`,
		Args: needsPaths,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.options.MinKubernetes, "min-kubernetes", "", "find the rules that this `release`, such as 1.31, does not accept")
	flags.BoolVar(&c.costs, "costs", false, "show the cost of every rule in the text, and not only of the costliest")
	addChoice(cmd, &c.failOn, "fail-on", "", "the mildest severity that makes the exit code 1", string(lint.Warning), string(lint.Error), string(lint.Note))
	flags.StringSliceVar(&c.disabled, "disable", nil, "drop the findings of this `check` (repeatable)")
	complete(cmd, "disable", cobra.FixedCompletions(checkNames, cobra.ShellCompDirectiveNoFileComp))
	c.baseline.add(cmd)
	addOutput(cmd, &c.output, report.Text, report.JSON, report.SARIF, report.GitHub)
	completeNothing(cmd, "min-kubernetes")
	return cmd
}

func (c *lintCommand) run(cmd *cobra.Command, paths []string) error {
	for _, name := range c.disabled {
		if !slices.Contains(checkNames, name) {
			return usagef("--disable: there is no check %q; the checks are %s", name, strings.Join(checkNames, ", "))
		}
	}
	r := newReader(cmd)
	if err := c.baseline.open(cmd, r); err != nil {
		return err
	}
	for _, severity := range severities {
		c.output.Verdicts = append(c.output.Verdicts, c.verdict(severity))
	}
	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		docs, err := r.read(ctx, paths...)
		if len(docs) == 0 || err != nil && c.baseline.update {
			return err
		}
		r.notePassedOver(out)
		out.Fail(err)
		linted, err := interruptibly(ctx, func() (*lint.Report, error) { return lint.RunContext(ctx, c.options, input.Sources(docs)...) })
		if err != nil {
			return err
		}
		outcome, err := c.sift(ctx, out, linted, docs)
		if err != nil {
			return err
		}
		for _, f := range linted.Findings {
			if err := out.Add(c.entry(f)); err != nil {
				return err
			}
		}
		return out.Document(outcome.after(strings.TrimRight(c.text(linted), "\n")), struct {
			*lint.Report
			Baseline *baselineOutcome `json:"baseline,omitempty"`
		}{linted, outcome})
	})
}

// sift takes out of a report the findings that are disabled or accepted.
func (c *lintCommand) sift(ctx context.Context, out *report.Report, linted *lint.Report, docs []pipeline.Document) (*baselineOutcome, error) {
	keyOf := func(f lint.Finding) baseline.Key {
		return baseline.Key{CRD: f.CRD, Field: f.Field, Check: string(f.Check), Severity: string(f.Severity), Subject: f.Subject}
	}
	checked, keys := sets.New[string](), sets.New[baseline.Key]()
	for _, doc := range docs {
		if doc.Kind == "CustomResourceDefinition" {
			checked.Insert(doc.Name)
		}
	}
	for _, f := range linted.Findings {
		if f.Check == lint.Invalid { // the other checks pass over what is broken
			checked.Delete(f.CRD)
		}
	}
	for _, f := range linted.Findings {
		if !slices.Contains(c.disabled, string(f.Check)) && (checked.Has(f.CRD) || c.baseline.accepts(keyOf(f))) {
			keys.Insert(keyOf(f))
		}
	}
	outcome, err := c.baseline.settle(ctx, out, keys, func(key baseline.Key) bool {
		isOff := slices.Contains(c.disabled, key.Check) || key.Check == string(lint.MinKubernetes) && c.options.MinKubernetes == ""
		return !isOff && checked.Has(key.CRD)
	})
	linted.Findings = slices.DeleteFunc(linted.Findings, func(f lint.Finding) bool {
		return slices.Contains(c.disabled, string(f.Check)) || c.baseline.accepts(keyOf(f))
	})
	return outcome, err
}

func (c *lintCommand) verdict(severity lint.Severity) report.Verdict {
	if slices.Index(severities, severity) <= slices.Index(severities, lint.Severity(c.failOn)) {
		return report.Verdict{Word: string(severity), Outcome: report.Failed}
	}
	return report.Verdict{Word: string(severity), Outcome: report.Passed}
}

func (c *lintCommand) entry(f lint.Finding) report.Entry {
	detail := ""
	if f.Example != nil {
		detail = f.Example.String()
	}
	return report.Entry{
		Detail:  detail,
		Verdict: c.verdict(f.Severity), Subject: strings.TrimSpace(f.CRD + " " + f.Field),
		At:       pipeline.Position{File: f.File, Line: f.Line, Column: f.Column},
		Findings: []check.Finding{{Level: check.Level(f.Severity), Topic: string(f.Check), Message: f.Message}},
	}
}

func (c *lintCommand) text(linted *lint.Report) string {
	if !c.costs {
		return linted.String()
	}
	var text strings.Builder
	for _, schema := range linted.Schemas {
		text.WriteString(strings.TrimRight(schema.String(), "\n") + "\n\n")
	}
	findings := *linted
	findings.Schemas = nil
	return text.String() + findings.String()
}
