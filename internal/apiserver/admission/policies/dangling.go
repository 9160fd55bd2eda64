package policies

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/output/spelling"
)

// Dangling warns of the bindings, stored after a revision, whose policy does not exist. A server passes over them in silence.
func Dangling(db *store.DB, after int64) ([]Warning, error) {
	ofValidating, err := dangling(db, after, "ValidatingAdmissionPolicy", live.ValidatingPolicies, live.ValidatingPolicyBindings,
		validating.NewValidatingAdmissionPolicyBindingAccessor)
	ofMutating, mutatingErr := dangling(db, after, "MutatingAdmissionPolicy", live.MutatingPolicies, live.MutatingPolicyBindings,
		mutating.NewMutatingAdmissionPolicyBindingAccessor)
	return append(ofValidating, ofMutating...), errors.Join(err, mutatingErr)
}

func dangling[B runtime.Object](db *store.DB, after int64, kind string, policies, bindings store.Table, access func(B) generic.BindingAccessor) ([]Warning, error) {
	var known []string
	for _, entry := range db.List(policies.Prefix("")) {
		known = append(known, path.Base(entry.Key))
	}
	byPolicy, err := bindingsIn(db, bindings, access)
	var warnings []Warning
	for _, name := range slices.Sorted(maps.Keys(byPolicy)) {
		if slices.Contains(known, name) {
			continue
		}
		message := fmt.Sprintf("there is no %s %s, so the binding does nothing", kind, name)
		if meant, ok := spelling.Closest(name, known); ok {
			message += fmt.Sprintf("; did you mean %s?", meant)
		}
		for _, b := range byPolicy[name].bindings {
			if b.origin.Revision > after {
				warnings = append(warnings, Warning{name, b.GetName(), b.origin.Field("policyName"), message})
			}
		}
	}
	return warnings, err
}
