package main

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/coverage"
)

type coverageFlags struct {
	text             bool
	json, lcov, html string
	minimum          float64
	hasMinimum       bool
	scope            coverage.Scope

	// recorder is nil unless a flag needs it.
	recorder *coverage.Recorder
	files    []coverageFile
}

func (f *coverageFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.text, "coverage", false, "show which rules the cases reached, and which refused something")
	flags.StringVar(&f.json, "coverage-json", "", "write the rule coverage to this `file` as JSON")
	flags.StringVar(&f.lcov, "coverage-lcov", "", "write the rule coverage to this `file` as LCOV")
	flags.StringVar(&f.html, "coverage-html", "", "write the rule coverage to this `file` as one HTML page")
	flags.Float64Var(&f.minimum, "min-coverage", 0, "fail unless this `percent` of the rules refused something")
	completeNothing(cmd, "min-coverage")
	addScope(cmd, &f.scope, "count coverage")
}

func (f *coverageFlags) start(cmd *cobra.Command) error {
	if inRange := f.minimum >= 0 && f.minimum <= 100; !inRange {
		return usagef("--min-coverage must be from 0 to 100")
	}
	if f.hasMinimum = cmd.Flags().Changed("min-coverage"); f.hasMinimum || f.text || f.json+f.lcov+f.html != "" {
		f.recorder = &coverage.Recorder{}
	} else if f.isNarrowed() {
		return usagef("--only-cel, --only-version, --only-path and --skip-status narrow the coverage, so they need --coverage, --min-coverage or a coverage file")
	}
	return nil
}

func (f *coverageFlags) isNarrowed() bool { return !reflect.ValueOf(f.scope).IsZero() }

func (f *coverageFlags) finish(out *report.Report) error {
	if f.recorder == nil {
		return nil
	}
	covered := f.recorder.Report()
	if f.isNarrowed() {
		if err := f.scope.Check(covered.Rules); err != nil {
			return err
		}
		covered = covered.Filter(f.scope.Has)
	}
	if f.text {
		var text strings.Builder
		if err := covered.WriteText(&text); err != nil {
			return err
		}
		out.Aside(text.String())
	}
	if f.hasMinimum {
		if err := out.Add(minimumEntry(f.minimum, covered.Require(f.minimum))); err != nil {
			return err
		}
	}
	var errs []error
	for _, file := range f.files {
		errs = append(errs, file.write(covered))
	}
	return errors.Join(errs...)
}

// minimumEntry makes a case of the minimum, so that each format shows why the run failed.
func minimumEntry(minimum float64, shortfall error) report.Entry {
	entry := report.Entry{Verdict: casePassed, Subject: fmt.Sprintf("rule coverage of at least %v%%", minimum)}
	reason := ""
	if shortfall != nil {
		entry.Verdict, reason = caseFailed, shortfall.Error()
		entry.Findings = []check.Finding{{Level: check.Error, Topic: "coverage", Message: reason}}
	}
	entry.Data = caseResult{Verdict: entry.Verdict.Word, Name: entry.Subject, Reason: reason}
	return entry
}
