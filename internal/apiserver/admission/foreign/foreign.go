// Package foreign knows the policies of Kyverno and Gatekeeper well enough to say which requests
// they cannot refuse or change. It reads their kinds, operations and namespaces, and takes every
// other condition to hold. Running them is for their own engines.
package foreign

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/admission"

	"github.com/admitsim/admitsim/internal/manifest"
)

// Policy is a loaded policy, constraint or mutator.
type Policy struct {
	Kind, Name string
	Revision   int64
	Mutates    bool

	engine *engine
	// scopes is empty for a policy that only audits or warns.
	scopes []scope
}

type engine struct {
	name string
	// webhooks are in the names of the webhooks through which it enforces policies.
	webhooks []string
}

// A reader fills in a policy from the JSON of its object.
type reader func(p *Policy, data []byte, namespace string) error

var (
	kyverno    = &engine{"Kyverno", []string{"validate.kyverno.svc", "mutate.kyverno.svc"}}
	gatekeeper = &engine{"Gatekeeper", []string{"validation.gatekeeper.sh", "mutation.gatekeeper.sh"}}
)

func readerOf(kind schema.GroupKind) (*engine, reader) {
	switch {
	case kind.Group == "kyverno.io" && (kind.Kind == "ClusterPolicy" || kind.Kind == "Policy"):
		return kyverno, readRules
	case kind.Group == "policies.kyverno.io" && (strings.HasSuffix(kind.Kind, "ValidatingPolicy") || strings.HasSuffix(kind.Kind, "MutatingPolicy")):
		return kyverno, readCELPolicy
	case kind.Group == "constraints.gatekeeper.sh":
		return gatekeeper, readConstraint
	case kind.Group == "mutations.gatekeeper.sh":
		return gatekeeper, readMutator
	}
	return nil, nil
}

// IsPolicy reports whether the objects of a kind make Kyverno or Gatekeeper judge requests.
func IsPolicy(kind schema.GroupKind) bool {
	engine, _ := readerOf(kind)
	return engine != nil
}

// Among returns the policies among loaded documents, which are keyed by revision, in the order of their names.
func Among(loaded map[int64]*manifest.Document) []Policy {
	var policies []Policy
	for revision, doc := range loaded {
		engine, read := readerOf(schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind).GroupKind())
		if engine == nil || isParameter(doc, loaded) {
			continue
		}
		p := Policy{Kind: doc.Kind, Name: doc.Name, Revision: revision, engine: engine}
		if read(&p, doc.JSON(), cmp.Or(doc.Namespace, "default")) != nil {
			p.scopes = []scope{{}} // what cannot be read may apply to anything
		}
		policies = append(policies, p)
	}
	slices.SortFunc(policies, func(a, b Policy) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Revision, b.Revision)) })
	return policies
}

// isParameter finds a constraint that the server itself enforces, through a policy that Gatekeeper has generated.
func isParameter(constraint *manifest.Document, loaded map[int64]*manifest.Document) bool {
	for _, doc := range loaded {
		if doc.Kind == "ValidatingAdmissionPolicy" {
			if kind, _, _ := unstructured.NestedString(doc.Object(), "spec", "paramKind", "kind"); kind == constraint.Kind {
				return true
			}
		}
	}
	return false
}

// specOf decodes the spec of an object.
func specOf[T any](data []byte) (T, error) {
	var object struct {
		Spec T `json:"spec"`
	}
	err := json.Unmarshal(data, &object)
	return object.Spec, err
}

// String names the policy, as in Kyverno's ClusterPolicy require-labels.
func (p *Policy) String() string { return p.engine.name + "'s " + p.Kind + " " + p.Name }

// IsEnforcedBy reports whether a webhook is that of the policy's engine.
func (p *Policy) IsEnforcedBy(webhook string) bool {
	return slices.ContainsFunc(p.engine.webhooks, func(part string) bool { return strings.Contains(webhook, part) })
}

// MayApply is false if the policy can neither refuse nor change the request.
func (p *Policy) MayApply(a admission.Attributes) bool {
	return slices.ContainsFunc(p.scopes, func(s scope) bool { return s.covers(a) })
}

// A scope is a set of requests. Each list holds globs, and one that is empty leaves nothing out.
type scope struct {
	operations, groups, kinds []string
	// resources are written as in a webhook's rules, such as pods or pods/exec.
	resources            []string
	namespaces, excluded []string
}

func (s scope) covers(a admission.Attributes) bool {
	resource := strings.TrimSuffix(a.GetResource().Resource+"/"+a.GetSubresource(), "/")
	// The engines differ on what a list of namespaces means for an object that is in none.
	inNamespace := a.GetNamespace() == "" || allows(s.namespaces, a.GetNamespace()) && (len(s.excluded) == 0 || !allows(s.excluded, a.GetNamespace()))
	return inNamespace && allows(s.operations, string(a.GetOperation())) && allows(s.groups, a.GetResource().Group) &&
		allows(s.kinds, a.GetKind().Kind) && (allows(s.resources, resource) || slices.Contains(s.resources, "*/*"))
}

func allows(globs []string, text string) bool {
	return len(globs) == 0 || slices.ContainsFunc(globs, func(glob string) bool {
		matches, err := path.Match(glob, text)
		return matches || err != nil
	})
}
