// Package matching says why a webhook or a policy did not apply to a request, by
// asking upstream's matcher about one criterion at a time.
package matching

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	listersv1 "k8s.io/client-go/listers/core/v1"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/trace"
)

// Request is what matching looks at, as it was at one time.
type Request struct {
	attributes admission.Attributes
	interfaces admission.ObjectInterfaces
	namespace  *corev1.Namespace
	assumed    bool
}

// Freeze keeps what is needed to explain a match later.
func Freeze(view *live.View, a admission.Attributes, o admission.ObjectInterfaces) *Request {
	key := live.Namespaces.Key("", a.GetNamespace())
	namespace, found, _ := live.Get[*corev1.Namespace](view.DB, key)
	if !found {
		namespace = &corev1.Namespace{}
	}
	// A request for a Namespace is matched by the labels of its own object.
	assumed := a.GetResource().GroupResource() != corev1.Resource("namespaces") && live.IsAssumed(view.DB, key)
	return &Request{interfaces: o, namespace: namespace, assumed: assumed, attributes: admission.NewAttributesRecord(
		labelsOf(a.GetObject()), labelsOf(a.GetOldObject()), a.GetKind(), a.GetNamespace(), a.GetName(),
		a.GetResource(), a.GetSubresource(), a.GetOperation(), nil, a.IsDryRun(), nil)}
}

func labelsOf(obj runtime.Object) runtime.Object {
	accessor, err := meta.Accessor(obj)
	if err != nil {
		return nil
	}
	return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(accessor.GetLabels())}}
}

// Namespace returns the name of the request's namespace.
func (r *Request) Namespace() string { return r.attributes.GetNamespace() }

// Exclusion is why criteria do not match.
type Exclusion struct {
	// Field is the criterion, as MatchResources names it.
	Field  string
	Reason string
	// Unrelated is set if the rules do not so much as name the resource.
	Unrelated bool
}

// Skip returns step as one that was skipped. The criteria are written at origin.
func (e *Exclusion) Skip(step trace.Step, whose string, origin trace.Origin) trace.Step {
	step.Routine, step.Origin = e.Unrelated, origin.Field(e.Field)
	return step.Skip(trace.NotMatched, whose+" "+e.Reason)
}

// Excluded returns nil if the criteria match.
func (r *Request) Excluded(m *v1.MatchResources) *Exclusion {
	if m == nil {
		return nil
	}
	a := r.attributes
	target := strings.TrimSuffix(a.GetResource().GroupResource().String()+"/"+a.GetSubresource(), "/")
	switch {
	case !r.matches(v1.MatchResources{ResourceRules: m.ResourceRules, MatchPolicy: m.MatchPolicy}):
		return &Exclusion{
			Field: "resourceRules", Unrelated: !slices.ContainsFunc(m.ResourceRules, r.names),
			Reason: fmt.Sprintf("rules do not cover %s of %s in %s", a.GetOperation(), target, a.GetResource().Version),
		}
	case !r.matches(v1.MatchResources{ExcludeResourceRules: m.ExcludeResourceRules, MatchPolicy: m.MatchPolicy}):
		return &Exclusion{Field: "excludeResourceRules", Reason: fmt.Sprintf("excludeResourceRules cover %s of %s", a.GetOperation(), target)}
	case !r.matches(v1.MatchResources{NamespaceSelector: m.NamespaceSelector}):
		return &Exclusion{Field: "namespaceSelector", Reason: fmt.Sprintf("namespaceSelector (%s) does not match the namespace %s",
			metav1.FormatLabelSelector(m.NamespaceSelector), a.GetNamespace())}
	case !r.matches(v1.MatchResources{ObjectSelector: m.ObjectSelector}):
		return &Exclusion{Field: "objectSelector", Reason: fmt.Sprintf("objectSelector (%s) does not match the object's labels",
			metav1.FormatLabelSelector(m.ObjectSelector))}
	}
	return nil
}

func (r *Request) names(rule v1.NamedRuleWithOperations) bool {
	resource := r.attributes.GetResource()
	return slices.ContainsFunc(rule.Resources, func(named string) bool {
		named, _, _ = strings.Cut(named, "/")
		return named == resource.Resource || named == "*" && slices.Contains(rule.APIGroups, resource.Group)
	})
}

func (r *Request) matches(m v1.MatchResources) bool {
	matched, _, _, err := r.Matcher(nil).Matches(r.attributes, r.interfaces, criteria(m))
	return matched || err != nil
}

type oneNamespace struct {
	listersv1.NamespaceLister
	namespace *corev1.Namespace
}

func (l oneNamespace) Get(string) (*corev1.Namespace, error) { return l.namespace, nil }

// criteria takes an absent selector to match everything.
type criteria v1.MatchResources

func (c criteria) GetMatchResources() v1.MatchResources { return v1.MatchResources(c) }

func (c criteria) GetParsedNamespaceSelector() (labels.Selector, error) {
	return selector(c.NamespaceSelector)
}

func (c criteria) GetParsedObjectSelector() (labels.Selector, error) {
	return selector(c.ObjectSelector)
}

func selector(s *metav1.LabelSelector) (labels.Selector, error) {
	return metav1.LabelSelectorAsSelector(cmp.Or(s, &metav1.LabelSelector{}))
}

// Conditions is a matcher of match conditions that hands each result to Saw.
type Conditions struct {
	matchconditions.Matcher
	Saw func(matchconditions.MatchResult)
}

// Match implements matchconditions.Matcher.
func (c Conditions) Match(ctx context.Context, a *admission.VersionedAttributes, params runtime.Object,
	authz authorizer.UnconditionalAuthorizer,
) matchconditions.MatchResult {
	result := c.Matcher.Match(ctx, a, params, authz)
	c.Saw(result)
	return result
}

// Unmet returns step as one that the conditions written below origin skipped.
func Unmet(step trace.Step, result matchconditions.MatchResult, conditions []v1.MatchCondition, origin trace.Origin) trace.Step {
	step.Origin = origin.Field("matchConditions")
	i := slices.IndexFunc(conditions, func(c v1.MatchCondition) bool { return c.Name == result.FailedConditionName })
	if i < 0 {
		return step.Skip(trace.FailureIgnored, "a match condition could not be evaluated and its failurePolicy is Ignore")
	}
	step.Origin = step.Origin.Item(i)
	return step.Skip(trace.MatchCondition, fmt.Sprintf("its match condition %q is false", result.FailedConditionName))
}
