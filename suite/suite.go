package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/pipeline"
)

// A Suite is one file: what to load, and the cases.
type Suite struct {
	// File is the path by which the suite was found.
	File string
	// Cases are in the order of the file. A caller may drop those that it does not want run.
	Cases []Case

	options           []pipeline.Option
	patterns, goldens []string
	run               *expect.Run
}

// A Case is a request and what should come of it.
type Case struct {
	// Name differs from those of the suite's other cases.
	Name string
	// Position is where the case starts.
	Position pipeline.Position

	request pipeline.Request
	want    expect.Expectation
	options []pipeline.Option
}

// Options are what a suite's file does not say.
type Options struct {
	// Pipeline is added to the suite's own options: builtin.Kinds, webhook handlers, coverage.
	Pipeline []pipeline.Option
	// UpdateGolden writes the golden files that are missing or differ, and lets their cases pass.
	// A case is an error if its golden file is an input of a suite that was read with its own,
	// or if an earlier case wants something else in it.
	UpdateGolden bool
}

// An Outcome is what came of a case. At most one of Failure and Err is set.
type Outcome struct {
	// Name and Position are the case's.
	Name     string
	Position pipeline.Position
	// Result is the server's answer, or nil if there is none.
	Result *pipeline.Result
	// Failure says how the result differs from what was wanted, and why. Its first line
	// stands alone. It is safe to print on a terminal, and its wording may change.
	Failure string
	// Err says why the case could not be judged: a file is missing, a kind is not loaded,
	// a name in the expectation is misspelt.
	Err error
}

// Passed reports whether the case was judged, and came out as wanted.
func (o Outcome) Passed() bool { return o.Failure == "" && o.Err == nil }

// Run runs the cases in order. Its error means that what the suite loads could not be
// loaded, so that no case ran; [pipeline.Problems] splits it.
func (s *Suite) Run(ctx context.Context, opts Options) ([]Outcome, error) {
	runner, err := s.NewRunner(opts)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(s.Cases))
	for i, c := range s.Cases {
		outcomes[i] = runner.Run(ctx, c)
	}
	return outcomes, nil
}

// A Runner runs a suite's cases one at a time. No case sees what another one saved. It is
// safe for concurrent use.
type Runner struct {
	pipeline *pipeline.Pipeline
	settings expect.Settings
}

// NewRunner loads what the suite names.
func (s *Suite) NewRunner(opts Options) (*Runner, error) {
	p, err := pipeline.New(slices.Concat(s.options, opts.Pipeline)...)
	if err != nil {
		return nil, err
	}
	return &Runner{p, expect.Settings{UpdateGolden: opts.UpdateGolden, Run: s.run}}, nil
}

// PolicyWarnings is [pipeline.Pipeline.PolicyWarnings] for what the suite loads.
func (r *Runner) PolicyWarnings(ctx context.Context) ([]pipeline.PolicyWarning, error) {
	return r.pipeline.PolicyWarnings(ctx)
}

// Run runs one of the suite's cases.
func (r *Runner) Run(ctx context.Context, c Case) Outcome {
	outcome := Outcome{Name: c.Name, Position: c.Position}
	if outcome.Result, outcome.Err = r.admit(ctx, c); outcome.Err != nil {
		return outcome
	}
	settings := r.settings
	settings.Case = fmt.Sprintf("the case at %s", c.Position)
	err := c.want.Check(outcome.Result, settings)
	if failure := new(expect.Failure); errors.As(err, &failure) {
		outcome.Failure = failure.Error()
	} else if err != nil {
		outcome.Err = fmt.Errorf("mistake in the case: %w", err)
	}
	return outcome
}

func (r *Runner) admit(ctx context.Context, c Case) (*pipeline.Result, error) {
	p := r.pipeline
	if len(c.options) > 0 {
		var err error
		if p, err = p.With(c.options...); err != nil {
			return nil, err
		}
	}
	return p.Admit(ctx, c.request)
}
