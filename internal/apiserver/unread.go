package apiserver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/trace"
)

// This file says what a snapshot leaves open about a request.

// ErrAggregated is wrapped by the error for a kind that another server serves in a snapshot's cluster.
var ErrAggregated = errors.New("an aggregated API server serves it in the cluster")

const (
	namespaces  = "namespaces"
	definitions = "customresourcedefinitions.apiextensions.k8s.io"
)

// What admission reads: for every write, for one in a namespace, and for one to a resource.
var (
	readAlways = []string{
		snapshotfile.Gates,
		"mutatingadmissionpolicies.admissionregistration.k8s.io", "mutatingadmissionpolicybindings.admissionregistration.k8s.io",
		"mutatingwebhookconfigurations.admissionregistration.k8s.io",
		"validatingadmissionpolicies.admissionregistration.k8s.io", "validatingadmissionpolicybindings.admissionregistration.k8s.io",
		"validatingwebhookconfigurations.admissionregistration.k8s.io",
	}
	readInNamespace = []string{namespaces, "resourcequotas"}
	readFor         = map[schema.GroupResource][]string{
		{Resource: "pods"}: {
			"limitranges", "priorityclasses.scheduling.k8s.io", "runtimeclasses.node.k8s.io", "serviceaccounts",
		},
		{Resource: "persistentvolumeclaims"}:                      {"limitranges", "storageclasses.storage.k8s.io"},
		{Resource: "services"}:                                    {"servicecidrs.networking.k8s.io"},
		{Group: "networking.k8s.io", Resource: "ingresses"}:       {"ingressclasses.networking.k8s.io"},
		{Group: "resource.k8s.io", Resource: "resourceclaims"}:    {"deviceclasses.resource.k8s.io"},
		{Group: "scheduling.k8s.io", Resource: "priorityclasses"}: {"priorityclasses.scheduling.k8s.io"},
	}
	readByRBAC = []string{
		"clusterrolebindings.rbac.authorization.k8s.io", "clusterroles.rbac.authorization.k8s.io",
		"rolebindings.rbac.authorization.k8s.io", "roles.rbac.authorization.k8s.io",
	}
)

// noteUnread gives a write a caveat for each thing that its verdict could depend on and the snapshot lacks.
func (s *Server) noteUnread(ctx context.Context, info *request.RequestInfo, resource *api.Resource) {
	if s.config.restored == nil {
		return
	}
	needed := slices.Concat(readAlways, readFor[resource.Scope.Resource.GroupResource()])
	if resource.Namespaced {
		needed = append(needed, readInNamespace...)
	}
	if resource.Custom {
		needed = append(needed, definitions)
	}
	s.consultAll(ctx, needed, info.Namespace)
}

func (s *Server) consultAll(ctx context.Context, resources []string, namespace string) {
	for _, resource := range resources {
		s.Consults(ctx, resource, namespace, "")
	}
}

// Consults implements policies.Host.
func (s *Server) Consults(ctx context.Context, resource, namespace, name string) {
	u, unread := s.unread(resource, namespace, name)
	if !unread {
		return
	}
	var message string
	switch {
	case resource == snapshotfile.Gates:
		message = "the snapshot could not read the feature gates from /metrics, so they are taken to have their defaults"
	case resource == definitions:
		message = "the snapshot was forbidden to read " + resource + ", and has only the schemas that the cluster publishes"
	case u.Reason == snapshotfile.Secret:
		message = "a snapshot never reads " + resource + ", and the verdict could depend on one"
	case u.Reason == snapshotfile.NotServed:
		message = "the snapshot's " + resource + " are left out, since their kind is not served here, and the verdict could depend on them"
	default:
		message = "the snapshot was forbidden to read " + resource + ", and the verdict could depend on them"
	}
	trace.From(ctx).Note(trace.Caveat{Cause: trace.CauseUnread, Name: resource, Message: message})
}

func (s *Server) unread(resource, namespace, name string) (snapshotfile.Unread, bool) {
	if r := s.config.restored; r != nil {
		if resource == namespaces && name != "" {
			namespace = name
		}
		for _, list := range [][]snapshotfile.Unread{r.Unread, r.leftOut} {
			if i := slices.IndexFunc(list, func(u snapshotfile.Unread) bool { return u.Covers(resource, namespace, name) }); i >= 0 {
				return list[i], true
			}
		}
	}
	return snapshotfile.Unread{}, false
}

// MayHaveNamespace reports whether the cluster could have a namespace that the snapshot lacks.
func (s *Snapshot) MayHaveNamespace(name string) bool {
	return slices.ContainsFunc(s.Unread, func(u snapshotfile.Unread) bool { return u.Covers(namespaces, name, "") })
}

// unsimulated returns the error for a group version that an aggregated server serves, and else nil.
func (s *Server) unsimulated(version schema.GroupVersion) error {
	if r := s.config.restored; r != nil && r.Aggregates(version) {
		return fmt.Errorf("%w: %s: %w", trace.ErrUnsupported, version, ErrAggregated)
	}
	return nil
}

// switchedOff reports whether a snapshot's cluster lacks a built-in kind that its release can have.
func (s *Server) switchedOff(kind schema.GroupVersionKind) bool {
	r := s.config.restored
	if r == nil || !r.asServed {
		return false
	}
	_, served := r.ResourceOf(kind)
	return !served
}
