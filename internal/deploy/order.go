package deploy

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/output/inorder"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file says which objects of a deployment can meet. Those that cannot are sent at once.

// inOrder has the effect of sending one object after another.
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
	if r.Trace || r.allMeet() {
		return 1
	}
	seen := sets.New[object.Identity]()
	for n, o := range objects {
		if !r.isInert(o) || seen.Has(o.Anywhere()) {
			return max(n, 1)
		}
		seen.Insert(o.Anywhere())
	}
	return len(objects)
}

// canMeet reports whether a dry run of all the objects may get other answers than creating them in turn.
func (r *run) canMeet(objects []*object.Given) bool {
	return r.allMeet() || slices.ContainsFunc(objects, func(o *object.Given) bool { return !r.isInert(o) && !r.isUnread(o) })
}

// allMeet reports whether any write may bear on the next: through a quota, or through code of the user's, which may remember it.
func (r *run) allMeet() bool {
	routes := r.settings.Routes
	named := slices.ContainsFunc(slices.Collect(maps.Values(routes.ByName)), func(route webhooks.Route) bool { return !route.Skip })
	return r.longWay || named || servesAny(routes) || len(r.settings.Funcs) > 0 || r.controllers != nil && r.holdsQuotas()
}

// inertKinds are the built-in kinds that no plugin and no registry reads for another object.
var inertKinds = sets.New(strings.Fields(`ConfigMap Secret Deployment.apps StatefulSet.apps DaemonSet.apps Job.batch CronJob.batch
	HorizontalPodAutoscaler.autoscaling PodDisruptionBudget.policy Ingress.networking.k8s.io NetworkPolicy.networking.k8s.io`)...)

// isInert reports whether storing an object leaves the verdict on every other as it is.
func (r *run) isInert(o *object.Given) bool {
	switch {
	case r.config.isParam(o), o.Is(xrd.Kind):
		return false
	case o.Is(object.ServiceKind): // unless it takes what another may ask for, or the range may run out
		return !slices.ContainsFunc([]string{"clusterIP", "odePort", "LoadBalancer"}, o.Mentions) && intree.HasDefaultAddresses(r.server.DB())
	}
	return !upstream.IsBuiltIn(o.GVK.Group) || inertKinds.Has(o.GVK.GroupKind().String())
}
