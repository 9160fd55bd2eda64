package main

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/options"
	"github.com/admitsim/admitsim/internal/output/inorder"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
)

var (
	casePassed   = report.Verdict{Word: "passed", Outcome: report.Passed}
	caseFailed   = report.Verdict{Word: "failed", Outcome: report.Failed}
	caseUnjudged = report.Verdict{Word: "unjudged", Outcome: report.Unjudged}
)

type testCommand struct {
	kubernetes kubernetesFlags
	server     serverFlags
	coverage   coverageFlags
	output     report.Config
	options    suite.Options
	only       string

	routes map[string]pipeline.Option
	// unused holds the error for each route until a suite has its webhook.
	unused map[string]error
}

func newTest() *cobra.Command {
	c := &testCommand{output: report.Config{Noun: "case", Verdicts: []report.Verdict{casePassed, caseFailed, caseUnjudged}}}
	cmd := &cobra.Command{
		Use:   "test [flags] PATH...",
		Short: "Run test suites that are written in YAML",
		Long: `Test runs the suites in the paths: files, globs, and folders with their subfolders.

Exit codes: 0 if all cases pass, 1 if one fails or coverage is below the minimum, 2 if a
suite or a case could not be run.`,
		Example: `  admitsim test tests
  admitsim test --coverage-html coverage.html --min-coverage 90 -o junit tests > junit.xml`,
		Args: needsPaths,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.only, "run", "", "run only the cases whose names match this `regexp`")
	flags.BoolVar(&c.options.UpdateGolden, "update", false, "write the golden files that are missing or differ")
	c.coverage.add(cmd)
	c.kubernetes.addSeveral(cmd, &c.output)
	c.server.add(cmd)
	flags.BoolVar(&c.server.rbac, "rbac", true, "authorize a case's user by RBAC; with --rbac=false every user is allowed")
	addOutput(cmd, &c.output, report.Text, report.JSON, report.JUnit, report.SARIF, report.GitHub)
	addQuiet(cmd, &c.output, "the cases that pass")
	completeNothing(cmd, "run")
	return cmd
}

func (c *testCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.kubernetes.apply(); err != nil {
		return err
	}
	if len(c.output.Releases) > 0 && c.options.UpdateGolden {
		return usagef("--update takes one release, since a golden file holds one answer")
	}
	only, err := regexp.Compile(c.only)
	if err != nil {
		return usagef("--run: %v", err)
	}
	if c.routes, err = c.server.routes(); err != nil {
		return err
	}
	if c.kubernetes.isOlderChild { // coverage is measured on the newest release
		c.coverage = coverageFlags{}
	} else if err := c.coverage.start(cmd); err != nil {
		return err
	}
	c.options.Pipeline, c.unused = append(c.server.options(), c.coverage.recorder.Option(), options.DeferCRDs(nil)), map[string]error{}

	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		if _, err := pipeline.New(c.server.options()...); err != nil {
			return err // once, and not for each suite
		}
		suites, err := interruptibly(ctx, func() ([]*suite.Suite, error) { return suite.Read(paths...) })
		if ctx.Err() != nil {
			return err
		}
		out.Fail(err)
		if err := c.coverage.chooseFiles(suites); err != nil {
			return err
		}
		cases := 0
		for _, s := range suites {
			s.Cases = slices.DeleteFunc(s.Cases, func(c suite.Case) bool { return !only.MatchString(c.Name) })
			cases += len(s.Cases)
		}
		if cases == 0 && err == nil {
			return usagef("no case matches --run %s", c.only)
		}
		out.Expect(cases)
		for _, s := range suites {
			if err := c.runSuite(ctx, s, out); err != nil {
				return err
			}
		}
		for _, name := range slices.Sorted(maps.Keys(c.unused)) {
			out.Fail(c.unused[name])
		}
		return c.coverage.finish(out)
	})
}

func (c *testCommand) runSuite(ctx context.Context, s *suite.Suite, out *report.Report) error {
	runner, err := c.newRunner(s)
	if err != nil {
		out.Fail(err)
		out.Notef("%s of %s did not run", spelling.Count(len(s.Cases), "case"), s.File)
		return nil
	}
	warnings, _ := runner.PolicyWarnings(ctx) // a case that needs what could not be read says so
	for _, w := range warnings {
		if w.Binding != "" { // without its policy, each case that wants to be allowed would pass
			out.Remark(check.Finding{Level: check.Warning, Topic: "warning", Message: w.String(), Position: w.Position})
		}
	}
	together := max(len(s.Cases), 1)
	if c.options.UpdateGolden {
		together = 1 // of two cases that want one golden file, the first is to have it
	}
	for cases := range slices.Chunk(s.Cases, together) {
		if err := inorder.Each(ctx, cases, runner.Run, func(outcome suite.Outcome) error { return out.Add(caseEntry(outcome)) }); err != nil {
			return err
		}
	}
	return nil
}

// newRunner gives a suite the webhook flags that name one of its own webhooks.
func (c *testCommand) newRunner(s *suite.Suite) (*suite.Runner, error) {
	opts := c.options
	runner, err := s.NewRunner(opts)
	if err != nil {
		return nil, err
	}
	for name, route := range c.routes {
		routed := opts
		routed.Pipeline = append(slices.Clone(opts.Pipeline), route)
		if with, err := s.NewRunner(routed); err == nil {
			runner, opts, c.unused[name] = with, routed, nil
		} else if _, known := c.unused[name]; !known {
			c.unused[name] = err
		}
	}
	return runner, nil
}

// caseResult is a case's entry in the JSON format.
type caseResult struct {
	Verdict  string            `json:"verdict"`
	Name     string            `json:"name"`
	Position pipeline.Position `json:"position,omitzero"`
	Reason   string            `json:"reason,omitempty"`
	Caveats  []pipeline.Caveat `json:"caveats,omitempty"`
}

func caseEntry(outcome suite.Outcome) report.Entry {
	entry := report.Entry{Verdict: casePassed, Subject: outcome.Name, At: outcome.Position}
	reason := outcome.Failure
	switch {
	case outcome.Err != nil:
		entry.Verdict, reason = caseUnjudged, outcome.Err.Error()
		for _, problem := range pipeline.Problems(outcome.Err) {
			entry.Findings = append(entry.Findings, check.Finding{Level: check.Error, Topic: "unjudged", Message: problem.Message, Position: problem.Position})
		}
	case !outcome.Passed():
		headline, detail, _ := strings.Cut(outcome.Failure, "\n")
		entry.Verdict, entry.Detail = caseFailed, detail
		entry.Findings = []check.Finding{{Level: check.Error, Topic: "case", Message: headline}}
	}
	if outcome.Result != nil {
		entry.Caveats = outcome.Result.Caveats()
	}
	for _, c := range entry.Caveats {
		if outcome.Passed() && c.Cause != pipeline.CauseDefault { // a failure has them in its text
			entry.Findings = append(entry.Findings, check.Finding{Level: check.Note, Message: c.Message})
		}
	}
	entry.Data = caseResult{entry.Verdict.Word, outcome.Name, outcome.Position, reason, entry.Caveats}
	return entry
}
