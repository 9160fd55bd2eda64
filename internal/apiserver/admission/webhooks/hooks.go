package webhooks

import (
	"fmt"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"

	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// hook is one webhook of a stored configuration.
type hook struct {
	webhook.WebhookAccessor
	origin trace.Origin
	// foreign is set if the webhook stands for a policy of Kyverno or Gatekeeper.
	foreign *foreign.Policy
}

// hooksIn returns the webhooks of a table in the order in which they run: by the
// name of their configuration, and then as they are written.
func hooksIn(db *store.DB, table store.Table) ([]hook, error) {
	return store.Derive(db, table, func(entries []*store.Entry) ([]hook, error) {
		var hooks []hook
		for _, entry := range entries {
			// An accessor holds the parsed selectors and the compiled conditions.
			accessors, err := memo.Fill(&entry.Derived, func() ([]webhook.WebhookAccessor, error) {
				return accessorsOf(table, entry.Content)
			})
			if err != nil {
				return nil, err
			}
			for i, accessor := range accessors {
				hooks = append(hooks, hook{WebhookAccessor: accessor, origin: trace.Origin{Revision: entry.Revision}.Field("webhooks").Item(i)})
			}
		}
		return hooks, nil
	})
}

func accessorsOf(table store.Table, content *store.Content) ([]webhook.WebhookAccessor, error) {
	if table == live.MutatingWebhooks {
		c, err := live.Decode[*v1.MutatingWebhookConfiguration](content)
		return each(c.Name, c.Webhooks, webhook.NewMutatingWebhookAccessor), err
	}
	c, err := live.Decode[*v1.ValidatingWebhookConfiguration](content)
	return each(c.Name, c.Webhooks, webhook.NewValidatingWebhookAccessor), err
}

func each[W any](configuration string, hooks []W, access func(uid, configuration string, hook *W) webhook.WebhookAccessor) []webhook.WebhookAccessor {
	accessors := make([]webhook.WebhookAccessor, len(hooks))
	for i := range hooks {
		accessors[i] = access(fmt.Sprintf("%s/%d", configuration, i), configuration, &hooks[i])
	}
	return accessors
}

// Names returns the names of the admission webhooks that db configures.
func Names(db *store.DB) ([]string, error) {
	var names []string
	for _, table := range []store.Table{live.MutatingWebhooks, live.ValidatingWebhooks} {
		hooks, err := hooksIn(db, table)
		if err != nil {
			return nil, err
		}
		for _, h := range hooks {
			names = append(names, h.GetName())
		}
	}
	return names, nil
}

func (h hook) criteria() *v1.MatchResources {
	m := &v1.MatchResources{NamespaceSelector: h.GetNamespaceSelector(), ObjectSelector: h.GetObjectSelector(), MatchPolicy: h.GetMatchPolicy()}
	for _, rule := range h.GetRules() {
		m.ResourceRules = append(m.ResourceRules, v1.NamedRuleWithOperations{RuleWithOperations: rule})
	}
	if len(m.ResourceRules) == 0 { // to a policy that would mean everything
		m.ResourceRules = []v1.NamedRuleWithOperations{{}}
	}
	return m
}
