package matching

import (
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	webhookrules "k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"
	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/feature"

	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
)

// The server keeps some requests from admission, whatever the rules say, so that no
// configuration can lock a cluster's administrator out.

var policyResources = []string{
	"mutatingadmissionpolicies", "mutatingadmissionpolicybindings", "validatingadmissionpolicies", "validatingadmissionpolicybindings",
}

// ExemptFromPolicies reports whether the request is for a review, a policy or a binding.
func (r *Request) ExemptFromPolicies() bool {
	resource := r.attributes.GetResource().GroupResource()
	return upstream.IsReview(resource) || resource.Group == v1.GroupName && slices.Contains(policyResources, resource.Resource)
}

// ExemptFromWebhooks reports whether the request is for any configuration of admission,
// or for a review where the server's gates say so.
func (r *Request) ExemptFromWebhooks() bool {
	return webhookrules.IsExemptAdmissionConfigurationResource(r.attributes) ||
		upstream.IsReview(r.attributes.GetResource().GroupResource()) && feature.DefaultFeatureGate.Enabled(features.ExcludeAdmissionWebhookVirtualResources)
}

// Exempted returns the step of a webhook or a policy as one that an exemption skipped.
func (r *Request) Exempted(step trace.Step, whom string) trace.Step {
	return step.Skip(trace.Exempt, "the API server shows "+whom+" no request for "+r.attributes.GetResource().Resource)
}
