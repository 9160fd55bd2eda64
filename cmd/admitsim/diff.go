package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/pipeline"
)

type diffCommand struct {
	kubernetes kubernetesFlags
	output     report.Config
	objects    []string
	failOn     string
}

func newDiff() *cobra.Command {
	c := &diffCommand{output: report.Config{Noun: "finding", OwnDocument: true}}
	cmd := &cobra.Command{
		Use:   "diff [flags] OLD NEW",
		Short: "Say whether a change to CRDs is safe",
		Long: `Diff compares two sets of CRDs, and classes each change as safe, breaking or losing data, for
new objects and for stored ones. OLD and NEW are files, folders, globs, or - for standard input.

Exit codes: 0 if no change is known to do harm, 1 on data loss or breakage, 2 if the CRDs
could not be compared.`,
		Example: `  admitsim diff released/crds config/crd/bases
  kubectl get apps -A -o yaml | admitsim diff old.yaml new.yaml --objects -`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usagef("two paths are needed, OLD and NEW, and there are %d", len(args))
			}
			return nil
		},
		RunE: c.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVar(&c.objects, "objects", nil, "replay the stored objects that are exported at `path` (repeatable)")
	addChoice(cmd, &c.failOn, "fail-on", "", "the mildest class that makes the exit code 1", string(diff.Breaking), string(diff.NotJudged))
	c.kubernetes.addRelease(cmd)
	addOutput(cmd, &c.output, report.Text, report.JSON, report.SARIF, report.GitHub)
	return cmd
}

func (c *diffCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.kubernetes.apply(); err != nil {
		return err
	}
	for _, class := range []diff.Class{diff.DataLoss, diff.Breaking, diff.NotJudged, diff.Safe} {
		c.output.Verdicts = append(c.output.Verdicts, c.verdict(class))
	}
	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		r := newReader(cmd)
		compared, err := interruptibly(ctx, func() (*diff.Report, error) { return compare(ctx, r, append(paths, c.objects...)) })
		if err != nil {
			return err
		}
		r.notePassedOver(out)
		for _, f := range compared.Findings {
			if err := out.Add(c.changeEntry(f)); err != nil {
				return err
			}
		}
		for _, replay := range compared.Objects {
			if err := out.Add(c.replayEntry(replay)); err != nil {
				return err
			}
		}
		return out.Document(compared.String(), compared)
	})
}

// compare takes the old CRDs, the new ones and then any objects.
func compare(ctx context.Context, r reader, paths []string) (_ *diff.Report, err error) {
	sources := make([]pipeline.Source, len(paths))
	for i, path := range paths {
		if sources[i], err = r.Source(path); err != nil {
			return nil, err
		}
	}
	var opts []diff.Option
	if objects := sources[2:]; len(objects) > 0 {
		opts = append(opts, diff.Objects(objects...))
	}
	return diff.Compare(ctx, sources[0], sources[1], opts...)
}

func (c *diffCommand) verdict(class diff.Class) report.Verdict {
	if class == diff.Safe || class == diff.NotJudged && c.failOn != string(diff.NotJudged) {
		return report.Verdict{Word: string(class), Outcome: report.Passed}
	}
	return report.Verdict{Word: string(class), Outcome: report.Failed}
}

// entry annotates all but what is safe.
func (c *diffCommand) entry(class diff.Class, subject string, at diff.Position, lines ...string) report.Entry {
	entry := report.Entry{Verdict: c.verdict(class), Subject: subject, At: pipeline.Position(at)}
	finding := report.Finding{Level: report.Warning, Check: string(class), Message: strings.Join(lines, "\n")}
	if entry.Verdict.Outcome == report.Failed {
		finding.Level = report.Error
	}
	if class != diff.Safe {
		entry.Findings = []report.Finding{finding}
	}
	return entry
}

func (c *diffCommand) changeEntry(f diff.Finding) report.Entry {
	at := f.New
	if at.File == "" {
		at = f.Old
	}
	summary := f.Summary
	if f.GaveUp {
		summary += " (unproven: the search gave up)"
	} else if f.Proof == nil {
		summary += " (unproven)"
	}
	subject := strings.Join(strings.Fields(f.CRD+" "+f.Version+" "+f.Field), " ")
	return c.entry(f.Class, subject, at, summary, "new objects: "+f.Create.Detail, "stored objects: "+f.Stored.Detail)
}

func (c *diffCommand) replayEntry(r diff.Replay) report.Entry {
	var lines []string
	for _, change := range r.Lost {
		lines = append(lines, "loses "+change.Field)
	}
	for _, change := range r.Defaulted {
		lines = append(lines, "gains "+change.Field)
	}
	for _, why := range r.CreateRefused {
		lines = append(lines, "can no longer be created: "+why)
	}
	for _, why := range r.EditRefused {
		lines = append(lines, "can no longer be edited: "+why)
	}
	if r.Note != "" {
		lines = append(lines, r.Note)
	}
	lines = append(lines, fmt.Sprintf("as stored: %s", r.Stored))
	return c.entry(r.Class, r.Kind+" "+strings.TrimPrefix(r.Namespace+"/"+r.Name, "/"), r.Position, lines...)
}
