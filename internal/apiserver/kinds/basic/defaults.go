package basic

import (
	"cmp"

	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// setDefaults has the signature that a scheme asks for.
func setDefaults(obj any) {
	switch obj := obj.(type) {
	case *corev1.Namespace:
		if obj.Name != "" {
			metav1.SetMetaDataLabel(&obj.ObjectMeta, corev1.LabelMetadataName, obj.Name)
		}
		obj.Status.Phase = cmp.Or(obj.Status.Phase, corev1.NamespaceActive)
	case *corev1.Service:
		defaultService(&obj.Spec)
	case *v1.MutatingWebhookConfiguration:
		for i := range obj.Webhooks {
			mutatingWebhook(&obj.Webhooks[i]).setDefaults()
			orElse(&obj.Webhooks[i].ReinvocationPolicy, v1.NeverReinvocationPolicy)
		}
	case *v1.ValidatingWebhookConfiguration:
		for i := range obj.Webhooks {
			validatingWebhook(&obj.Webhooks[i]).setDefaults()
		}
	case *v1.MutatingAdmissionPolicy:
		orElse(&obj.Spec.FailurePolicy, v1.Fail)
		defaultMatching(obj.Spec.MatchConstraints)
	case *v1.ValidatingAdmissionPolicy:
		orElse(&obj.Spec.FailurePolicy, v1.Fail)
		defaultMatching(obj.Spec.MatchConstraints)
	case *v1.MutatingAdmissionPolicyBinding:
		defaultMatching(obj.Spec.MatchResources)
	case *v1.ValidatingAdmissionPolicyBinding:
		defaultMatching(obj.Spec.MatchResources)
	}
}

func orElse[T any](field **T, value T) {
	if *field == nil {
		*field = &value
	}
}

func defaultService(spec *corev1.ServiceSpec) {
	spec.Type = cmp.Or(spec.Type, corev1.ServiceTypeClusterIP)
	spec.SessionAffinity = cmp.Or(spec.SessionAffinity, corev1.ServiceAffinityNone)
	if spec.Type != corev1.ServiceTypeExternalName {
		orElse(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	}
	for i := range spec.Ports {
		port := &spec.Ports[i]
		port.Protocol = cmp.Or(port.Protocol, corev1.ProtocolTCP)
		port.TargetPort = cmp.Or(port.TargetPort, intstr.FromInt32(port.Port))
	}
}

func defaultMatching(m *v1.MatchResources) {
	if m == nil {
		return
	}
	orElse(&m.MatchPolicy, v1.Equivalent)
	orElse(&m.NamespaceSelector, metav1.LabelSelector{})
	orElse(&m.ObjectSelector, metav1.LabelSelector{})
	for _, rules := range [][]v1.NamedRuleWithOperations{m.ResourceRules, m.ExcludeResourceRules} {
		for i := range rules {
			orElse(&rules[i].Scope, v1.AllScopes)
		}
	}
}

// webhook points to the fields that both kinds of webhook have.
type webhook struct {
	name                string
	client              *v1.WebhookClientConfig
	rules               []v1.RuleWithOperations
	failurePolicy       **v1.FailurePolicyType
	matchPolicy         **v1.MatchPolicyType
	namespaces, objects **metav1.LabelSelector
	timeout             **int32
	sideEffects         *v1.SideEffectClass
	reviewVersions      []string
	conditions          []v1.MatchCondition
}

func mutatingWebhook(w *v1.MutatingWebhook) webhook {
	return webhook{
		w.Name, &w.ClientConfig, w.Rules, &w.FailurePolicy, &w.MatchPolicy, &w.NamespaceSelector, &w.ObjectSelector,
		&w.TimeoutSeconds, w.SideEffects, w.AdmissionReviewVersions, w.MatchConditions,
	}
}

func validatingWebhook(w *v1.ValidatingWebhook) webhook {
	return webhook{
		w.Name, &w.ClientConfig, w.Rules, &w.FailurePolicy, &w.MatchPolicy, &w.NamespaceSelector, &w.ObjectSelector,
		&w.TimeoutSeconds, w.SideEffects, w.AdmissionReviewVersions, w.MatchConditions,
	}
}

func (w webhook) setDefaults() {
	orElse(w.failurePolicy, v1.Fail)
	orElse(w.matchPolicy, v1.Equivalent)
	orElse(w.namespaces, metav1.LabelSelector{})
	orElse(w.objects, metav1.LabelSelector{})
	orElse(w.timeout, 10)
	if w.client.Service != nil {
		orElse(&w.client.Service.Port, 443)
	}
	for i := range w.rules {
		orElse(&w.rules[i].Scope, v1.AllScopes)
	}
}
