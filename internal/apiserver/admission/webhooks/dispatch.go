package webhooks

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/validating"
	"k8s.io/apiserver/pkg/apis/audit"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/internal/apiserver/admission/matching"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

// round is one pass of a request over the mutating or the validating webhooks.
type round struct {
	stage   trace.Stage
	again   bool
	routes  *Routes
	db      *store.DB
	journal *trace.Journal
	request *matching.Request
	calls   []*call
	// last is the webhook that the dispatcher turned to last.
	last    *call
	stopped bool
}

// newRound returns nil if there is no webhook.
func (d *Dispatcher) newRound(ctx context.Context, stage trace.Stage, table store.Table, routes *Routes,
	a admission.Attributes, o admission.ObjectInterfaces,
) (*round, error) {
	hooks, err := hooksIn(d.view.DB, table)
	if hooks = withForeign(hooks, routes.Foreign, stage, a); err == nil && len(hooks) > 0 {
		err = d.start()
	}
	if err != nil || len(hooks) == 0 {
		return nil, err
	}
	r := &round{
		stage: stage, routes: routes, db: d.view.DB, journal: trace.From(ctx), request: matching.Freeze(d.view, a, o),
		again: stage == trace.Mutate && a.GetReinvocationContext().IsReinvoke(),
	}
	for _, h := range hooks {
		c := &call{hook: h, round: r}
		if r.request.NamespaceAssumed() && !routes.Skips(h.GetName()) {
			c.undecided = r.request.Undecided(h.criteria())
		}
		r.calls = append(r.calls, c)
	}
	return r, nil
}

// finish records the round. A webhook that nobody serves stops the write,
// whatever its failurePolicy.
func (r *round) finish(err error) error {
	r.stopped = err != nil
	r.journal.Later(func() []trace.Step {
		var steps []trace.Step
		for _, c := range r.calls {
			if step, ok := c.explain(); ok {
				steps = append(steps, step)
			}
		}
		return steps
	})
	for _, c := range r.calls {
		if !c.onTrial() {
			c.exchange.abandonIfUnserved(r.journal)
		}
	}
	r.weighNamespace()
	if unjudged := r.journal.Err(); unjudged != nil {
		return unjudged
	}
	return err
}

// Mutate runs the mutating webhooks once.
func (d *Dispatcher) Mutate(ctx context.Context, routes *Routes, a admission.Attributes, o admission.ObjectInterfaces) error {
	r, err := d.newRound(ctx, trace.Mutate, live.MutatingWebhooks, routes, a, o)
	if r == nil {
		return err
	}
	if r.request.ExemptFromWebhooks() {
		return r.finish(nil)
	}
	d.hooks = make([]webhook.WebhookAccessor, len(r.calls))
	for i, c := range r.calls {
		d.hooks[i] = c
	}
	err = d.mutating.Admit(warning.WithWarningRecorder(ctx, mutatingWarnings{ctx, r}), mutatingAnnotations{a, r}, o)
	if c := r.last; c != nil && (c.called || c.conditions.Error != nil) {
		c.err = err
	}
	return r.finish(err)
}

// Validate runs the validating webhooks. The server calls them all at once, and reports
// the denial that comes first. So do we, but as if they had answered in their order, which
// gives one of its answers every time and shows the others.
func (d *Dispatcher) Validate(ctx context.Context, routes *Routes, a admission.Attributes, o admission.ObjectInterfaces) error {
	r, err := d.newRound(ctx, trace.Validate, live.ValidatingWebhooks, routes, a, o)
	if r == nil {
		return err
	}
	if r.request.ExemptFromWebhooks() {
		return r.finish(nil)
	}
	var matched []*call
	versions := &versionedAttributes{attributes: a, interfaces: o}
	for _, c := range r.calls {
		invocation, failure := d.validating.ShouldCallHook(ctx, c, a, o, versions)
		if failure != nil {
			if c.err = failure; !c.onTrial() {
				return r.finish(failure)
			}
		}
		if invocation != nil {
			matched = append(matched, c)
		}
	}
	var running sync.WaitGroup
	var applying []*call
	for _, c := range matched {
		if d.launch(ctx, &running, c, validatingAnnotations{a, c, len(applying)}, o); !c.onTrial() {
			applying = append(applying, c)
		}
	}
	running.Wait()
	for _, c := range applying {
		for _, text := range c.warnings {
			warning.AddWarning(ctx, "", text)
		}
		err = cmp.Or(err, c.err)
	}
	return r.finish(err)
}

// launch has the plugin call one validating webhook. It returns when the call is about
// to be sent, after which the plugin no longer looks at the Dispatcher or the round.
func (d *Dispatcher) launch(ctx context.Context, running *sync.WaitGroup, c *call, a admission.Attributes, o admission.ObjectInterfaces) {
	sending := make(chan struct{})
	d.hooks, c.sending = []webhook.WebhookAccessor{c}, sync.OnceFunc(func() { close(sending) })
	running.Go(func() {
		defer c.sending()
		defer func() {
			if value := recover(); value != nil { // the request's own guard is on another goroutine
				c.err = c.round.journal.Abandon(fmt.Errorf("calling the webhook %s panicked: %v\n%s", c.GetName(), value, debug.Stack()))
			}
		}()
		c.err = d.validating.Validate(warning.WithWarningRecorder(ctx, c), a, o)
	})
	<-sending
}

// These learn from the dispatchers' audit annotations that a call failed open, and drop those of a call on trial.
type (
	mutatingAnnotations struct {
		admission.Attributes
		round *round
	}
	validatingAnnotations struct {
		admission.Attributes
		call  *call
		index int // among the webhooks that matched
	}
)

func (a mutatingAnnotations) AddAnnotationWithLevel(key, value string, level audit.Level) error {
	if a.round.lastOnTrial() {
		return nil
	}
	return a.Attributes.AddAnnotationWithLevel(key, value, level)
}

func (a mutatingAnnotations) AddAnnotation(key, value string) error {
	if a.round.lastOnTrial() {
		return nil
	}
	if strings.HasPrefix(key, mutating.MutationAuditAnnotationFailedOpenKeyPrefix) {
		a.round.last.failedOpen = true
	}
	return a.Attributes.AddAnnotation(key, value)
}

func (a validatingAnnotations) AddAnnotation(key, value string) error {
	if a.call.onTrial() {
		return nil
	}
	if strings.HasPrefix(key, validating.ValidatingAuditAnnotationFailedOpenKeyPrefix) {
		a.call.failedOpen = true
		key = fmt.Sprintf("%sround_0_index_%d", validating.ValidatingAuditAnnotationFailedOpenKeyPrefix, a.index)
	}
	return a.Attributes.AddAnnotation(key, value)
}

// versionedAttributes converts a request for match conditions, which mostly ask
// for the same version.
type versionedAttributes struct {
	attributes admission.Attributes
	interfaces admission.ObjectInterfaces
	last       *admission.VersionedAttributes
}

func (v *versionedAttributes) VersionedAttribute(kind schema.GroupVersionKind) (*admission.VersionedAttributes, error) {
	var err error
	if v.last == nil || v.last.VersionedKind != kind {
		v.last, err = admission.NewVersionedAttributes(v.attributes, kind, v.interfaces)
	}
	return v.last, err
}
