package apiserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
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

// What each stage reads: for every write, and for one to a resource.
var (
	readToMutate = []string{
		"mutatingadmissionpolicies.admissionregistration.k8s.io", "mutatingadmissionpolicybindings.admissionregistration.k8s.io",
		"mutatingwebhookconfigurations.admissionregistration.k8s.io",
	}
	readToValidate = []string{
		"validatingadmissionpolicies.admissionregistration.k8s.io", "validatingadmissionpolicybindings.admissionregistration.k8s.io",
		"validatingwebhookconfigurations.admissionregistration.k8s.io",
	}
	readFor = map[schema.GroupResource][]string{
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

// noteUnread records each thing that the verdict on a write could depend on and the snapshot lacks.
func (s *Server) noteUnread(ctx context.Context, info *request.RequestInfo, resource *api.Resource) {
	if s.config.restored == nil {
		return
	}
	s.noteWithheld(ctx, info, resource)
	described, validated := []string{snapshotfile.Gates}, slices.Clone(readToValidate)
	if resource.Custom {
		described = append(described, definitions)
	}
	if key := live.Namespaces.Key("", info.Namespace); resource.Namespaced {
		if s.db.Get(key) == nil || live.IsAssumed(s.db, key) {
			validated = append(validated, namespaces)
		}
		validated = append(validated, "resourcequotas")
	}
	s.lacks(ctx, described, info.Namespace, "", trace.Decode, trace.CouldChange)
	s.lacks(ctx, slices.Concat(readToMutate, readFor[resource.Scope.Resource.GroupResource()]), info.Namespace, "", trace.Mutate, trace.CouldChange)
	s.lacks(ctx, validated, info.Namespace, "", trace.Validate, trace.CouldRefuse)
}

// Consults implements policies.Host.
func (s *Server) Consults(ctx context.Context, resource, namespace, name string, stage trace.Stage) {
	s.lacks(ctx, []string{resource}, namespace, name, stage, trace.CouldChange)
}

// TakesAsNew records that the object of a request is not stored, if the snapshot could lack it.
func (s *Server) TakesAsNew(ctx context.Context, resource, namespace, name string) {
	if u, unread := s.unread(resource, namespace, name); unread {
		assumption := s.assumeAbsent(u, trace.Validate, trace.CouldRefuse)
		if u.Reason == snapshotfile.Secret { // no snapshot could have it
			assumption.Accepted = trace.CauseUnread
		}
		trace.From(ctx).Assume(assumption)
	}
}

// lacks records the resources of which the snapshot could lack an object. An empty namespace or name means any.
func (s *Server) lacks(ctx context.Context, resources []string, namespace, name string, stage trace.Stage, risk trace.Risk) {
	for _, resource := range resources {
		if u, unread := s.unread(resource, namespace, name); unread {
			trace.From(ctx).Assume(s.assumeAbsent(u, stage, risk))
		}
	}
}

func (s *Server) assumeAbsent(u snapshotfile.Unread, stage trace.Stage, risk trace.Risk) trace.Assumption {
	a := trace.Assumption{Risk: risk, Stage: stage, Need: trace.NeedSnapshot, Name: u.Resource}
	// The first two have a stand-in: the default gates, which hold without a snapshot too, and the published schemas.
	switch {
	case u.Resource == snapshotfile.Gates:
		a.Text, a.Accepted = "the snapshot could not read the feature gates from /metrics, so they are taken to have their defaults", trace.CauseUnread
	case u.Resource == definitions:
		a.Text, a.Accepted = "the snapshot was forbidden to read "+u.Resource+", and has only the schemas that the cluster publishes", trace.CauseUnread
	case u.Reason == snapshotfile.Secret:
		a.Text = "a snapshot never reads " + u.Resource + ", and the verdict could depend on one"
	case u.Reason == snapshotfile.Exists || u.Reason == snapshotfile.MayExist:
		a.Text = Unseen(u)
	case u.Reason == snapshotfile.NotServed:
		a.Text, a.Need = "the snapshot's "+u.Resource+" are left out, since their kind is not served here, and the verdict could depend on them", trace.NeedBuiltinKinds
	default:
		a.Text = "the snapshot was forbidden to read " + u.Resource + ", and the verdict could depend on them"
	}
	if s.config.SkipUnread {
		a.Accepted = trace.CauseUnread
	}
	return a
}

// Unseen words the fact that a snapshot did not read an object.
func Unseen(u snapshotfile.Unread) string {
	name := u.Resource + " " + snapshotfile.NameOf(u.Namespace, u.Name)
	if u.Reason == snapshotfile.MayExist {
		return "the cluster may have " + name + ", since the snapshot could not list them and was not taken --for it"
	}
	return "the cluster has " + name + ", and the snapshot was not taken --for it"
}

// Allocates records that a Service asks for addresses and node ports, if one that the snapshot did not read has any of them.
func (s *Server) Allocates(ctx context.Context, wanted []string) {
	for _, each := range wanted {
		if r := s.config.restored; r != nil && slices.Contains(r.Allocated, each) {
			s.goesWithout(ctx, "services", each+" is allocated to a Service that the snapshot did not read", trace.Prepare, trace.CouldRefuse)
		}
	}
}

// Reads implements policies.Host.
func (s *Server) Reads(ctx context.Context, resource string, objects []runtime.Object, stage trace.Stage) {
	if s.config.restored == nil {
		return
	}
	if data, _ := json.Marshal(objects); bytes.Contains(data, []byte(snapshotfile.Withheld)) { // they were stored
		s.goesWithout(ctx, resource, "the snapshot withholds a value of a policy's parameter among the "+resource, stage, trace.CouldChange)
	}
}

// goesWithout records a fact about a resource that the snapshot lacks.
func (s *Server) goesWithout(ctx context.Context, resource, fact string, stage trace.Stage, risk trace.Risk) {
	a := s.assumeAbsent(snapshotfile.Unread{Resource: resource}, stage, risk)
	a.Text = fact
	trace.From(ctx).Assume(a)
}

// noteWithheld is for a write over an object of which the snapshot withholds a value, and which the value itself might have let through.
func (s *Server) noteWithheld(ctx context.Context, info *request.RequestInfo, resource *api.Resource) {
	if resource.Storage == nil || info.Verb != "update" && info.Verb != "patch" {
		return
	}
	if entry := s.db.Get(resource.Storage.Table.Key(info.Namespace, info.Name)); entry != nil {
		if doc := s.config.SnapshotDocument(entry.Revision); doc != nil && bytes.Contains(doc.JSON(), []byte(snapshotfile.Withheld)) {
			s.goesWithout(ctx, resource.Scope.Resource.GroupResource().String(), "the snapshot withholds a value of "+info.Name+", and the denial could depend on it", trace.Decode, trace.CouldAdmit)
		}
	}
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
		return r.Lacks(resource, namespace, name)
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
