package deploy

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/output/inorder"
)

// This file says which objects of a deployment can meet.

// inOrder has the effect of sending one object after another. Those that cannot meet go at once.
func (r *run) inOrder(ctx context.Context, objects []*object.Given, send client.Send, take func(object.Outcome) error) error {
	work := func(ctx context.Context, o *object.Given) object.Outcome { return r.sendOne(ctx, o, send) }
	for len(objects) > 0 {
		n := r.apart(objects)
		if err := inorder.Each(ctx, objects[:n], work, take); err != nil {
			return err
		}
		objects = objects[n:]
	}
	return nil
}

// apart returns how many objects at the start of a list have no bearing on each other. It is at least 1.
func (r *run) apart(objects []*object.Given) int {
	// A trace tells of an assumption at the first request that needs it.
	if r.Trace || r.controllers != nil && r.holdsQuotas() || bears(objects[0]) {
		return 1
	}
	mayBeParams, seen := r.holdsBindings(), map[object.Identity]bool{}
	for n, o := range objects {
		if bears(o) || seen[o.Identity()] || mayBeParams && o.GVK != objects[0].GVK {
			return n
		}
		seen[o.Identity()] = true
	}
	return len(objects)
}

// canMeet reports whether a dry run of all the objects may get other answers than sending them in turn.
func (r *run) canMeet(objects []*object.Given) bool {
	matters := func(o *object.Given) bool {
		return bears(o) && (o.Role() != object.Account || r.readsAccounts()) && (o.Role() != object.Permission || r.user != nil)
	}
	return len(objects) > 1 && (r.holdsQuotas() || r.holdsBindings() || slices.ContainsFunc(objects, matters))
}

// bears reports whether an object, whatever else the cluster holds, can change the verdict on another.
func bears(o *object.Given) bool {
	return o.Role() != object.NoRole || o.Is(object.ServiceKind) && (o.Mentions("nodePort") || o.Mentions("NodePort") || o.Mentions("clusterIP"))
}

func (c *cluster) holdsQuotas() bool { return c.holds(live.TableOf(corev1.Resource("resourcequotas"))) }

func (c *cluster) holdsBindings() bool {
	return c.holds(live.ValidatingPolicyBindings) || c.holds(live.MutatingPolicyBindings)
}
