package check

import (
	"context"
	"errors"

	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// Run judges the inputs. A denial is in the [Report], and so is an input that cannot be read.
// An error means that no verdict could be trusted, as after a problem in [Load] or [Old].
func Run(ctx context.Context, inputs pipeline.Source, opts ...Option) (*Report, error) {
	c, err := New(ctx, inputs, opts...)
	if err != nil {
		return nil, err
	}
	report := &Report{Findings: c.Findings()}
	err = c.Each(ctx, func(r Result) error {
		report.Results = append(report.Results, r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return report, nil
}

// A Check is inputs that are ready to be judged. It is [Run] in steps, for a tool that shows
// results as they come.
type Check struct {
	ready *deploy.Check
	spent bool
}

// New reads the manifests and sets up the cluster. [pipeline.Problems] splits its error.
func New(ctx context.Context, inputs pipeline.Source, opts ...Option) (*Check, error) {
	options := make([]deploy.Option, len(opts))
	for i, opt := range opts {
		options[i] = deploy.Option(opt)
	}
	ready, err := deploy.New(ctx, inputs, options)
	if err != nil {
		return nil, err
	}
	return &Check{ready: ready}, nil
}

// Findings returns what belongs to no one object.
func (c *Check) Findings() []Finding {
	var findings []Finding
	for _, problem := range pipeline.Problems(c.ready.Unreadable) {
		findings = append(findings, Finding{Level: Error, Topic: "input", Message: problem.Message, Position: problem.Position})
	}
	return appendRemarks(findings, c.ready.Remarks)
}

// Len returns the number of inputs. Each has a result, and [Via] may add more.
func (c *Check) Len() int { return c.ready.Len() }

// Each judges the objects, and calls take with each result in order. It stops when ctx is done
// or take fails, and returns why. It can be called once.
func (c *Check) Each(ctx context.Context, take func(Result) error) error {
	if c.spent {
		return errors.New("the check has been run")
	}
	c.spent = true
	return c.ready.Each(ctx, func(out object.Outcome) error {
		r := resultOf(out)
		if release := c.ready.OlderRelease(); release != "" {
			r.Caveats = append(r.Caveats, pipeline.Caveat{Cause: CauseOlder, Name: release, Message: "the cluster is " + release + ", older than the release that stands in for it"})
		}
		return take(r)
	})
}
