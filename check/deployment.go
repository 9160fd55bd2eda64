package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/inorder"
)

// A deployment is one run of a client.
type deployment struct {
	*rehearsal
	// take is given each outcome, in order.
	take func(outcome) error
	// stopper is the client's name if it gives up at a refusal, until it has.
	stopper string
	// unmapped has, for an object that the client looked up too soon, the input that is its CRD.
	unmapped map[*object]*object
}

// setStage makes the cluster that a client deploys to: it holds what is loaded, and the old objects.
func (c *Check) setStage(ctx context.Context) (*rehearsal, error) {
	r, err := c.rehearse()
	if err != nil {
		return nil, err
	}
	r.exact, r.sources = true, map[int64]*manifest.Document{}
	r.server.Reroute(func(routes webhooks.Routes) webhooks.Routes {
		for name, route := range c.settings.Routes.ByName {
			routes = routes.With(name, route)
		}
		for name := range c.unserved() {
			routes = routes.With(name, webhooks.Route{Skip: true})
		}
		return routes
	})
	services := slices.DeleteFunc(append(c.toDeploy(), c.config.loaded...), func(o *object) bool { return o.kind.GroupKind() != serviceKind })
	intree.MakeRoomForServices(r.server.DB(), len(services))
	if err := r.deployOld(ctx); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// deploy sends the inputs.
func (r *rehearsal) deploy(ctx context.Context, take func(Result) error) error {
	defer r.close()
	d := &deployment{rehearsal: r}
	var held []outcome // from the first rollout that is refused, which gets another try at the end
	d.take = func(out outcome) error {
		if out = r.judgeUnchanged(ctx, out); out.Verdict == Denied && out.object.role() == definition {
			r.config.deniedKinds[definedKind(out.object)] = out.object
		}
		if out.Operation != Delete {
			out.object.built.remark(&out)
			r.addWarnings(&out)
		}
		if out.refused && d.stopper != "" {
			out.note(d.stopper + " would stop at this refusal. The rest is judged as if it had gone on")
			out.Stops, d.stopper = true, ""
		}
		if held != nil || out.isStuck() {
			held = append(held, out)
			return nil
		}
		return take(out.Result)
	}
	err := newClient(r.via).deploy(ctx, d, slices.Clone(r.inputs))
	for i := 0; i < len(held) && err == nil; i++ {
		if held[i].isStuck() {
			held[i] = held[i].rollout.retry(ctx, held[i])
		}
		err = cmp.Or(context.Cause(ctx), take(held[i].Result))
	}
	return err
}

// isStuck is false for a hook, which Helm waits for before it sends anything more.
func (out outcome) isStuck() bool {
	if out.rollout == nil || out.rollout.refusal == nil {
		return false
	}
	_, isHook := hookOf(out.object)
	return !isHook
}

// each calls send for the objects in order, and reports the outcomes.
func (d *deployment) each(ctx context.Context, objects []*object, send func(context.Context, *item) outcome) error {
	return d.inOrder(ctx, objects, send, d.take)
}

// inOrder has the effect of sending one object after another. Those that cannot meet go at once.
func (d *deployment) inOrder(ctx context.Context, objects []*object, send func(context.Context, *item) outcome, take func(outcome) error) error {
	work := func(ctx context.Context, o *object) outcome {
		if crd := d.unmapped[o]; crd != nil && d.config.deniedKinds[o.kind.GroupKind()] == nil {
			return d.refuse(&item{object: o, sentTo: o.Namespace}, fmt.Sprintf(
				"the client looks up every kind before it sends anything, and %s is not served until the CRD at %s is deployed", o.Kind, crd.Position))
		}
		if len(o.doc.JSON()) > api.MaxRequestBytes { // no client gets it through, so it is spared their copies
			if it, err := d.locate(ctx, o); err == nil {
				return d.createAsWritten(ctx, it, anybody)
			}
		}
		it, err := d.look(ctx, o)
		if err != nil {
			return d.failed(o, err)
		}
		return send(ctx, it)
	}
	for len(objects) > 0 {
		n := d.apart(objects)
		if err := inorder.Each(ctx, objects[:n], work, take); err != nil {
			return err
		}
		objects = objects[n:]
	}
	return nil
}

// apart returns how many objects at the start of a list have no bearing on each other. It is at least 1.
func (d *deployment) apart(objects []*object) int {
	// A trace tells of an assumption at the first request that needs it.
	if d.trace || d.holdsQuotas() && !d.earlier || d.bears(objects[0]) {
		return 1
	}
	mayBeParams, seen := d.holdsBindings(), map[identity]bool{}
	for n, o := range objects {
		if d.bears(o) || seen[o.identity()] || mayBeParams && o.kind != objects[0].kind {
			return n
		}
		seen[o.identity()] = true
	}
	return len(objects)
}

// bears reports whether an object, whatever else the cluster holds, can change the verdict on another.
func (d *deployment) bears(o *object) bool {
	return o.role() != noRole || o.kind.GroupKind() == serviceKind && (o.mentions("nodePort") || o.mentions("NodePort") || o.mentions("clusterIP"))
}

func (r *rehearsal) holds(table store.Table) bool {
	return r.server.DB().Has(table.Prefix(""))
}

func (r *rehearsal) holdsQuotas() bool {
	return r.holds(live.TableOf(corev1.Resource("resourcequotas")))
}

func (r *rehearsal) holdsBindings() bool {
	return r.holds(live.ValidatingPolicyBindings) || r.holds(live.MutatingPolicyBindings)
}

// mapKinds does what kubectl and Helm do first: it looks up the kinds of objects. That is too
// soon for those whose CRD is part of the same deployment. An earlier one is taken to have been run again.
func (d *deployment) mapKinds(ctx context.Context, objects []*object) {
	defined := map[schema.GroupVersionKind]*object{}
	for _, o := range d.inputs {
		if o.role() != definition || d.earlier {
			continue
		}
		obj, kind := o.Object().Object, definedKind(o)
		listed, _, _ := unstructured.NestedFieldNoCopy(obj, "spec", "versions")
		versions, _ := listed.([]any)
		for _, each := range versions {
			if version, ok := each.(map[string]any); ok && version["served"] == true {
				defined[kind.WithVersion(text(version, "name"))] = o
			}
		}
	}
	d.unmapped = map[*object]*object{}
	for _, o := range objects {
		if crd := defined[o.kind]; crd != nil {
			if resource, _ := d.server.ForKind(d.inside(ctx), o.kind); resource == nil { // an error comes up again later
				d.unmapped[o] = crd
			}
		}
	}
}

// dropped returns the old objects that are not among the inputs.
func (d *deployment) dropped() []*object {
	if d.earlier {
		return nil
	}
	wanted := map[*object]bool{}
	for _, o := range d.inputs {
		wanted[d.deployed.find(o)] = true
	}
	return slices.DeleteFunc(slices.Clone(d.old), func(o *object) bool { return wanted[o] || o.Name == "" })
}

// prune deletes objects, if they are stored and the client takes them for its own. stays says
// why the client leaves one, or is empty.
func (d *deployment) prune(ctx context.Context, objects []*object, owns func(*item) bool, stays func(*item) string) error {
	for _, o := range objects {
		var out outcome
		switch it, err := d.resolve(ctx, o); {
		case err != nil && !o.exported: // it could not be deployed, and a warning has said so
			continue
		case err != nil:
			out = d.failed(o, err)
		case it.current == nil || !owns(it):
			continue
		case stays(it) != "":
			out = skip(o, stays(it))
		default:
			out = d.remove(ctx, it)
		}
		out.Operation = Delete
		if err := errors.Join(context.Cause(ctx), d.take(out)); err != nil {
			return err
		}
	}
	return nil
}

// A release is the Helm release or the Flux Kustomization that an object belongs to.
type release struct{ namespace, name string }

// chooseRelease returns the release that was named. Else it is the one that owns the most inputs, or
// with none the most objects that were dropped, or else the one given.
func (d *deployment) chooseRelease(owners map[*object]release, otherwise release) release {
	best, votes := otherwise, map[release]int{}
	for _, voters := range [][]*object{d.inputs, slices.Collect(maps.Keys(owners))} {
		for _, o := range voters {
			if owner, owned := owners[o]; owned {
				votes[owner]++
			}
		}
		if len(votes) > 0 {
			break
		}
	}
	if namespace, name, qualified := strings.Cut(d.releaseName, "/"); qualified {
		return release{namespace, name}
	} else if d.releaseName != "" {
		best.name = d.releaseName
		maps.DeleteFunc(votes, func(each release, _ int) bool { return each.name != best.name })
	}
	for each, n := range votes {
		if cmp.Or(n-votes[best], cmp.Compare(best.name, each.name), cmp.Compare(best.namespace, each.namespace)) > 0 {
			best = each
		}
	}
	return best
}

// survey returns what the cluster holds under the names of objects, before anything is sent.
func (d *deployment) survey(ctx context.Context, objects []*object) map[*object]*unstructured.Unstructured {
	stored := map[*object]*unstructured.Unstructured{}
	for _, o := range objects {
		if it, err := d.resolve(ctx, o); err == nil && it.current != nil { // an error comes up again later
			stored[o] = &unstructured.Unstructured{Object: map[string]any{"metadata": it.current.Object["metadata"]}}
		}
	}
	return stored
}
