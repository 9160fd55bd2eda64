package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
)

// A run is what the two kinds of [client.Deployment] share: [deployment], and [earlier] for the old manifests.
type run struct {
	*connection
	take func(object.Outcome) error
	// unmapped has, for an object that the client looked up too soon, the input that is its CRD.
	unmapped map[*object.Given]*object.Given
	// refused says why the client turned down an object when it read it.
	refused map[*object.Given]string
	// cleared are the objects that the client has deleted, if they were there.
	cleared []*object.Given
}

// A deployment is the run of a client that is judged.
type deployment struct{ run }

// setStage makes the cluster that a client deploys to: it holds what is loaded, and the old objects.
func (c *Check) setStage(ctx context.Context) (*cluster, error) {
	stage, err := c.newCluster()
	if err != nil {
		return nil, err
	}
	stage.sources = map[int64]*manifest.Document{}
	stage.restoreRoutes()
	services := slices.DeleteFunc(append(c.toDeploy(), c.config.loaded...), func(o *object.Given) bool { return !o.Is(object.ServiceKind) })
	intree.MakeRoomForServices(stage.server.DB(), len(services))
	if err := stage.deployOld(ctx); err != nil {
		stage.close()
		return nil, err
	}
	return stage, nil
}

// restoreRoutes adds the routes to the webhooks that a client is still to configure.
func (c *cluster) restoreRoutes() {
	c.server.Reroute(func(routes webhooks.Routes) webhooks.Routes {
		for name, route := range c.settings.Routes.ByName {
			routes = routes.With(name, route)
		}
		for name := range c.unserved() {
			routes = routes.With(name, webhooks.Route{Skip: true})
		}
		return routes
	})
}

// deploy sends the inputs.
func (c *cluster) deploy(ctx context.Context, take func(object.Outcome) error) error {
	d, stopper := &deployment{run{connection: c.present(), refused: map[*object.Given]string{}}}, c.program.Stopper
	d.isNew = func(o *object.Given) bool { return slices.Contains(d.cleared, o) }
	var held []object.Outcome // from the first rollout that is refused, which gets another try at the end
	d.take = func(out object.Outcome) error {
		if out = d.judgeUnchanged(ctx, out); out.Denied() {
			c.config.deny(out.Object)
		}
		if out.Operation == object.Delete {
			c.warnOfContents(&out)
		} else {
			if amend := out.Object.Amend; amend != nil {
				amend(&out)
			}
			c.addWarnings(&out)
		}
		if out.Refused && stopper != "" {
			out.Note(stopper + " would stop at this refusal. The rest is judged as if it had gone on")
			out.Stops, stopper = true, ""
		}
		if held != nil || out.Retry != nil {
			held = append(held, out)
			return nil
		}
		return take(out)
	}
	err := c.deployParts(ctx, d, c.inputs)
	for i := 0; i < len(held) && err == nil; i++ {
		if held[i].Retry != nil {
			held[i] = held[i].Retry(ctx, held[i])
		}
		err = cmp.Or(context.Cause(ctx), take(held[i]))
	}
	return err
}

func (r *run) Report(out object.Outcome) error { return r.take(out) }

func (r *run) Each(ctx context.Context, objects []*object.Given, send client.Send) error {
	return r.inOrder(ctx, objects, send, r.take)
}

// sendOne reads an object as its client does, and sends it.
func (r *run) sendOne(ctx context.Context, o *object.Given, send client.Send) object.Outcome {
	if crd := r.unmapped[o]; crd != nil && r.config.deniedKinds[o.GVK.GroupKind()] == nil {
		return r.Refuse(&object.Item{Given: o, SentTo: o.Namespace}, fmt.Sprintf(
			"the client looks up every kind before it sends anything, and %s is not served until the CRD at %s is deployed", o.Kind, crd.Position))
	}
	if why := r.refused[o]; why != "" {
		return r.Refuse(&object.Item{Given: o, SentTo: o.Home}, why)
	}
	if len(o.Doc.JSON()) > api.MaxRequestBytes && !r.longWay { // no client gets it through, so it is spared their copies
		if it, err := r.locate(ctx, o); err == nil {
			return r.CreateAsWritten(ctx, it, client.Anybody)
		}
	}
	it, err := r.look(ctx, o)
	if err != nil {
		return r.Failed(o, err)
	}
	return send(ctx, it)
}

func (r *run) Clear(ctx context.Context, o *object.Given) error {
	r.cleared = append(r.cleared, o)
	it, err := r.Find(ctx, o)
	if err != nil || it.Current == nil { // sending it reports the error
		return nil
	}
	if out := r.Delete(ctx, it); !out.Admitted() {
		r.forget(it) // so that the rest can be judged
		return r.take(out)
	}
	return nil
}

func (d *deployment) EachAfterAll(ctx context.Context, objects []*object.Given, try, send client.Send) error {
	if !d.canMeet(objects) {
		// The dry run of a create then has the answer of the create itself.
		next := try
		try = func(ctx context.Context, it *object.Item) object.Outcome {
			if it.Current == nil {
				return it.Admit(object.Create)
			}
			return next(ctx, it)
		}
	}
	final := map[*object.Given]object.Outcome{}
	err := d.inOrder(ctx, objects, try, func(out object.Outcome) error {
		if !out.Admitted() || out.Unchanged {
			final[out.Object] = out
		}
		return nil
	})
	if err != nil {
		return err
	}
	return d.Each(ctx, objects, func(ctx context.Context, it *object.Item) object.Outcome {
		if out, done := final[it.Given]; done {
			return out
		}
		return send(ctx, it)
	})
}

func (d *deployment) LookUpKinds(ctx context.Context, objects []*object.Given) {
	defined := map[schema.GroupVersionKind]*object.Given{}
	for _, o := range d.inputs {
		for _, doc := range o.CRDs() {
			crd := doc.Object()
			listed, _, _ := unstructured.NestedFieldNoCopy(crd, "spec", "versions")
			versions, _ := listed.([]any)
			for _, each := range versions {
				if version, ok := each.(map[string]any); ok && version["served"] == true {
					defined[object.KindDefinedBy(crd).WithVersion(object.Text(version, "name"))] = o
				}
			}
		}
	}
	d.unmapped = map[*object.Given]*object.Given{}
	for _, o := range objects {
		if crd := defined[o.GVK]; crd != nil && !d.Serves(ctx, o.GVK) {
			d.unmapped[o] = crd
		}
	}
}

func (d *deployment) Past() ([]*object.Given, bool) { return d.old, true }

func (d *deployment) Dropped() []*object.Given {
	wanted := map[*object.Given]bool{}
	for _, o := range d.given {
		wanted[d.deployed.find(o)] = true
	}
	return slices.DeleteFunc(slices.Clone(d.old), func(o *object.Given) bool { return wanted[o] || o.Name == "" || o.Spared })
}

// earlier is the deployment of the old manifests. It is taken to have been run again until all were through.
type earlier struct{ run }

func (e *earlier) EachAfterAll(ctx context.Context, objects []*object.Given, _, send client.Send) error {
	return e.Each(ctx, objects, send)
}
func (*earlier) LookUpKinds(context.Context, []*object.Given) {}
func (*earlier) ValidateLists([]*object.Given) error          { return nil }
func (*earlier) WhileStarting(send func() error) error        { return send() }
func (*earlier) Past() ([]*object.Given, bool)                { return nil, false }
func (*earlier) Dropped() []*object.Given                     { return nil }
