package foreign

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	v1 "k8s.io/api/admissionregistration/v1"
)

// Kyverno extends a rule for Pods to the workloads that make them.
var workloads = []string{"CronJob", "DaemonSet", "Deployment", "Job", "ReplicaSet", "ReplicationController", "StatefulSet"}

type filter struct {
	Resources struct {
		Kinds      []string `json:"kinds"`
		Namespaces []string `json:"namespaces"`
		Operations []string `json:"operations"`
	} `json:"resources"`
}

type rule struct {
	Match struct {
		filter
		Any []filter `json:"any"`
		All []filter `json:"all"`
	} `json:"match"`
	Mutate       map[string]any `json:"mutate"`
	VerifyImages []any          `json:"verifyImages"`
	Validate     *struct {
		FailureAction string `json:"failureAction"`
		Overrides     []any  `json:"failureActionOverrides"`
	} `json:"validate"`
}

// readRules reads a ClusterPolicy or a Policy.
func readRules(p *Policy, data []byte, namespace string) error {
	spec, err := specOf[struct {
		Rules         []rule `json:"rules"`
		Admission     *bool  `json:"admission"`
		FailureAction string `json:"validationFailureAction"`
		Overrides     []any  `json:"validationFailureActionOverrides"`
	}](data)
	if spec.Admission != nil && !*spec.Admission {
		return err
	}
	for _, r := range spec.Rules {
		mutates := len(r.Mutate) > 0 || len(r.VerifyImages) > 0
		refuses := r.Validate != nil &&
			(strings.EqualFold(cmp.Or(r.Validate.FailureAction, spec.FailureAction), "Enforce") || len(r.Validate.Overrides)+len(spec.Overrides) > 0)
		if !mutates && !refuses {
			continue
		}
		p.Mutates = p.Mutates || mutates
		filters := slices.Concat(r.Match.Any, r.Match.All)
		if len(filters) == 0 {
			filters = []filter{r.Match.filter}
		}
		for _, f := range filters {
			s := scope{operations: f.Resources.Operations, namespaces: f.Resources.Namespaces}
			if p.Kind == "Policy" {
				s.namespaces = []string{namespace}
			}
			p.scopes = append(p.scopes, s.ofKinds(f.Resources.Kinds)...)
		}
	}
	return err
}

// ofKinds narrows a scope to kinds that are written as [[group/]version/]Kind[/subresource].
func (s scope) ofKinds(kinds []string) []scope {
	if len(kinds) == 0 {
		return []scope{s}
	}
	var scopes []scope
	for _, written := range kinds {
		parts, narrowed := strings.Split(written, "/"), s
		switch i := slices.IndexFunc(parts, func(part string) bool { return strings.IndexFunc(part, unicode.IsUpper) == 0 }); {
		case i < 0: // a wildcard
		case i < len(parts)-1:
			narrowed.resources = []string{"*/" + parts[i+1]}
		case parts[i] == "Pod":
			narrowed.kinds = append([]string{"Pod"}, workloads...)
		default:
			narrowed.kinds = parts[i:]
		}
		scopes = append(scopes, narrowed)
	}
	return scopes
}

// readCELPolicy reads the kinds of policies.kyverno.io, which are laid out as the server's own policies are.
func readCELPolicy(p *Policy, data []byte, namespace string) error {
	spec, err := specOf[struct {
		Match   v1.MatchResources     `json:"matchConstraints"`
		Actions []v1.ValidationAction `json:"validationActions"`
	}](data)
	p.Mutates = strings.HasSuffix(p.Kind, "MutatingPolicy")
	if len(spec.Actions) > 0 && !slices.Contains(spec.Actions, v1.Deny) {
		return err
	}
	for _, r := range spec.Match.ResourceRules {
		s := scope{groups: r.APIGroups, resources: r.Resources}
		for _, operation := range r.Operations {
			s.operations = append(s.operations, string(operation))
		}
		if strings.HasPrefix(p.Kind, "Namespaced") {
			s.namespaces = []string{namespace}
		}
		if p.scopes = append(p.scopes, s); slices.Contains(r.Resources, "pods") {
			p.scopes = append(p.scopes, scope{operations: s.operations, namespaces: s.namespaces, kinds: workloads})
		}
	}
	return err
}
