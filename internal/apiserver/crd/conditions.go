package crd

import (
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/util/webhook"
)

// This file gives a CRD the status that the server's own controllers give it.

type (
	condition = apiextensionsv1.CustomResourceDefinitionCondition
	names     = apiextensionsv1.CustomResourceDefinitionNames
)

const (
	yes = apiextensionsv1.ConditionTrue
	no  = apiextensionsv1.ConditionFalse

	invalidCABundle = "InvalidCABundle"
)

// settle updates the status of crd. all are the CRDs as they are stored.
func settle(crd *apiextensionsv1.CustomResourceDefinition, all []*Definition) {
	if apihelpers.IsProtectedCommunityGroup(crd.Spec.Group) {
		apihelpers.SetCRDCondition(crd, approval(crd))
	}
	if !equality.Semantic.DeepEqual(crd.Spec.Names, crd.Status.AcceptedNames) {
		accepted, conflict := acceptNames(crd.Spec.Names, crd.Status.AcceptedNames, takenIn(crd.Spec.Group, all))
		naming := condition{Type: apiextensionsv1.NamesAccepted, Status: yes, Reason: "NoConflicts", Message: "no conflicts found"}
		if conflict != nil {
			naming = *conflict
		}
		crd.Status.AcceptedNames = accepted
		apihelpers.SetCRDCondition(crd, naming)
	}
	if !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
		apihelpers.SetCRDCondition(crd, establishment(crd))
	}
}

func establishment(crd *apiextensionsv1.CustomResourceDefinition) condition {
	c := condition{Type: apiextensionsv1.Established, Status: no}
	switch config := conversionClient(crd); {
	case !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.NamesAccepted):
		c.Reason, c.Message = "NotAccepted", "not all names are accepted"
	case config != nil && len(webhook.ValidateCABundle(nil, config.CABundle)) > 0:
		c.Reason, c.Message = invalidCABundle, "The conversion webhook CABundle is invalid"
	default:
		c.Status, c.Reason, c.Message = yes, "InitialNamesAccepted", "the initial names have been accepted"
	}
	return c
}

// HasBadCABundle reports whether that is what keeps the CRD from being established.
func (d *Definition) HasBadCABundle() bool {
	c := apihelpers.FindCRDCondition(d.CustomResourceDefinition, apiextensionsv1.Established)
	return c != nil && c.Status == no && c.Reason == invalidCABundle
}

func approval(crd *apiextensionsv1.CustomResourceDefinition) condition {
	state, message := apihelpers.GetAPIApprovalState(crd.Annotations)
	c := condition{Type: apiextensionsv1.KubernetesAPIApprovalPolicyConformant, Status: no, Message: message}
	switch state {
	case apihelpers.APIApproved:
		c.Status, c.Reason = yes, "ApprovedAnnotation"
	case apihelpers.APIApprovalBypassed:
		c.Reason = "UnapprovedAnnotation"
	case apihelpers.APIApprovalMissing:
		c.Reason = "MissingAnnotation"
	case apihelpers.APIApprovalInvalid:
		c.Reason = "InvalidAnnotation"
	}
	return c
}

// taken is the names that CRDs have been granted in one group.
type taken struct {
	group string
	by    []*Definition
}

func takenIn(group string, all []*Definition) taken { return taken{group, all} }

func (t taken) some(holds func(*names) bool) bool {
	return slices.ContainsFunc(t.by, func(d *Definition) bool {
		return d.Spec.Group == t.group && holds(&d.discoverable().Status.AcceptedNames)
	})
}

func (t taken) resource(name string) bool {
	return t.some(func(n *names) bool {
		return n.Plural == name || n.Singular == name || slices.Contains(n.ShortNames, name)
	})
}

func (t taken) kind(name string) bool {
	return t.some(func(n *names) bool { return n.Kind == name || n.ListKind == name })
}

// acceptNames grants each wanted name that is free or already held. Of several
// conflicts, the server reports the last.
func acceptNames(wanted, held names, inUse taken) (accepted names, conflict *condition) {
	free := func(reason string, used func(string) bool, want []string, have ...string) bool {
		var errs []error
		for _, name := range want {
			if used(name) && !slices.Contains(have, name) {
				errs = append(errs, fmt.Errorf("%q is already in use", name))
			}
		}
		if len(errs) > 0 {
			conflict = &condition{Type: apiextensionsv1.NamesAccepted, Status: no, Reason: reason, Message: utilerrors.NewAggregate(errs).Error()}
		}
		return len(errs) == 0
	}
	accepted = held
	accepted.Categories = wanted.Categories
	if free("PluralConflict", inUse.resource, []string{wanted.Plural}, held.Plural) {
		accepted.Plural = wanted.Plural
	}
	if free("SingularConflict", inUse.resource, []string{wanted.Singular}, held.Singular) {
		accepted.Singular = wanted.Singular
	}
	if free("ShortNamesConflict", inUse.resource, wanted.ShortNames, held.ShortNames...) {
		accepted.ShortNames = wanted.ShortNames
	}
	if free("KindConflict", inUse.kind, []string{wanted.Kind}, held.Kind) {
		accepted.Kind = wanted.Kind
	}
	if free("ListKindConflict", inUse.kind, []string{wanted.ListKind}, held.ListKind) {
		accepted.ListKind = wanted.ListKind
	}
	return accepted, conflict
}
