package webhooks

import (
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"

	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
	"github.com/admitsim/admitsim/internal/trace"
)

// withForeign adds a webhook for each loaded policy of Kyverno or Gatekeeper that may apply to a
// request, so that it is served or skipped by its name. Where the engine's own webhook is
// configured, that stands for its policies.
func withForeign(configured []hook, policies []foreign.Policy, stage trace.Stage, a admission.Attributes) []hook {
	hooks := slices.Clip(configured)
	for i := range policies {
		p := &policies[i]
		if p.Mutates == (stage == trace.Mutate) && p.MayApply(a) &&
			!slices.ContainsFunc(configured, func(h hook) bool { return p.IsEnforcedBy(h.GetName()) }) {
			hooks = append(hooks, hook{WebhookAccessor: accessorOf(p), origin: trace.Origin{Revision: p.Revision}, foreign: p})
		}
	}
	return hooks
}

// accessorOf returns a webhook for every request.
func accessorOf(p *foreign.Policy) webhook.WebhookAccessor {
	all := []string{"*"}
	w := v1.ValidatingWebhook{
		Name: p.Name, ClientConfig: v1.WebhookClientConfig{URL: new("https://policy.invalid")}, AdmissionReviewVersions: []string{"v1"},
		Rules:             []v1.RuleWithOperations{{Operations: []v1.OperationType{v1.OperationAll}, Rule: v1.Rule{APIGroups: all, APIVersions: all, Resources: []string{"*/*"}}}},
		NamespaceSelector: &metav1.LabelSelector{}, ObjectSelector: &metav1.LabelSelector{},
		FailurePolicy: new(v1.Fail), SideEffects: new(v1.SideEffectClassNone), TimeoutSeconds: new(int32(10)),
	}
	if !p.Mutates {
		return webhook.NewValidatingWebhookAccessor(p.String(), p.Name, &w)
	}
	return webhook.NewMutatingWebhookAccessor(p.String(), p.Name, &v1.MutatingWebhook{
		Name: w.Name, ClientConfig: w.ClientConfig, AdmissionReviewVersions: w.AdmissionReviewVersions, Rules: w.Rules,
		NamespaceSelector: w.NamespaceSelector, ObjectSelector: w.ObjectSelector,
		FailurePolicy: w.FailurePolicy, SideEffects: w.SideEffects, TimeoutSeconds: w.TimeoutSeconds,
	})
}
