package basic

import (
	"maps"
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	webhookutil "k8s.io/apiserver/pkg/util/webhook"

	"github.com/admitsim/admitsim/internal/apiserver/admission/policies"
)

// checks collects what is wrong with an object.
type checks struct{ errs field.ErrorList }

func (c *checks) add(errs ...*field.Error) { c.errs = append(c.errs, errs...) }

func (c *checks) require(at *field.Path, present bool) bool {
	if !present {
		c.add(field.Required(at, ""))
	}
	return present
}

// oneOf also requires the value.
func oneOf[T ~string](c *checks, at *field.Path, value *T, allowed ...T) {
	if c.require(at, value != nil && *value != "") && !slices.Contains(allowed, *value) {
		c.add(field.NotSupported(at, *value, allowed))
	}
}

var spec = field.NewPath("spec")

func validate(obj runtime.Object) field.ErrorList {
	c := &checks{}
	switch obj := obj.(type) {
	case *corev1.ConfigMap:
		for _, key := range slices.Sorted(maps.Keys(obj.Data)) {
			for _, problem := range validation.IsConfigMapKey(key) {
				c.add(field.Invalid(field.NewPath("data").Key(key), key, problem))
			}
		}
	case *v1.MutatingWebhookConfiguration:
		seen := sets.New[string]()
		for i := range obj.Webhooks {
			at := field.NewPath("webhooks").Index(i)
			c.webhook(at, mutatingWebhook(&obj.Webhooks[i]), seen)
			oneOf(c, at.Child("reinvocationPolicy"), obj.Webhooks[i].ReinvocationPolicy, v1.IfNeededReinvocationPolicy, v1.NeverReinvocationPolicy)
		}
	case *v1.ValidatingWebhookConfiguration:
		seen := sets.New[string]()
		for i := range obj.Webhooks {
			c.webhook(field.NewPath("webhooks").Index(i), validatingWebhook(&obj.Webhooks[i]), seen)
		}
	case *v1.MutatingAdmissionPolicy:
		c.policy(obj.Spec.FailurePolicy, obj.Spec.ParamKind, obj.Spec.MatchConstraints, obj.Spec.MatchConditions, mutatingOperations)
		oneOf(c, spec.Child("reinvocationPolicy"), &obj.Spec.ReinvocationPolicy, v1.IfNeededReinvocationPolicy, v1.NeverReinvocationPolicy)
		c.require(spec.Child("mutations"), len(obj.Spec.Mutations) > 0)
		c.add(policies.CheckMutating(obj)...)
	case *v1.ValidatingAdmissionPolicy:
		c.policy(obj.Spec.FailurePolicy, obj.Spec.ParamKind, obj.Spec.MatchConstraints, obj.Spec.MatchConditions, allOperations)
		c.require(spec.Child("validations"), len(obj.Spec.Validations)+len(obj.Spec.AuditAnnotations) > 0)
		for i, v := range obj.Spec.Validations {
			if v.Reason != nil {
				oneOf(c, spec.Child("validations").Index(i).Child("reason"), v.Reason, metav1.StatusReasonForbidden,
					metav1.StatusReasonInvalid, metav1.StatusReasonRequestEntityTooLarge)
			}
		}
		c.add(policies.CheckValidating(obj)...)
	case *v1.MutatingAdmissionPolicyBinding:
		c.binding(obj.Spec.PolicyName, obj.Spec.ParamRef, obj.Spec.MatchResources, mutatingOperations)
	case *v1.ValidatingAdmissionPolicyBinding:
		c.binding(obj.Spec.PolicyName, obj.Spec.ParamRef, obj.Spec.MatchResources, allOperations)
		c.actions(spec.Child("validationActions"), obj.Spec.ValidationActions)
	}
	return c.errs
}

var (
	mutatingOperations = []v1.OperationType{v1.OperationAll, v1.Connect, v1.Create, v1.Update}
	allOperations      = []v1.OperationType{v1.OperationAll, v1.Connect, v1.Create, v1.Delete, v1.Update}
)

