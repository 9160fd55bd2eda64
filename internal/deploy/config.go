package deploy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// configuration is what goes into the cluster that each input is sent to.
type configuration struct {
	// loaded must load. An object of offered, which is from the inputs, replaces its namesake if it does.
	loaded, offered []*object.Given
	loadedByName    map[object.Identity]*object.Given
	// params are the kinds and names that bindings refer to, and secrets the Secrets among those.
	params  map[object.Identity]bool
	secrets []map[string]any
	// policies are all that may be in force.
	policies []*object.Given
	// asksRBAC says that somebody may ask what a user may do. The administrator may do anything.
	asksRBAC bool
	// conflicts are the inputs that differ from an earlier one of their name.
	conflicts map[*object.Given]error

	// refused says why an offered object did not load as it is written.
	refused map[*object.Given][]pipeline.Problem
	// saved stands in for a refused object that the server admits all the same.
	saved map[*object.Given]pipeline.Source
	// absent are the offered objects that are not in force.
	absent map[*object.Given]bool
	// deniedKinds are the kinds whose CRD is denied.
	deniedKinds map[schema.GroupKind]*object.Given
}

// gather picks the inputs that bear on the others.
func (c *Check) gather(loaded []*object.Given) (err error) {
	all := slices.Concat(c.atHand(c.settings.SnapshotAdmission()...), loaded, c.inputs)
	if c.Via != "" {
		all = append(all, c.old...)
	}
	asks := func(o *object.Given) bool { return o.Role() == object.Policy || o.Role() == object.WebhookSet }
	config := &configuration{
		params: paramsOf(all), asksRBAC: c.User != nil || slices.ContainsFunc(all, asks),
		refused: map[*object.Given][]pipeline.Problem{}, saved: map[*object.Given]pipeline.Source{},
		absent: map[*object.Given]bool{}, deniedKinds: map[schema.GroupKind]*object.Given{},
	}
	c.config, config.policies = config, where(all, func(o *object.Given) bool { return o.Role() == object.Policy })
	for _, o := range slices.Concat(loaded, c.inputs, c.old) {
		if o.Is(object.SecretKind) && config.isParam(o) {
			config.secrets = append(config.secrets, o.Object().Object)
		}
	}
	config.offered, config.conflicts = distinct(where(c.inputs, func(o *object.Given) bool {
		return o.Name != "" && (config.isParam(o) || o.Role() != object.NoRole && !c.isUnread(o))
	}))
	config.loaded, err = unambiguous(loaded)
	config.loadedByName = byIdentity(config.loaded)
	return err
}

func (c *configuration) isParam(o *object.Given) bool {
	kind := lowered(o.GVK)
	return c.params[object.Identity{Kind: kind}] || c.params[object.Identity{Kind: kind, Name: o.Name}]
}

// isUnread reports whether an object is a role, a role's binding or an account that nothing in this check looks at.
func (c *Check) isUnread(o *object.Given) bool {
	return !c.longWay && !c.config.isParam(o) && (o.Role() == object.Permission && !c.config.asksRBAC || o.Role() == object.Account && !c.readsAccounts())
}

func byIdentity(objects []*object.Given) map[object.Identity]*object.Given {
	index := map[object.Identity]*object.Given{}
	for _, o := range objects {
		index[o.Identity()] = o
	}
	return index
}

// distinct keeps the first object of each name, and says which of the others differ from it.
func distinct(objects []*object.Given) (firsts []*object.Given, conflicts map[*object.Given]error) {
	seen, conflicts := map[object.Identity]*object.Given{}, map[*object.Given]error{}
	for _, o := range objects {
		if first := seen[o.Identity()]; first == nil || o.Name == "" {
			seen[o.Identity()], firsts = o, append(firsts, o)
		} else if !first.Equal(o) {
			conflicts[o] = fmt.Errorf("it conflicts with the %s %s at %s, and a cluster can hold only one of them", o.Kind, o.Name, first.Position)
		}
	}
	return firsts, conflicts
}

// unambiguous is distinct for objects among which a conflict is fatal.
func unambiguous(objects []*object.Given) ([]*object.Given, error) {
	firsts, conflicts := distinct(objects)
	var errs []error
	for _, o := range objects {
		if err := conflicts[o]; err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", o.Position, err))
		}
	}
	return firsts, errors.Join(errs...)
}

// paramsOf returns the kinds and names of what bindings refer to. No name stands for a selector.
func paramsOf(objects []*object.Given) map[object.Identity]bool {
	type policyName struct{ bindingKind, name string }
	kinds := map[policyName][]schema.GroupKind{}
	for _, o := range objects {
		if o.Role() == object.Policy {
			obj, name := o.Object().Object, policyName{o.Kind + "Binding", o.Name}
			kind := schema.FromAPIVersionAndKind(object.Text(obj, "spec", "paramKind", "apiVersion"), object.Text(obj, "spec", "paramKind", "kind"))
			kinds[name] = append(kinds[name], lowered(kind))
		}
	}
	params := map[object.Identity]bool{}
	for _, o := range objects {
		if o.Role() == object.Binding {
			obj := o.Object().Object
			for _, kind := range kinds[policyName{o.Kind, object.Text(obj, "spec", "policyName")}] {
				params[object.Identity{Kind: kind, Name: object.Text(obj, "spec", "paramRef", "name")}] = true
			}
		}
	}
	return params
}

// lowered is for comparing a paramKind, which the server also finds in lower case.
func lowered(kind schema.GroupVersionKind) schema.GroupKind {
	return schema.GroupKind{Group: kind.Group, Kind: strings.ToLower(kind.Kind)}
}

// deny notes the kinds that an object which is denied would have defined.
func (c *configuration) deny(o *object.Given) {
	for _, crd := range o.CRDs() {
		c.deniedKinds[object.KindDefinedBy(crd.Object())] = o
	}
}

func (c *configuration) inForce() []*object.Given {
	return slices.DeleteFunc(slices.Clone(c.offered), func(o *object.Given) bool { return c.absent[o] })
}

func webhookNames(objects []*object.Given) map[string]bool {
	names := map[string]bool{}
	for _, o := range objects {
		if o.Role() != object.WebhookSet {
			continue
		}
		list, _ := o.Object().Object["webhooks"].([]any)
		for _, item := range list {
			if webhook, ok := item.(map[string]any); ok {
				names[object.Text(webhook, "name")] = true
			}
		}
	}
	return names
}

// where returns the objects that match.
func where(objects []*object.Given, matches func(*object.Given) bool) []*object.Given {
	return slices.DeleteFunc(slices.Clone(objects), func(o *object.Given) bool { return !matches(o) })
}
