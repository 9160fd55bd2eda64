package webhooks

import (
	"context"
	"errors"
	"fmt"
	"strings"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/generic"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/validating"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// The plugins take webhooks from two sources: informers, and static manifests. Only
// the second lets a caller supply the accessors, so the webhooks come in there and
// the informers stay empty. The folder has to exist, and is never read.
const (
	staticSourceConfig             = `{"apiVersion": "apiserver.config.k8s.io/v1", "kind": "WebhookAdmissionConfiguration", "staticManifestsDir": "/"}`
	noWebhooks         store.Table = "/none"
)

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
	m, mutatingErr := mutating.NewMutatingWebhook(strings.NewReader(staticSourceConfig))
	v, validatingErr := validating.NewValidatingAdmissionWebhook(strings.NewReader(staticSourceConfig))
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
	stopped := make(chan struct{})
	close(stopped) // there is nothing to reload
	plugin.SetDrainedNotification(stopped)
	plugin.SetStaticSourceFactory(func(string) (generic.ReloadableSource, error) { return source{d}, nil })
	plugin.SetExternalKubeClientSet(d.view.Client)
	plugin.SetExternalKubeInformerFactory(d.view.Informers)
	plugin.SetUnconditionalAuthorizer(d.authorizer)
	return plugin.ValidateInitialization()
}

type source struct{ dispatcher *Dispatcher }

func (s source) Webhooks() []webhook.WebhookAccessor { return s.dispatcher.hooks }
func (source) HasSynced() bool                       { return true }
func (source) RunReloadLoop(context.Context)         {}
