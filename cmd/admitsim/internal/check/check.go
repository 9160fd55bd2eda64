// Package check judges each object of a set of manifests on its own, under the
// configuration that is loaded or that the set itself holds.
package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/pipeline"
)

var (
	admitted = report.Verdict{Word: "admitted", Outcome: report.Passed}
	denied   = report.Verdict{Word: "denied", Outcome: report.Failed}
	skipped  = report.Verdict{Word: "skipped", Outcome: report.Skipped}
	unjudged = report.Verdict{Word: "unjudged", Outcome: report.Unjudged}

	// Verdicts are those that an object can get.
	Verdicts = []report.Verdict{admitted, denied, skipped, unjudged}
)

// Options say what to judge, and how.
type Options struct {
	// Inputs are judged, Loaded is in the cluster, and Old is what Inputs replace.
	Inputs, Loaded, Old []pipeline.Document
	// Server is the options of the pipeline, and Webhooks those that serve or skip a webhook, by its name.
	Server   []pipeline.Option
	Webhooks map[string]pipeline.Option
	// ServiceAccounts says that the admission plugin which reads them is on.
	ServiceAccounts bool

	// Namespace is that of the objects which name none.
	Namespace        string
	User             string
	Groups           []string
	FieldValidation  string
	SkipUnknownKinds bool
	// Trace and Manifests add the stages and the saved object to each entry.
	Trace, Manifests bool
}

type checker struct {
	Options
	pipeline *pipeline.Pipeline
	deployed deployed
	config   *configuration
}

// Run adds an entry for each input to out, in order. An error means that it could
// not start, or was stopped.
func Run(ctx context.Context, opts Options, out *report.Report) error {
	c := &checker{Options: opts}
	inputs := c.objects(opts.Inputs)
	var errOld, errConfig error
	c.deployed, errOld = indexDeployed(c.objects(opts.Old))
	c.config, errConfig = c.gather(c.objects(opts.Loaded), inputs)
	if err := errors.Join(errOld, errConfig); err != nil {
		return err
	}
	out.Expect(len(inputs))
	if err := c.load(ctx); err != nil {
		return err
	}
	if names := slices.Sorted(maps.Keys(c.config.unserved(c.Webhooks))); len(names) > 0 {
		out.Notef("the webhooks that the inputs configure are not called without --webhook NAME=URL: %s", strings.Join(names, ", "))
	}
	if err := c.typeCheck(ctx, out); err != nil {
		return err
	}
	return report.InOrder(ctx, out, inputs, c.judge)
}

func (c *checker) typeCheck(ctx context.Context, out *report.Report) error {
	warnings, err := c.pipeline.PolicyWarnings(ctx)
	for _, w := range warnings {
		out.Remark(report.Finding{
			Level: report.Warning, Check: "type-checking", At: w.Position,
			Message: fmt.Sprintf("ValidatingAdmissionPolicy %s: %s: %s", w.Policy, w.Field, w.Message),
		})
	}
	return err
}

// admit sends an object as a create, or as an update if it is deployed.
func (c *checker) admit(ctx context.Context, o *object) (*pipeline.Result, error) {
	opts := []pipeline.RequestOption{pipeline.FieldValidation(c.FieldValidation)}
	if c.User != "" {
		opts = append(opts, pipeline.AsUser(c.User, c.Groups...))
	}
	if old := c.deployed.find(o); old != nil {
		return c.pipeline.Admit(ctx, update(old, o, opts))
	}
	return c.pipeline.Admit(ctx, pipeline.Create(o.source(), append(opts, pipeline.AsNew())...))
}
