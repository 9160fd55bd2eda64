package apiserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// Authorizer is the authorizer of whichever cluster a context is of.
var Authorizer = authorizer.AuthorizerFunc(func(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	rbac := From(ctx).config.RBAC
	if rbac == nil || privileged(a.GetUser()) {
		return authorizer.DecisionAllow, "", nil
	}
	decision, reason, err := rbac.Authorize(ctx, a)
	if decision != authorizer.DecisionAllow { // more roles could only allow more
		From(ctx).lacks(ctx, readByRBAC, a.GetNamespace(), "", trace.Authorize, trace.CouldChange)
	}
	if decision == authorizer.DecisionNoOpinion && reason != "" && !older.RefusalNamesAuthorizer.Undone() {
		reason = "rbac: " + reason // when none of its authorizers decides, the server says which gave the reason
	}
	return decision, reason, err
})

func privileged(u user.Info) bool {
	return u != nil && slices.Contains(u.GetGroups(), user.SystemPrivilegedGroup)
}

// NeedsRBAC returns the error for something that means nothing without RBAC.
func (s *Server) NeedsRBAC(what string) error {
	return s.config.Remedies.Missing(trace.NeedRBAC, "", what+", but RBAC is off")
}

// RBAC returns the cluster's RBAC, or nil.
func (s *Server) RBAC() RBAC { return s.config.RBAC }

// Host is a cluster as the admission of one request sees it.
type Host struct {
	*Server
	Request context.Context
}

// Authorize answers the questions of CEL expressions, which come with an empty
// context. Without RBAC every answer would be yes, which no cluster would say.
func (h Host) Authorize(_ context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	if h.config.RBAC == nil {
		return authorizer.DecisionNoOpinion, "", trace.From(h.Request).Abandon(h.NeedsRBAC("a CEL expression calls authorizer"))
	}
	return Authorizer(h.Request, a)
}

// gate is the authorize stage.
type gate struct{}

func (gate) Authorize(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	s, j, name := From(ctx), trace.From(ctx), a.GetUser().GetName()
	if _, isController := a.GetUser().(Controller); s.config.RBAC == nil && !privileged(a.GetUser()) && !isController && s.hasRoles() {
		return authorizer.DecisionNoOpinion, "", j.Abandon(s.NeedsRBAC(fmt.Sprintf("the request is from %q and there are roles", name)))
	}
	decision, reason, err := Authorizer(ctx, a)
	step := trace.Step{Stage: trace.Authorize, Outcome: trace.Passed, Detail: reason}
	switch {
	case privileged(a.GetUser()):
		step.Detail, step.Routine = name+" is in "+user.SystemPrivilegedGroup, true
		if s.config.RBAC == nil {
			step.Detail = "RBAC is off, so every user is allowed"
		}
	case s.config.RBAC == nil:
		step.Detail = "RBAC is off, so every user is allowed, " + name + " too"
	case decision == authorizer.DecisionAllow:
		step.Source = "RBAC"
	default:
		step.Source, step.Outcome, step.Detail = "RBAC", trace.Denied, cmp.Or(reason, "no binding gives "+name+" the right")
	}
	j.Add(step)
	return decision, reason, err
}

// createGate is asked when an update or an apply turns out to create, long after the gate.
var createGate = authorizer.AuthorizerFunc(func(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	decision, reason, err := Authorizer(ctx, a)
	if decision != authorizer.DecisionAllow {
		trace.From(ctx).Refuse(trace.Authorize, "RBAC")
	}
	return decision, reason, err
})

func (s *Server) hasRoles() bool {
	return slices.ContainsFunc([]string{"roles", "rolebindings", "clusterroles", "clusterrolebindings"}, func(resource string) bool {
		return len(s.db.List(live.TableOf(schema.GroupResource{Resource: resource}).Prefix(""))) > 0
	})
}