func (c *checks) webhook(at *field.Path, w webhook, seen sets.Set[string]) {
	c.add(validation.IsFullyQualifiedName(at.Child("name"), w.name)...)
	if seen.Has(w.name) {
		c.add(field.Duplicate(at.Child("name"), w.name))
	}
	seen.Insert(w.name)
	for i, rule := range w.rules {
		c.rule(at.Child("rules").Index(i), rule, allOperations)
	}
	c.selection(at, *w.matchPolicy, *w.namespaces, *w.objects)
	oneOf(c, at.Child("failurePolicy"), *w.failurePolicy, v1.Fail, v1.Ignore)
	oneOf(c, at.Child("sideEffects"), w.sideEffects, v1.SideEffectClassNone, v1.SideEffectClassNoneOnDryRun)
	if seconds := **w.timeout; seconds < 1 || seconds > 30 {
		c.add(field.Invalid(at.Child("timeoutSeconds"), seconds, "must be from 1 to 30"))
	}
	if !slices.Contains(w.reviewVersions, "v1") && !slices.Contains(w.reviewVersions, "v1beta1") {
		c.add(field.Required(at.Child("admissionReviewVersions"), "must hold v1 or v1beta1"))
	}
	switch client, s := at.Child("clientConfig"), w.client.Service; {
	case (w.client.URL == nil) == (s == nil):
		c.add(field.Required(client, "must have a url or a service, and not both"))
	case s == nil:
		c.add(webhookutil.ValidateWebhookURL(client.Child("url"), *w.client.URL, true)...)
	default:
		c.add(webhookutil.ValidateWebhookService(client.Child("service"), s.Namespace, s.Name, s.Path, *s.Port)...)
	}
	c.conditionNames(at, w.conditions)
	c.add(policies.CheckConditions(at, w.conditions)...)
}

func (c *checks) conditionNames(at *field.Path, conditions []v1.MatchCondition) {
	for i, condition := range conditions {
		c.require(at.Child("matchConditions").Index(i).Child("name"), condition.Name != "")
	}
}

func (c *checks) rule(at *field.Path, rule v1.RuleWithOperations, operations []v1.OperationType) {
	c.require(at.Child("operations"), len(rule.Operations) > 0)
	for i := range rule.Operations {
		oneOf(c, at.Child("operations").Index(i), &rule.Operations[i], operations...)
	}
	c.require(at.Child("apiGroups"), len(rule.APIGroups) > 0)
	c.require(at.Child("apiVersions"), len(rule.APIVersions) > 0)
	c.require(at.Child("resources"), len(rule.Resources) > 0)
	oneOf(c, at.Child("scope"), rule.Scope, v1.AllScopes, v1.ClusterScope, v1.NamespacedScope)
}

func (c *checks) selection(at *field.Path, policy *v1.MatchPolicyType, namespaces, objects *metav1.LabelSelector) {
	oneOf(c, at.Child("matchPolicy"), policy, v1.Equivalent, v1.Exact)
	c.selector(at.Child("namespaceSelector"), namespaces)
	c.selector(at.Child("objectSelector"), objects)
}

func (c *checks) selector(at *field.Path, selector *metav1.LabelSelector) {
	c.add(metavalidation.ValidateLabelSelector(selector, metavalidation.LabelSelectorValidationOptions{}, at)...)
}

func (c *checks) matching(at *field.Path, m *v1.MatchResources, operations []v1.OperationType) {
	if m == nil {
		return
	}
	c.selection(at, m.MatchPolicy, m.NamespaceSelector, m.ObjectSelector)
	for i, rule := range m.ResourceRules {
		c.rule(at.Child("resourceRules").Index(i), rule.RuleWithOperations, operations)
	}
	for i, rule := range m.ExcludeResourceRules {
		c.rule(at.Child("excludeResourceRules").Index(i), rule.RuleWithOperations, allOperations)
	}
}

func (c *checks) policy(onFailure *v1.FailurePolicyType, params *v1.ParamKind, m *v1.MatchResources,
	conditions []v1.MatchCondition, operations []v1.OperationType,
) {
	oneOf(c, spec.Child("failurePolicy"), onFailure, v1.Fail, v1.Ignore)
	if params != nil {
		c.require(spec.Child("paramKind", "apiVersion"), params.APIVersion != "")
		c.require(spec.Child("paramKind", "kind"), params.Kind != "")
	}
	if at := spec.Child("matchConstraints"); c.require(at, m != nil) {
		c.require(at.Child("resourceRules"), len(m.ResourceRules) > 0)
		c.matching(at, m, operations)
	}
	c.conditionNames(spec, conditions)
}

func (c *checks) binding(policy string, params *v1.ParamRef, m *v1.MatchResources, operations []v1.OperationType) {
	c.require(spec.Child("policyName"), policy != "")
	c.matching(spec.Child("matchResources"), m, operations)
	if params == nil {
		return
	}
	at := spec.Child("paramRef")
	if (params.Name == "") == (params.Selector == nil) {
		c.add(field.Required(at, "must have a name or a selector, and not both"))
	}
	c.selector(at.Child("selector"), params.Selector)
	oneOf(c, at.Child("parameterNotFoundAction"), params.ParameterNotFoundAction, v1.AllowAction, v1.DenyAction)
}

func (c *checks) actions(at *field.Path, actions []v1.ValidationAction) {
	c.require(at, len(actions) > 0)
	for i := range actions {
		oneOf(c, at.Index(i), &actions[i], v1.Audit, v1.Deny, v1.Warn)
	}
	if slices.Contains(actions, v1.Deny) && slices.Contains(actions, v1.Warn) {
		c.add(field.Invalid(at, actions, "must not hold both Deny and Warn"))
	}
}
