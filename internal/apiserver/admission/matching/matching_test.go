package matching

import (
	"testing"

	"github.com/stretchr/testify/assert"
	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

func rules(operation v1.OperationType, resource string) []v1.NamedRuleWithOperations {
	return []v1.NamedRuleWithOperations{{RuleWithOperations: v1.RuleWithOperations{
		Operations: []v1.OperationType{operation},
		Rule:       v1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{resource}},
	}}}
}

func selecting(key, value string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{key: value}}
}

func TestExcludedNamesTheFirstCriterionThatFails(t *testing.T) {
	core, db := corev1.SchemeGroupVersion, store.New()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop", Labels: map[string]string{"team": "a"}}}
	db.Swap(live.Namespaces, live.Namespaces.Key("", "shop"), store.Any, live.ContentOf(core.WithKind("Namespace"), namespace))
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web"}}}
	attributes := admission.NewAttributesRecord(pod, nil, core.WithKind("Pod"), "shop", "web", core.WithResource("pods"), "", admission.Create, nil, false, nil)
	request := Freeze(&live.View{DB: db}, attributes, admission.NewObjectInterfacesFromScheme(runtime.NewScheme()))
	pod.Labels["app"] = "changed by a later mutator"

	pods := rules(v1.Create, "pods")
	for name, c := range map[string]struct {
		criteria *v1.MatchResources
		want     *Exclusion
	}{
		"no criteria": {},
		"all match":   {criteria: &v1.MatchResources{ResourceRules: pods, NamespaceSelector: selecting("team", "a"), ObjectSelector: selecting("app", "web")}},
		"another resource": {
			&v1.MatchResources{ResourceRules: rules(v1.Create, "services"), ObjectSelector: selecting("app", "db")},
			&Exclusion{Field: "resourceRules", Reason: "rules do not cover CREATE of pods in v1", Unrelated: true},
		},
		"another operation": {
			&v1.MatchResources{ResourceRules: rules(v1.Update, "*")},
			&Exclusion{Field: "resourceRules", Reason: "rules do not cover CREATE of pods in v1"},
		},
		"a subresource": {
			&v1.MatchResources{ResourceRules: rules(v1.Create, "pods/exec")},
			&Exclusion{Field: "resourceRules", Reason: "rules do not cover CREATE of pods in v1"},
		},
		"excluded": {
			&v1.MatchResources{ResourceRules: pods, ExcludeResourceRules: pods},
			&Exclusion{Field: "excludeResourceRules", Reason: "excludeResourceRules cover CREATE of pods"},
		},
		"another namespace": {
			&v1.MatchResources{NamespaceSelector: selecting("team", "b"), ObjectSelector: selecting("app", "db")},
			&Exclusion{Field: "namespaceSelector", Reason: "namespaceSelector (team=b) does not match the namespace shop"},
		},
		"other labels": {
			&v1.MatchResources{ObjectSelector: selecting("app", "db")},
			&Exclusion{Field: "objectSelector", Reason: "objectSelector (app=db) does not match the object's labels"},
		},
	} {
		assert.Equal(t, c.want, request.Excluded(c.criteria), name)
	}
}

func TestUnmetPointsAtTheCondition(t *testing.T) {
	conditions := []v1.MatchCondition{{Name: "first"}, {Name: "second"}}
	step := Unmet(trace.Step{}, matchconditions.MatchResult{FailedConditionName: "second"}, conditions, trace.Origin{})
	assert.Equal(t, trace.Skipped, step.Outcome)
	assert.Equal(t, trace.MatchCondition, step.Reason)
	assert.Equal(t, "matchConditions[1]", step.Origin.Path.String())

	step = Unmet(trace.Step{}, matchconditions.MatchResult{}, conditions, trace.Origin{})
	assert.Equal(t, trace.FailureIgnored, step.Reason)
	assert.Equal(t, "matchConditions", step.Origin.Path.String())
}
