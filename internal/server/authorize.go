package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/admitsim/admitsim/internal/journal"
	"github.com/admitsim/admitsim/internal/live"
)

// Authorizer is the authorizer of whichever cluster a context is of.
var Authorizer = authorizer.AuthorizerFunc(func(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	rbac := From(ctx).config.RBAC
	if rbac == nil || privileged(a.GetUser()) {
		return authorizer.DecisionAllow, "", nil
	}
	return rbac.Authorize(ctx, a)
})

func privileged(u user.Info) bool {
	return u != nil && slices.Contains(u.GetGroups(), user.SystemPrivilegedGroup)
}

// NeedsRBAC returns the error for something that means nothing without RBAC.
func NeedsRBAC(what string) error {
	return journal.Unsupported("%s, but RBAC is off; import github.com/admitsim/admitsim/builtin and add builtin.RBAC()", what)
}

// RBAC returns the cluster's RBAC, or nil.
func (s *Server) RBAC() RBAC { return s.config.RBAC }

// Authorize answers the questions that CEL expressions ask. Without RBAC every
// answer would be yes, which no cluster would say.
func (s *Server) Authorize(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	if s.config.RBAC == nil {
		return authorizer.DecisionNoOpinion, "", journal.From(ctx).Abandon(NeedsRBAC("a CEL expression calls authorizer"))
	}
	return Authorizer(ctx, a)
}

// gate is the authorize stage.
type gate struct{}

func (gate) Authorize(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	s, j, name := From(ctx), journal.From(ctx), a.GetUser().GetName()
	if s.config.RBAC == nil && !privileged(a.GetUser()) && s.hasRoles() {
		return authorizer.DecisionNoOpinion, "", j.Abandon(NeedsRBAC(fmt.Sprintf("the request is from %q and there are roles", name)))
	}
	decision, reason, err := Authorizer(ctx, a)
	step := journal.Step{Stage: journal.Authorize, Outcome: journal.Passed, Detail: reason}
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
		step.Source, step.Outcome, step.Detail = "RBAC", journal.Denied, cmp.Or(reason, "no binding gives "+name+" the right")
	}
	j.Add(step)
	return decision, reason, err
}

func (s *Server) hasRoles() bool {
	return slices.ContainsFunc([]string{"roles", "rolebindings", "clusterroles", "clusterrolebindings"}, func(resource string) bool {
		return len(s.db.List(live.TableOf(schema.GroupResource{Resource: resource}).Prefix(""))) > 0
	})
}
