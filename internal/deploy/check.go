// Package deploy is the work behind package check. It decides what a cluster holds before the
// inputs arrive, and then sends them: each to a cluster of its own (alone.go), or all to one
// cluster through a client (deployment.go). Or it lets the user's own client send them (witness.go).
package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/output/inorder"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/pipeline"
)

// A Check is inputs that are ready to be judged.
type Check struct {
	Options
	// Unreadable has the inputs that could not be read, and Remarks all else that belongs to no one object.
	Unreadable error
	Remarks    []object.Remark

	// given are the inputs, and those of a kind that is skipped.
	given, inputs, old []*object.Given
	deployed           deployed
	config             *configuration
	pipeline           *pipeline.Pipeline
	// tallies are those of the pipeline, by tallyKey.
	tallies  *sync.Map
	remedies trace.Remedies
	reading  reading
	// successors has, for an export that an input meets, the first such input.
	successors map[*object.Given]*object.Given

	// meantNamespaces has, for a namespace that is assumed, the known one that it may misspell.
	meantNamespaces map[string]string
	// oldNames has the old objects, without their namespaces.
	oldNames         sets.Set[object.Identity]
	exportedVersions func() map[object.Identity]string

	// stage is the cluster that a client is to deploy to.
	stage *cluster
}

// New reads the manifests and sets up the cluster.
func New(ctx context.Context, inputs pipeline.Source, opts []Option) (*Check, error) {
	o, err := newOptions(opts)
	if err != nil {
		return nil, err
	}
	c := &Check{Options: o}
	if c.witness == nil {
		c.given, c.Unreadable = c.read(true, inputs)
	}
	c.passOverSnapshot()
	if readable := len(c.given); c.Via == "" {
		c.given = slices.DeleteFunc(c.given, func(o *object.Given) bool { return len(o.Doc.RepeatedKeys()) > 0 })
		if len(c.given) < readable {
			c.notef("kubectl and Helm take the last of two equal keys; see %s", c.named("check.Via"))
		}
	}
	c.inputs = slices.DeleteFunc(slices.Clone(c.given), c.skips)
	err = c.prepare(ctx)
	if c.maskRemarks(); err != nil {
		return nil, errors.Join(c.Unreadable, c.maskErrors(err))
	}
	return c, nil
}

// Len returns the number of inputs.
func (c *Check) Len() int { return len(c.given) }

// Each judges the objects, and calls take with each outcome in order. It is to be called once.
func (c *Check) Each(ctx context.Context, take func(object.Outcome) error) error {
	if c.witness != nil {
		return c.runOwnClient(ctx, take)
	}
	objects, take := c.given, c.masking(c.allowingForFlux(take))
	if c.stage != nil {
		defer c.stage.close()
		objects = where(objects, c.skips)
	}
	err := inorder.Each(ctx, objects, func(ctx context.Context, o *object.Given) object.Outcome {
		if c.skips(o) {
			return c.leaveOut(o)
		}
		return c.judge(ctx, o)
	}, take)
	if err != nil || c.stage == nil {
		return err
	}
	return c.deployWithoutDoubt(ctx, take)
}

// read returns, beside an error, the objects that could be read. byClient says that the client deploys them.
func (c *Check) read(byClient bool, srcs ...pipeline.Source) ([]*object.Given, error) {
	if len(srcs) == 0 {
		return nil, nil
	}
	docs, err := pipeline.Concat(srcs...).Documents()
	errs := []error{manifest.WithWayOut(err, "if the file is no manifest, leave it out with "+c.named("pipeline.TreeExcept")+
		", or build its overlay with "+c.named("kustomize.Build"))}
	objects := make([]*object.Given, 0, len(docs))
	for _, doc := range docs {
		o := &object.Given{Document: doc, GVK: schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)}
		o.Doc, _ = source.Source(doc.Source).One(nil) // it holds just this one
		if o.Spared = c.Spared.Has(o.Doc); c.program.Build != nil {
			if err := c.build(o, byClient); err != nil {
				errs = append(errs, err)
				continue
			}
		}
		if !o.IsClusterWide() {
			o.Home = cmp.Or(o.Namespace, c.Namespace)
		}
		objects = append(objects, o)
	}
	if err = errors.Join(errs...); c.Via != "" { // what becomes of them is for the client to say
		err = manifest.WithoutRepeatedKeys(err)
	}
	return objects, err
}

