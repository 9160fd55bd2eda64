package matching

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"

	"github.com/admitsim/admitsim/internal/trace"
)

// This file is about a namespace that nobody gave. Its name is known, and its labels are not.

// NamespaceAssumed reports whether the request is in a namespace that nobody gave.
func (r *Request) NamespaceAssumed() bool { return r.assumed }

// Undecided is a namespaceSelector that an assumed namespace could meet or miss.
type Undecided struct {
	// Selector is the requirements as kubectl writes them.
	Selector string
	// Unlabelled says whether the namespace meets them as it was assumed.
	Unlabelled bool
	// meeting is the namespace with labels that meet them.
	meeting *corev1.Namespace
}

// Undecided returns nil if the namespace's labels cannot decide whether all the criteria match:
// the namespace is given, the rules leave the request out, or the name settles it.
func (r *Request) Undecided(criteria ...*v1.MatchResources) *Undecided {
	if !r.assumed {
		return nil
	}
	var all labels.Requirements
	for _, m := range criteria {
		if m == nil {
			continue
		}
		if parsed, err := selector(m.NamespaceSelector); err == nil { // the dispatcher reports one that is broken
			requirements, _ := parsed.Requirements()
			all = append(all, requirements...)
		}
	}
	if !slices.ContainsFunc(all, func(q labels.Requirement) bool { return q.Key() != corev1.LabelMetadataName }) {
		return nil
	}
	for _, m := range criteria {
		if m != nil && !r.matches(v1.MatchResources{ResourceRules: m.ResourceRules, ExcludeResourceRules: m.ExcludeResourceRules, MatchPolicy: m.MatchPolicy}) {
			return nil
		}
	}
	whole, meeting := labels.NewSelector().Add(all...), r.namespace.DeepCopy()
	for _, q := range all {
		if q.Key() != corev1.LabelMetadataName {
			meet(meeting, q.Key(), all)
		}
	}
	if !whole.Matches(labels.Set(meeting.Labels)) {
		return nil
	}
	return &Undecided{Selector: whole.String(), Unlabelled: whole.Matches(labels.Set(r.namespace.Labels)), meeting: meeting}
}

// meet gives one label a value that meets every requirement on it, if it needs one and there is one.
func meet(namespace *corev1.Namespace, key string, all labels.Requirements) {
	own := slices.DeleteFunc(slices.Clone(all), func(q labels.Requirement) bool { return q.Key() != key })
	var values []string
	for _, q := range own {
		values = append(values, q.ValuesUnsorted()...)
	}
	unnamed := strings.Join(values, "") + "x"
	for _, value := range append(values, unnamed) {
		if labels.NewSelector().Add(own...).Matches(labels.Set(namespace.Labels)) {
			return
		}
		metav1.SetMetaDataLabel(&namespace.ObjectMeta, key, value)
	}
}

// Matcher returns upstream's matcher for a cluster in which the namespace meets u. With nil,
// the namespace is as it was assumed.
func (r *Request) Matcher(u *Undecided) *matching.Matcher {
	if u == nil {
		return matching.NewMatcher(oneNamespace{namespace: r.namespace}, nil)
	}
	return matching.NewMatcher(oneNamespace{namespace: u.meeting}, nil)
}

// Selects returns the assumption that is at stake when who, if selected, has an effect on the request.
func (r *Request) Selects(u *Undecided, who, effect string, stage trace.Stage) trace.Assumption {
	return r.Unlabelled(fmt.Sprintf("%s %s if that namespace matches %s", who, effect, u.Selector), stage)
}

// Unlabelled returns the assumption that the namespace has no labels, with the reason why that could matter.
func (r *Request) Unlabelled(because string, stage trace.Stage) trace.Assumption {
	return trace.Assumption{
		Text: fmt.Sprintf("nobody gave the namespace %s, and %s", r.Namespace(), because),
		Risk: trace.CouldChange, Stage: stage, Need: trace.NeedNamespace, Name: r.Namespace(),
	}
}
