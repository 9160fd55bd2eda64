package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/output/inorder"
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
// results as they come. It is safe for concurrent use.
type Check struct {
	options
	inputs   []*object
	findings []Finding
	deployed deployed
	config   *configuration
	pipeline *pipeline.Pipeline
}

// New reads the manifests and sets up the cluster. [pipeline.Problems] splits its error.
func New(ctx context.Context, inputs pipeline.Source, opts ...Option) (*Check, error) {
	o, err := newOptions(opts)
	if err != nil {
		return nil, err
	}
	c := &Check{options: o}
	var unreadable error
	c.inputs, unreadable = c.read(inputs)
	for _, problem := range pipeline.Problems(unreadable) {
		c.findings = append(c.findings, Finding{Level: Error, Topic: "input", Message: problem.Message, Position: problem.Position})
	}
	if err := c.prepare(ctx); err != nil {
		return nil, errors.Join(unreadable, err)
	}
	return c, nil
}

// Findings returns what belongs to no one object.
func (c *Check) Findings() []Finding { return slices.Clone(c.findings) }

// Len returns how many results there will be.
func (c *Check) Len() int { return len(c.inputs) }

// Each judges the objects, and calls take with each result in the order of the inputs.
// It stops when ctx is done or take fails, and returns why.
func (c *Check) Each(ctx context.Context, take func(Result) error) error {
	return inorder.Each(ctx, c.inputs, c.judge, take)
}

func (c *Check) prepare(ctx context.Context) error {
	loaded, errLoad := c.read(c.load...)
	old, errOld := c.read(c.old...)
	// Before a first deployment, an export is empty.
	if len(old) == 0 && len(pipeline.Problems(errOld)) == 1 && errors.Is(errOld, pipeline.ErrNoObjects) {
		c.findings, errOld = append(c.findings, notef("%s: %v", c.named("check.Old"), errOld)), nil
	}
	if err := errors.Join(errLoad, errOld); err != nil {
		return err
	}
	c.deployed, errOld = indexDeployed(old)
	c.config, errLoad = c.gather(loaded)
	if err := errors.Join(errOld, errLoad); err != nil {
		return err
	}
	if err := c.start(ctx); err != nil {
		return err
	}
	if names := slices.Sorted(maps.Keys(c.unserved())); len(names) > 0 {
		c.findings = append(c.findings, notef("the webhooks that the inputs configure are not called without %s: %s",
			c.named("pipeline.WithWebhook"), strings.Join(names, ", ")))
	}
	warnings, err := c.pipeline.PolicyWarnings(ctx)
	for _, w := range warnings {
		c.findings = append(c.findings, Finding{
			Level: Warning, Topic: "type-checking", Position: w.Position,
			Message: fmt.Sprintf("ValidatingAdmissionPolicy %s: %s: %s", w.Policy, w.Field, w.Message),
		})
	}
	return err
}

// admit sends an object as a create, or as an update if it is deployed.
func (c *Check) admit(ctx context.Context, o *object) (*pipeline.Result, error) {
	opts := append(slices.Clone(c.as), pipeline.FieldValidation(cmp.Or(c.fieldValidation, metav1.FieldValidationStrict)))
	if old := c.deployed.find(o); old != nil {
		return c.pipeline.Admit(ctx, update(old, o, opts))
	}
	return c.pipeline.Admit(ctx, pipeline.Create(o.source(), append(opts, pipeline.AsNew())...))
}