func (c *Check) prepare(ctx context.Context) error {
	loaded, errLoad := c.read(false, c.Loaded...)
	old, errOld := c.read(true, c.Old...)
	// Before a first deployment, an export is empty.
	if len(old) == 0 && len(pipeline.Problems(errOld)) == 1 && errors.Is(errOld, source.ErrNoObjects) {
		c.notef("%s: %v", c.named("check.Old"), errOld)
		errOld = nil
	}
	if err := errors.Join(errLoad, errOld); err != nil {
		return err
	}
	errOld = errors.Join(c.indexOld(slices.DeleteFunc(old, c.skips)), c.deployCounterparts())
	errLoad = c.gather(slices.DeleteFunc(c.withBorrowed(loaded), c.skips))
	if err := errors.Join(errOld, errLoad); err != nil {
		return err
	}
	c.exportedVersions = sync.OnceValue(c.versionsOfExports)
	c.findSuccessors()
	c.findSlips()
	// A client brings the configuration among the inputs by itself. But to check the types in a policy, all of it is loaded.
	if c.Via != "" && !slices.ContainsFunc(c.config.offered, func(o *object.Given) bool { return o.Role() == object.Policy }) {
		c.config.offered = nil
	}
	if err := c.start(ctx); err != nil {
		return err
	}
	if err := c.remark(ctx); err != nil || c.Via == "" {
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

// remark adds the remarks about the configuration.
func (c *Check) remark(ctx context.Context) error {
	if names := slices.Sorted(maps.Keys(c.unserved())); len(names) > 0 {
		c.notef("the webhooks that the inputs configure are not called without %s: %s", c.named("pipeline.WithWebhook"), strings.Join(names, ", "))
	}
	own := map[string]bool{}
	for _, o := range c.config.inForce() {
		own[o.Name] = own[o.Name] || o.Kind == "ValidatingAdmissionPolicy"
	}
	warnings, err := c.pipeline.PolicyWarnings(ctx)
	for _, w := range warnings {
		remark := object.Warning(w.Position, w.String())
		if w.Binding == "" {
			remark.Topic, remark.Loaded = "type-checking", !own[w.Policy]
		}
		c.Remarks = append(c.Remarks, remark)
	}
	return err
}

func (c *Check) notef(format string, args ...any) {
	c.Remarks = append(c.Remarks, object.Remark{Message: fmt.Sprintf(format, args...)})
}

// Failed is the outcome for an object that gets no verdict.
func (c *Check) Failed(o *object.Given, err error) object.Outcome {
	out := o.Withhold(pipeline.Problems(err)...)
	missing, unknown := errors.AsType[*apiserver.UnknownKindError](err)
	switch crd := c.config.deniedKinds[o.GVK.GroupKind()]; {
	case errors.Is(err, pipeline.ErrAggregated):
		out.Skipped = true
	case unknown && crd == nil && isFollowed(o):
		out = o.Skip("Flux's CRDs are not loaded, and following it needs none")
	case unknown && crd != nil:
		out = o.Skip(fmt.Sprintf("its CRD, at %s, is denied", crd.Position))
	case unknown && !missing.Slip && c.SkipUnknownKinds:
		if out = o.Skip(missing.WithoutHint()); len(missing.Groups) > 0 {
			out.Warn(o.Locate("apiVersion"), fmt.Sprintf("the kind %s is served by the group %s", o.Kind, strings.Join(missing.Groups, ", and by ")))
		}
	case unknown && !missing.Slip:
		out.Advice = fmt.Sprintf("give its CRD to %s, or use %s", c.named("check.Load"), c.named("check.SkipUnknownKinds"))
	case errors.Is(err, apiserver.ErrNotServed) && o.Doc.Template() != "":
		out.Advice = "helm template does not know the cluster's kinds; if the chart asks .Capabilities, give them with --api-versions, or run Helm itself with admitsim run"
	}
	if c.deployed.find(o) != nil {
		out.Operation = object.Update
	}
	return out
}
