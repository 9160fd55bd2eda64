package upstream

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Groups are the API groups that kube-apiserver serves by default, in the order of discovery.
var Groups = []string{
	"", "apiregistration.k8s.io", "apps", "events.k8s.io", "authentication.k8s.io", "authorization.k8s.io", "autoscaling", "batch",
	"certificates.k8s.io", "networking.k8s.io", "policy", "rbac.authorization.k8s.io", "storage.k8s.io", "admissionregistration.k8s.io",
	"apiextensions.k8s.io", "scheduling.k8s.io", "coordination.k8s.io", "node.k8s.io", "discovery.k8s.io", "resource.k8s.io",
	"flowcontrol.apiserver.k8s.io", "storagemigration.k8s.io",
}

// IsBuiltIn reports whether a group is one that Kubernetes has or had.
func IsBuiltIn(group string) bool {
	return group == "extensions" || slices.Contains(Groups, group) || OptionalVersions[group] != nil
}

// InClientGo reports whether client-go has a built-in group's types, and so informers for them.
func InClientGo(group string) bool {
	return group != "apiextensions.k8s.io" && group != "apiregistration.k8s.io"
}

// IsReview reports whether a resource is a question to the server, which policies and webhooks never see.
func IsReview(resource schema.GroupResource) bool {
	return resource.Group == "authentication.k8s.io" || resource.Group == "authorization.k8s.io"
}
