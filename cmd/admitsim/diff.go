package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/baseline"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/pipeline"
)

type diffCommand struct {
	kubernetes kubernetesFlags
	output     report.Config
	objects    []string
	failOn     string
	baseline   baselineFlags
}

// failOnObjects is the choice of --fail-on that looks only at the replayed objects.
const failOnObjects = "objects"

func newDiff() *cobra.Command {
	c := &diffCommand{output: report.Config{Noun: "finding", OwnDocument: true}}
	cmd := &cobra.Command{
		Use:   "diff [flags] OLD NEW",
		Short: "Say whether a change to CRDs is safe",
		Long: `Diff compares two sets of CRDs, and classes each change as safe, breaking or losing data, for
new objects and for stored ones. OLD and NEW are files, folders, globs, or - for standard input.

Exit codes: 0 if every change is shown to be safe, 1 on data loss, breakage or a change that could
not be judged, 2 if the CRDs could not be compared. A baseline accepts the changes that you have
looked at.`,
		Example: `  admitsim diff released/crds config/crd/bases
  kubectl get apps -A -o yaml --show-managed-fields | admitsim diff old.yaml new.yaml --objects -`,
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
	addChoice(cmd, &c.failOn, "fail-on", "", "exit with 1 for a change of this class or a worse one, or only if one of the --objects is harmed", string(diff.NotJudged), string(diff.Breaking), failOnObjects)
	c.baseline.add(cmd)
	c.kubernetes.addRelease(cmd)
	addOutput(cmd, &c.output, report.Text, report.JSON, report.SARIF, report.GitHub)
	return cmd
}

func (c *diffCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.kubernetes.apply(); err != nil {
		return err
	}
	if c.failOn == failOnObjects && len(c.objects) == 0 {
		return usagef("--fail-on objects needs --objects")
	}
	r := newReader(cmd)
	if err := c.baseline.open(cmd, r); err != nil {
		return err
	}
	for _, class := range []diff.Class{diff.DataLoss, diff.Breaking, diff.NotJudged, diff.Safe} {
		c.output.Verdicts = slices.Compact(append(c.output.Verdicts, c.verdict(class), c.changeVerdict(class)))
	}
	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		compared, err := interruptibly(ctx, func() (*diff.Report, error) { return compare(ctx, r, append(paths, c.objects...)) })
		if err != nil {
			return err
		}
		r.notePassedOver(out)
		outcome, err := c.sift(ctx, out, compared)
		if err != nil {
			return err
		}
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
		return out.Document(outcome.after(compared.String()), struct {
			*diff.Report
			Baseline *baselineOutcome `json:"baseline,omitempty"`
		}{compared, outcome})
	})
}

// sift takes the accepted changes out of a report. Harm to an exported object is never accepted.
func (c *diffCommand) sift(ctx context.Context, out *report.Report, compared *diff.Report) (*baselineOutcome, error) {
	keyOf := func(f diff.Finding) baseline.Key {
		return baseline.Key{CRD: f.CRD, Version: f.Version, Field: f.Field, Keyword: f.Keyword, Class: string(f.Class), Subject: f.Subject}
	}
	keys, crds := sets.New[baseline.Key](), sets.New(compared.CRDs...)
	for _, f := range compared.Findings {
		if f.Class != diff.Safe {
			keys.Insert(keyOf(f))
		}
	}
	outcome, err := c.baseline.settle(ctx, out, keys, func(key baseline.Key) bool { return crds.Has(key.CRD) })
	compared.Findings = slices.DeleteFunc(compared.Findings, func(f diff.Finding) bool { return c.baseline.accepts(keyOf(f)) })
	return outcome, err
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
	if class == diff.Safe || class == diff.NotJudged && c.failOn == string(diff.Breaking) {
		return report.Verdict{Word: string(class), Outcome: report.Passed}
	}
	return report.Verdict{Word: string(class), Outcome: report.Failed}
}

func (c *diffCommand) changeVerdict(class diff.Class) report.Verdict {
	if c.failOn == failOnObjects {
		return report.Verdict{Word: string(class), Outcome: report.Passed}
	}
	return c.verdict(class)
}

// classedEntry annotates all but what is safe.
func classedEntry(verdict report.Verdict, subject string, at pipeline.Position, lines ...string) report.Entry {
	entry := report.Entry{Verdict: verdict, Subject: subject, At: at}
	finding := check.Finding{Level: check.Warning, Topic: verdict.Word, Message: strings.Join(lines, "\n")}
	if entry.Verdict.Outcome == report.Failed {
		finding.Level = check.Error
	}
	if verdict.Word != string(diff.Safe) {
		entry.Findings = []check.Finding{finding}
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
	return classedEntry(c.changeVerdict(f.Class), subject, at, summary, "new objects: "+f.Create.Detail, "stored objects: "+f.Stored.Detail)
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
	return classedEntry(c.verdict(r.Class), r.Kind+" "+strings.TrimPrefix(r.Namespace+"/"+r.Name, "/"), r.Position, lines...)
}
