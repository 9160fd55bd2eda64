package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/baseline"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

// baselineFlags are those with which diff and lint accept known findings.
type baselineFlags struct {
	path   string
	update bool
	known  *baseline.Baseline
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

const maxBaselineBytes = 4 << 20

var globSyntax = regexp.MustCompile(`[*?[]`)

// open reads the file before the command's work, and keeps r from taking it for a manifest.
func (f *baselineFlags) open(cmd *cobra.Command, r reader) error {
	if f.path == "" {
		if f.update || cmd.Flags().Changed("baseline") {
			return usagef("--baseline must name a file")
		}
		return nil
	}
	var text []byte
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.update:
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no baseline %s; --update-baseline writes it", f.path)
	case err == nil && f.update && !info.Mode().IsRegular():
		return fmt.Errorf("the baseline %s is not a regular file", f.path)
	case err == nil && info.Size() > maxBaselineBytes:
		return fmt.Errorf("the baseline %s is larger than the limit of %d MiB", f.path, maxBaselineBytes>>20)
	default:
		if text, err = os.ReadFile(f.path); err != nil {
			return err
		}
	}
	if f.known, err = baseline.Parse(f.path, cmd.Name(), text); err != nil {
		return err
	}
	absolute, err := filepath.Abs(f.path)
	r.Excluded = append(r.Excluded, globSyntax.ReplaceAllString(absolute, "[$0]"))
	return err
}

// settle compares the baseline with the findings of a run, and writes it if that is asked for.
// isCovered says whether the run could have found something, so that its entry may go.
func (f *baselineFlags) settle(out *report.Report, findings []baseline.Key, isCovered func(baseline.Key) bool) (*baselineOutcome, error) {
	if f.known == nil {
		return nil, nil
	}
	outcome := &baselineOutcome{File: f.path, Accepted: []baseline.Entry{}, Stale: []baseline.Entry{}}
	uncovered := 0
	for _, entry := range f.known.Entries {
		switch {
		case slices.Contains(findings, entry.Key):
		case !isCovered(entry.Key):
			uncovered++
		case f.update:
			out.Notef("removed from %s, since it no longer applies: %s%s", f.path, entry.Key, because(entry.Reason))
		default:
			outcome.Stale = append(outcome.Stale, entry)
			out.Remark(check.Finding{
				Level: check.Warning, Topic: "stale-baseline", Position: pipeline.Position{File: f.path, Line: entry.Line},
				Message: fmt.Sprintf("this entry no longer applies, and --update-baseline removes it: %s", entry.Key),
			})
		}
	}
	if uncovered > 0 {
		out.Notef("entries of %s that do not apply, since this run leaves out their CRD or their check: %d", f.path, uncovered)
	}
	if f.update {
		added := f.known.Update(findings, func(key baseline.Key) bool { return !isCovered(key) })
		if err := f.write(); err != nil {
			return nil, err
		}
		out.Notef("added %s to %s", spelling.Count(added, "finding"), f.path)
	}
	for _, entry := range f.known.Entries {
		if entry.Line = 0; slices.Contains(findings, entry.Key) {
			outcome.Accepted = append(outcome.Accepted, entry)
		}
	}
	return outcome, nil
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return fmt.Sprintf(" (its reason was %q)", reason)
}

func (f *baselineFlags) write() error {
	text, err := f.known.Marshal()
	if err != nil {
		return err
	}
	return safefile.File{Path: f.path, Foreign: func([]byte) string { return "" }}.Write(text) // open has read it as a baseline
}

func (f *baselineFlags) accepts(key baseline.Key) bool { return f.known != nil && f.known.Accepts(key) }

// after adds to the text of a report, which leaves out what is accepted.
func (o *baselineOutcome) after(text string) string {
	if o == nil {
		return text
	}
	return fmt.Sprintf("%s\nLeft out: %s that %s accepts", text, spelling.Count(len(o.Accepted), "finding"), o.File)
}
