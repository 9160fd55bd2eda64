package deploy

import (
	"cmp"
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// judge gives the verdict on an object on its own.
func (c *Check) judge(ctx context.Context, o *object.Given) object.Outcome {
	if err := c.config.conflicts[o]; err != nil {
		return c.Failed(o, err)
	}
	out := c.aloneWithoutDoubt(ctx, o)
	if out.Admitted() && c.config.absent[o] {
		withheld := o.Withhold(append([]pipeline.Problem{{Message: "the server would store it, but it cannot take effect"}}, c.config.refused[o]...)...)
		withheld.Operation = out.Operation
		return withheld
	}
	if out.Answer == nil {
		return out
	}
	if _, replaced := c.config.saved[o]; replaced && c.FieldValidation == metav1.FieldValidationStrict {
		// These are mistakes that the server overlooks, such as a misspelt keyword under items.
		for _, problem := range c.config.refused[o] {
			out.Warn(cmp.Or(problem.Position, o.Position), out.Answer.Mask(problem.Detail()))
		}
	}
	c.addWarnings(&out)
	c.warnOfDroppedLabels(&out)
	c.warnOfClients(ctx, &out)
	return out
}

// A courier brings one object to a cluster.
type courier interface {
	create(ctx context.Context, c *connection, it *object.Item) object.Outcome
	update(ctx context.Context, c *connection, it *object.Item) object.Outcome
	Sender() client.Sender
}

// known is a client that is named.
type known struct{ client.Client }

func (k known) create(ctx context.Context, c *connection, it *object.Item) object.Outcome {
	read, err := c.look(ctx, it.Given)
	if err != nil {
		return c.Failed(it.Given, err)
	}
	return k.Send(ctx, c, read)
}

func (k known) update(ctx context.Context, c *connection, it *object.Item) object.Outcome {
	return k.Send(ctx, c, it)
}

// guessed is whichever client the old object points to. Since that may be wrong, each object gets a
// verdict of the server's, even where the client would send nothing or refuse it itself.
type guessed struct{}

func (guessed) Sender() client.Sender { return client.Anybody }

func (guessed) create(ctx context.Context, c *connection, it *object.Item) object.Outcome {
	return c.write(ctx, it, object.Create, pipeline.Create(it.AtHome(), c.as(client.Anybody, c.asNew(it))...))
}

func (guessed) update(ctx context.Context, c *connection, it *object.Item) object.Outcome {
	if it.Malformed {
		return c.replace(ctx, it, client.Anybody, it.AtHome())
	}
	object.DropRecords(it.Manifest.Object)
	return client.Guess(ctx, insistent{c}, it, c.Settings, c.reading.ownership)
}

// insistent is a connection on which every client gets as far as a write.
type insistent struct{ *connection }

func (insistent) ForbiddenRead(context.Context, *object.Item) (object.Outcome, bool) {
	return object.Outcome{}, false
}

func (c insistent) Patch(ctx context.Context, it *object.Item, by client.Sender, d client.Diff) object.Outcome {
	if d.Err != nil {
		return c.Replace(ctx, it, by)
	}
	return c.sendPatch(ctx, it, by, d)
}

// alone sends an object to a cluster of its own: as a create, or as an update if it is deployed.
func (c *Check) alone(ctx context.Context, o *object.Given, by courier) object.Outcome {
	own, err := c.newCluster()
	if err != nil {
		return c.Failed(o, err)
	}
	defer own.close()
	conn, old := own.present(), c.deployed.find(o)
	conn.isNew = client.CreatedAnew
	pods := conn.controllers.Follows(o.GVK.GroupKind())
	if !pods { // no later object meets the quotas
		conn.controllers = nil
	}
	it, err := own.locate(ctx, o)
	if err != nil {
		return c.Failed(o, err)
	}
	isNew := old == nil || client.CreatedAnew(o)
	err = own.recounting(ctx, o, pods, func() error {
		if isNew { // its namesake may be the object itself
			own.forget(it)
			return nil
		}
		return own.restore(ctx, old, by)
	})
	if err == nil && !isNew {
		it, err = own.look(ctx, o)
	}
	switch {
	case err != nil:
		return c.Failed(o, err)
	case it.Current == nil:
		return by.create(ctx, conn, it)
	}
	return by.update(ctx, conn, it)
}

// restore puts one old object in the cluster. A manifest is deployed, so that it gets what admission adds.
func (c *cluster) restore(ctx context.Context, old *object.Given, by courier) error {
	ctx, conn := c.past(ctx)
	it, err := c.locate(ctx, old)
	if err != nil {
		return err
	}
	it.Manifest = old.Object()
	if it.Manifest.SetNamespace(it.SentTo); old.Exported {
		return c.keep(ctx, it, c.asRead(old, it.Manifest))
	}
	if c.forget(it); !by.create(ctx, conn, it).Admitted() {
		if err := c.keepManifest(ctx, it, by.Sender()); err != nil {
			return err
		}
	}
	return c.bindClaim(ctx, it)
}
