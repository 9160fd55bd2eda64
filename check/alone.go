package check

import (
	"cmp"
	"context"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/pipeline"
)

// anybody is the sender of an object that is judged on its own.
var anybody = sender{manager: apiserver.Manager, operation: byUpdate}

// judge gives the verdict on an object on its own.
func (c *Check) judge(ctx context.Context, o *object) Result {
	if err := c.config.conflicts[o]; err != nil {
		return c.failed(o, err).Result
	}
	out := c.alone(ctx, o, nil)
	if out.Verdict == Admitted && c.config.absent[o] {
		r := o.result()
		r.Operation = out.Operation
		r.withhold(Unjudged, append([]pipeline.Problem{{Message: "the server would store it, but it cannot take effect"}}, c.config.refused[o]...))
		return r
	}
	if out.answer == nil {
		return out.Result
	}
	if _, replaced := c.config.saved[o]; replaced && c.fieldValidation == strict {
		// These are mistakes that the server overlooks, such as a misspelt keyword under items.
		for _, problem := range c.config.refused[o] {
			out.warn(cmp.Or(problem.Position, o.Position), out.answer.Mask(problem.Detail()))
		}
	}
	c.addWarnings(&out)
	c.warnOfDroppedLabels(&out)
	c.warnOfClients(ctx, &out)
	return out.Result
}

// alone sends an object to a cluster of its own: as a create, or as an update if it is deployed.
// With no client, it guesses one.
func (c *Check) alone(ctx context.Context, o *object, known client) outcome {
	r, err := c.rehearse()
	if err != nil {
		return c.failed(o, err)
	}
	defer r.close()
	r.exact = known != nil

	old := c.deployed.find(o)
	if old == nil || createdAnew(o) {
		return r.sendNew(ctx, o, known)
	}
	if err := r.restore(ctx, old, known); err != nil {
		return c.failed(o, err)
	}
	it, err := r.look(ctx, o)
	switch {
	case err != nil:
		return c.failed(o, err)
	case it.current == nil:
		return r.sendNew(ctx, o, known)
	case known != nil:
		return known.send(ctx, r, it)
	case it.malformed:
		return r.write(ctx, it, Update, pipeline.Update(pipeline.Stored(), o.source(), r.as(anybody)...))
	}
	return r.update(ctx, it, old)
}

// sendNew sends an object as if its namesake, which may be the object itself, were not in the cluster.
func (r *rehearsal) sendNew(ctx context.Context, o *object, known client) outcome {
	it, err := r.locate(ctx, o)
	if err != nil {
		return r.failed(o, err)
	}
	r.forget(it)
	if known == nil {
		return r.write(ctx, it, Create, pipeline.Create(o.source(), r.as(anybody)...))
	}
	if it, err = r.look(ctx, o); err != nil {
		return r.failed(o, err)
	}
	return known.send(ctx, r, it)
}

// restore puts one old object in the cluster. A manifest is deployed, so that it gets what admission adds.
func (r *rehearsal) restore(ctx context.Context, old *object, known client) error {
	r.earlier = true
	defer func() { r.earlier = false }()
	it, err := r.locate(ctx, old)
	if err != nil {
		return err
	}
	it.manifest = old.Object()
	if it.manifest.SetNamespace(it.sentTo); old.exported {
		return r.keep(ctx, it, it.manifest)
	}
	by := anybody
	if known != nil {
		by = known.sender()
	}
	if out := r.sendNew(ctx, old, known); out.Verdict != Admitted {
		it.manifest.SetManagedFields(it.owners(it.manifest.Object, by))
		if err := r.keep(ctx, it, it.manifest); err != nil {
			return err
		}
	}
	return r.bindClaim(ctx, it)
}
