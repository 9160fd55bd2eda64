package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/baseline"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

// baselineFlags are those with which diff and lint accept known findings.
type baselineFlags struct {
	path, command string
	update        bool
	known         *baseline.Baseline
}

// baselineOutcome is the key "baseline" of a JSON report.
type baselineOutcome struct {
	File     string           `json:"file"`
	Accepted []baseline.Entry `json:"accepted"`
	Stale    []baseline.Entry `json:"stale"`
}

func (f *baselineFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "baseline", "", "accept the findings that this `file` lists")
	cmd.Flags().BoolVar(&f.update, "update-baseline", false, "write today's findings to the baseline, and keep its reasons")
}

// open reads the file before the command's work, and keeps r from taking it for a manifest.
func (f *baselineFlags) open(cmd *cobra.Command, r reader) error {
	if f.path == "" {
		if f.update || cmd.Flags().Changed("baseline") {
			return usagef("--baseline must name a file")
		}
		return nil
	}
	switch info, err := os.Stat(f.path); {
	case errors.Is(err, fs.ErrNotExist) && f.update:
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no baseline %s; --update-baseline writes it", f.path)
	case err == nil && f.update && !info.Mode().IsRegular():
		return fmt.Errorf("the baseline %s is not a regular file", f.path)
	default:
		if f.known, err = baseline.Read(f.path, cmd.Name()); err != nil {
			return err
		}
	}
	f.command = cmd.Name()
	r.Exclude(f.path)
	return nil
}

// settle compares the baseline with the findings of a run, and writes it if that is asked for.
// isCovered says whether the run could have found something, so that its entry may go.
func (f *baselineFlags) settle(ctx context.Context, out *report.Report, findings sets.Set[baseline.Key], isCovered func(baseline.Key) bool) (*baselineOutcome, error) {
	if f.path == "" {
		return nil, nil
	}
	if f.update {
		update, err := baseline.Write(ctx, f.path, f.command, findings, func(key baseline.Key) bool { return !isCovered(key) })
		if err != nil {
			return nil, err
		}
		for _, entry := range update.Removed {
			out.Notef("removed from %s, since it no longer applies: %s%s", f.path, entry.Key, because(entry.Reason))
		}
		out.Notef("added %s to %s", spelling.Count(update.Added, "finding"), f.path)
		f.known = update.Baseline
	}
	outcome := &baselineOutcome{File: f.path, Accepted: []baseline.Entry{}, Stale: []baseline.Entry{}}
	uncovered := 0
	for _, entry := range f.known.Entries {
		switch {
		case findings.Has(entry.Key):
			entry.Line = 0
			outcome.Accepted = append(outcome.Accepted, entry)
		case !isCovered(entry.Key):
			uncovered++
		default:
			outcome.Stale = append(outcome.Stale, entry)
			out.Remark(check.Finding{
				Level: check.Warning, Topic: "stale-baseline", Position: pipeline.Position{File: f.path, Line: entry.Line},
				Message: fmt.Sprintf("this entry no longer applies, and --update-baseline removes it: %s", entry.Key),
			})
		}
	}
	if uncovered > 0 {
		out.Notef("entries of %s that do not apply, since this run leaves out their CRD or their check, or the CRD is invalid: %d", f.path, uncovered)
	}
	return outcome, nil
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return fmt.Sprintf(" (its reason was %q)", reason)
}

func (f *baselineFlags) accepts(key baseline.Key) bool { return f.known != nil && f.known.Accepts(key) }

// after adds to the text of a report, which leaves out what is accepted.
func (o *baselineOutcome) after(text string) string {
	if o == nil {
		return text
	}
	return fmt.Sprintf("%s\nLeft out: %s that %s accepts", text, spelling.Count(len(o.Accepted), "finding"), o.File)
}
