package chain

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/admitsim/admitsim/internal/apiserver/admission/policies"
	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
)

// Host is the cluster, as admission needs it.
type Host interface {
	policies.Host
	// Loopback serves the server's own requests, on behalf of the request of ctx.
	Loopback(ctx context.Context) http.Handler
}

// Plugins is an order of links, and the means to make the in-tree plugins among them.
//
// Plugins cost too much to make for each verdict, and their listers take no context.
// So they are pooled, and a set of them is pointed at one cluster for one stage of
// one request. They keep nothing that could change the next one's verdict.
type Plugins struct {
	order []string
	build Builder
	pool  sync.Pool
}

// Builder makes the in-tree plugins of an order, by name.
type Builder func(*live.View) (map[string]admission.Interface, error)

// NewPlugins does no work until the first request.
func NewPlugins(order []string, build Builder) *Plugins {
	return &Plugins{order: order, build: build}
}

// Basic is the chain of a cluster without the built-in kinds.
var Basic = NewPlugins(
	[]string{NamespaceLifecycle, MutatingPolicies, MutatingWebhooks, ValidatingPolicies, ValidatingWebhooks, Functions},
	func(view *live.View) (map[string]admission.Interface, error) {
		plugin, err := NewLifecycle(view)
		return map[string]admission.Interface{NamespaceLifecycle: plugin}, err
	})

// session is one set of plugins.
type session struct {
	view     *live.View
	host     Host
	plugins  map[string]admission.Interface
	webhooks dispatcher
}

// dispatcher is a *webhooks.Dispatcher. That type reaches the informers, which [live.View] keeps
// from the packages above this one.
type dispatcher interface {
	Mutate(context.Context, *webhooks.Routes, admission.Attributes, admission.ObjectInterfaces) error
	Validate(context.Context, *webhooks.Routes, admission.Attributes, admission.ObjectInterfaces) error
}

func (p *Plugins) open(ctx context.Context, host Host) (*session, error) {
	s, pooled := p.pool.Get().(*session)
	if !pooled {
		view, err := live.NewView()
		if err != nil {
			return nil, err
		}
		s = &session{view: view}
		authz := authorizer.AuthorizerFunc(func(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
			return s.host.Authorize(ctx, a)
		})
		s.webhooks = webhooks.NewDispatcher(view, authz)
		if s.plugins, err = p.build(view); err != nil {
			return nil, fmt.Errorf("setting up the admission plugins: %w", err)
		}
	}
	s.host, s.view.DB, s.view.API = host, store.From(ctx), host.Loopback(ctx)
	return s, nil
}

func (p *Plugins) close(s *session) {
	s.host, s.view.DB, s.view.API = nil, nil, nil
	p.pool.Put(s)
}

func (s *session) mutate(ctx context.Context, name string, a admission.Attributes, o admission.ObjectInterfaces) error {
	plugin, mutates := s.plugins[name].(admission.MutationInterface)
	if !mutates || !plugin.Handles(a.GetOperation()) {
		return nil
	}
	var before, after runtime.Object
	_, custom := a.GetObject().(*unstructured.Unstructured)
	mayChange := !custom && !upstream.PluginsNeverChange(a.GetResource().GroupResource())
	if mayChange {
		before = snapshot(a.GetObject())
	}
	err := plugin.Admit(ctx, a, o)
	if mayChange && err == nil {
		after = snapshot(a.GetObject())
	}
	record(ctx, trace.Step{Stage: trace.Mutate, Source: name, Routine: true}, before, after, err)
	return err
}

func (s *session) validate(ctx context.Context, name string, a admission.Attributes, o admission.ObjectInterfaces) error {
	plugin, validates := s.plugins[name].(admission.ValidationInterface)
	if !validates || !plugin.Handles(a.GetOperation()) {
		return nil
	}
	err := plugin.Validate(ctx, a, o)
	record(ctx, trace.Step{Stage: trace.Validate, Source: name, Routine: true}, nil, nil, err)
	return err
}

// record adds the step of a plugin or a function. The objects may be nil.
func record(ctx context.Context, step trace.Step, before, after runtime.Object, err error) {
	j := trace.From(ctx)
	var reader trace.Reader
	if after != nil {
		j.Edit(func(r *trace.Record) { reader = r.Reader })
	}
	j.Later(func() []trace.Step {
		step := step
		if step.Outcome = trace.Passed; err != nil {
			step.Outcome, step.Routine, step.Denials = trace.Denied, false, trace.DenialsOf(err, trace.Origin{})
		} else if reader != nil {
			step.Before, step.After = reader.View(before), reader.View(after)
		}
		return []trace.Step{step}
	})
}
