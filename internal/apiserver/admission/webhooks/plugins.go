package webhooks

import (
	"errors"
	"fmt"
	"reflect"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/generic"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/validating"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// noWebhooks is a table that stays empty, for the informers that the plugins insist on.
const noWebhooks store.Table = "/none"

// Dispatcher holds upstream's two webhook plugins. Like its View, it serves one
// request at a time.
type Dispatcher struct {
	view       *live.View
	authorizer authorizer.UnconditionalAuthorizer
	mutating   *mutating.Plugin
	validating *validating.Plugin
	// hooks is what the plugins are to run now.
	hooks []webhook.WebhookAccessor
}

// NewDispatcher sets nothing up until there is a webhook to run.
func NewDispatcher(view *live.View, authz authorizer.UnconditionalAuthorizer) *Dispatcher {
	return &Dispatcher{view: view, authorizer: authz}
}

func (d *Dispatcher) start() error {
	if d.mutating != nil {
		return nil
	}
	live.Inform(d.view, &v1.MutatingWebhookConfiguration{}, noWebhooks)
	live.Inform(d.view, &v1.ValidatingWebhookConfiguration{}, noWebhooks)
	m, mutatingErr := mutating.NewMutatingWebhook(nil)
	v, validatingErr := validating.NewValidatingAdmissionWebhook(nil)
	err := errors.Join(mutatingErr, validatingErr)
	if err == nil {
		err = errors.Join(d.initialize(m.Webhook), d.initialize(v.Webhook))
	}
	if err != nil {
		return fmt.Errorf("setting up the webhook plugins: %w", err)
	}
	d.mutating, d.validating = m, v
	return nil
}

func (d *Dispatcher) initialize(plugin *generic.Webhook) error {
	plugin.SetExternalKubeClientSet(live.Client(d.view))
	plugin.SetExternalKubeInformerFactory(live.Informers(d.view))
	plugin.SetUnconditionalAuthorizer(d.authorizer)
	if err := plugin.ValidateInitialization(); err != nil {
		return err
	}
	// Webhooks can be observed only through accessors of our own. The one exported way to supply
	// those is as static manifests, behind a gate that older releases lack, so this sets the field.
	field := reflect.ValueOf(plugin).Elem().FieldByName("hookSource")
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(source{d}))
	return nil
}

type source struct{ dispatcher *Dispatcher }

func (s source) Webhooks() []webhook.WebhookAccessor { return s.dispatcher.hooks }
func (source) HasSynced() bool                       { return true }
