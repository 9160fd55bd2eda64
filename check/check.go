package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/admitsim/admitsim/internal/manifest/source"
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
// results as they come.
type Check struct {
	options
	// given are the inputs, and those of a kind that is skipped.
	given, inputs, old []*object
	deployed           deployed
	findings           []Finding
	config             *configuration
	pipeline           *pipeline.Pipeline

	// copies has, for an input whose name an earlier one has, the first of them.
	copies map[*object]*object
	// meantNamespaces has, for a namespace that is assumed, the known one that it may misspell.
	meantNamespaces  map[string]string
	exportedVersions func() map[identity]string

	// stage is the cluster that a client is to deploy to.
	stage *rehearsal
	spent bool
}

// New reads the manifests and sets up the cluster. [pipeline.Problems] splits its error.
func New(ctx context.Context, inputs pipeline.Source, opts ...Option) (*Check, error) {
	o, err := newOptions(opts)
	if err != nil {
		return nil, err
	}
	c := &Check{options: o}
	var unreadable error
	c.given, unreadable = c.read(c.vars, inputs)
	for _, problem := range pipeline.Problems(unreadable) {
		c.findings = append(c.findings, Finding{Level: Error, Topic: "input", Message: problem.Message, Position: problem.Position})
	}
	c.passOverSnapshot()
	if readable := len(c.given); c.via == "" {
		c.given = slices.DeleteFunc(c.given, func(o *object) bool { return len(o.doc.RepeatedKeys()) > 0 })
		if len(c.given) < readable {
			c.findings = append(c.findings, notef("kubectl and Helm take the last of two equal keys; see %s", c.named("check.Via")))
		}
	}
	c.inputs = slices.DeleteFunc(slices.Clone(c.given), c.skips)
	if err := c.prepare(ctx); err != nil {
		return nil, errors.Join(unreadable, err)
	}
	return c, nil
}

// Findings returns what belongs to no one object.
func (c *Check) Findings() []Finding { return slices.Clone(c.findings) }

// Len returns the number of inputs. Each has a result, and [Via] may add more.
func (c *Check) Len() int { return len(c.given) }

// Each judges the objects, and calls take with each result in order. It stops when ctx is done
// or take fails, and returns why. It can be called once.
func (c *Check) Each(ctx context.Context, take func(Result) error) error {
	if c.spent {
		return errors.New("the check has been run")
	}
	objects := c.given
	if c.spent = true; c.stage != nil {
		objects = slices.DeleteFunc(slices.Clone(objects), func(o *object) bool { return !c.skips(o) })
	}
	err := inorder.Each(ctx, objects, func(ctx context.Context, o *object) Result {
		if c.skips(o) {
			return skip(o, c.named("check.SkipKinds")+" names its kind").Result
		}
		return c.judge(ctx, o)
	}, take)
	if err != nil || c.stage == nil {
		return err
	}
	return c.stage.deploy(ctx, take)
}

func (c *Check) prepare(ctx context.Context) error {
	loaded, errLoad := c.read(nil, c.load...)
	old, errOld := c.read(c.vars, c.oldSources...)
	// Before a first deployment, an export is empty.
	if len(old) == 0 && len(pipeline.Problems(errOld)) == 1 && errors.Is(errOld, source.ErrNoObjects) {
		c.findings, errOld = append(c.findings, notef("%s: %v", c.named("check.Old"), errOld)), nil
	}
	if err := errors.Join(errLoad, errOld); err != nil {
		return err
	}
	errOld = errors.Join(c.indexOld(slices.DeleteFunc(old, c.skips)), c.deployCounterparts())
	c.config, errLoad = c.gather(slices.DeleteFunc(loaded, c.skips))
	if err := errors.Join(errOld, errLoad); err != nil {
		return err
	}
	c.exportedVersions = sync.OnceValue(c.versionsOfExports)
	c.findSlips()
	// A client brings the configuration among the inputs by itself. But to check the types in a policy, all of it is loaded.
	if c.via != "" && !slices.ContainsFunc(c.config.offered, func(o *object) bool { return o.role() == policy }) {
		c.config.offered = nil
	}
	if err := c.start(ctx); err != nil {
		return err
	}
	if err := c.remark(ctx); err != nil || c.via == "" {
		return err
	}
	if c.config.offered != nil {
		c.config.offered = nil
		clear(c.config.deniedKinds)
		if err := c.start(ctx); err != nil {
			return err
		}
	}
	var err error
	c.stage, err = c.setStage(ctx)
	return err
}

// remark adds the findings about the configuration.
func (c *Check) remark(ctx context.Context) error {
	if names := slices.Sorted(maps.Keys(c.unserved())); len(names) > 0 {
		c.findings = append(c.findings, notef("the webhooks that the inputs configure are not called without %s: %s",
			c.named("pipeline.WithWebhook"), strings.Join(names, ", ")))
	}
	own := map[string]bool{}
	for _, o := range c.config.inForce() {
		own[o.Name] = own[o.Name] || o.Kind == "ValidatingAdmissionPolicy"
	}
	warnings, err := c.pipeline.PolicyWarnings(ctx)
	for _, w := range warnings {
		c.findings = append(c.findings, Finding{
			Level: Warning, Topic: "type-checking", Position: w.Position, Loaded: !own[w.Policy],
			Message: fmt.Sprintf("ValidatingAdmissionPolicy %s: %s: %s", w.Policy, w.Field, w.Message),
		})
	}
	return err
}
