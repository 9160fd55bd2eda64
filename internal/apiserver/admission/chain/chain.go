// Package chain is the mutate and validate stages: the in-tree plugins, the
// policies, the webhooks and the user's functions, in the server's order.
package chain

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"

	"github.com/admitsim/admitsim/internal/apiserver/admission/policies"
	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/trace"
)

// The names that kube-apiserver has for the links which need no k8s.io/kubernetes.
const (
	NamespaceLifecycle = "NamespaceLifecycle"
	MutatingPolicies   = "MutatingAdmissionPolicy"
	MutatingWebhooks   = "MutatingAdmissionWebhook"
	ValidatingPolicies = "ValidatingAdmissionPolicy"
	ValidatingWebhooks = "ValidatingAdmissionWebhook"
	// Functions is where the user's functions run.
	Functions = "Functions"
)

// Chain is upstream's admission.Interface for one request.
type Chain struct {
	Plugins *Plugins
	Funcs   []Func
	Routes  *webhooks.Routes
	Host    Host
}

// Handles implements admission.Interface.
func (*Chain) Handles(admission.Operation) bool { return true }

// Admit is the mutate stage. If a policy, a webhook or a function changed the
// object, there is a second round: of the plugins, and of those that ask for it.
func (c *Chain) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	j := trace.From(ctx)
	j.Attempt(snapshot(a.GetObject()), snapshot(a.GetOldObject()), a.IsDryRun())
	j.Enter(trace.Mutate)
	err := c.each(ctx, func(s *session, name string) error { return c.mutate(ctx, s, name, a, o) })
	if rounds := a.GetReinvocationContext(); err == nil && rounds.ShouldReinvoke() {
		rounds.SetIsReinvoke()
		err = c.each(ctx, func(s *session, name string) error { return c.mutate(ctx, s, name, a, o) })
	}
	if err == nil {
		mutated := snapshot(a.GetObject())
		j.Edit(func(r *trace.Record) { r.Mutated = mutated })
		j.Enter(trace.Prepare)
	}
	return err
}

func (c *Chain) mutate(ctx context.Context, s *session, name string, a admission.Attributes, o admission.ObjectInterfaces) error {
	switch {
	case name == Functions:
		return mutateWith(ctx, c.Funcs, a, o)
	case s.plugins[name] != nil:
		return s.mutate(ctx, name, a, o)
	case name == MutatingPolicies && a.GetOperation() != admission.Delete:
		return policies.Mutate(ctx, s.view, c.Host, a, o)
	case name == MutatingWebhooks:
		return s.webhooks.Mutate(ctx, c.Routes, a, o)
	}
	return nil
}

// Validate is the validate stage.
func (c *Chain) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	j := trace.From(ctx)
	j.Enter(trace.Validate)
	j.Edit(func(r *trace.Record) {
		if r.Prepared == nil {
			r.Prepared = snapshot(a.GetObject())
		}
		if r.Old == nil {
			r.Old = snapshot(a.GetOldObject())
		}
	})
	err := c.each(ctx, func(s *session, name string) error {
		switch {
		case name == Functions:
			return validateWith(ctx, c.Funcs, a, o)
		case s.plugins[name] != nil:
			return s.validate(ctx, name, a, o)
		case name == ValidatingPolicies:
			return policies.Validate(ctx, s.view, c.Host, a, o)
		case name == ValidatingWebhooks:
			return s.webhooks.Validate(ctx, c.Routes, a, o)
		}
		return nil
	})
	if err != nil {
		return err
	}
	j.Enter(trace.Save)
	return j.Decide(true)
}

// each runs the links in order, up to the first that refuses or cannot be simulated.
func (c *Chain) each(ctx context.Context, run func(s *session, name string) error) error {
	j := trace.From(ctx)
	s, err := c.Plugins.open(ctx, c.Host)
	if err != nil {
		return j.Abandon(err)
	}
	defer c.Plugins.close(s)
	for _, name := range c.Plugins.order {
		err := run(s, name)
		if unjudged := j.Err(); unjudged != nil {
			return unjudged
		}
		if err != nil {
			j.Refuse(j.Record().Reached(), name)
			return err
		}
	}
	return nil
}

func snapshot(obj runtime.Object) runtime.Object {
	if obj == nil {
		return nil
	}
	return obj.DeepCopyObject()
}
