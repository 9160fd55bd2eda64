package intree

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	"k8s.io/kubernetes/pkg/kubeapiserver/authorizer/modes"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/trace"
)

// AuthorizerFor returns the authorizer for kube-apiserver's --authorization-mode, and the roles that it starts with.
func AuthorizerFor(names []string) (apiserver.RBAC, []apiserver.Stored, error) {
	for _, name := range names {
		switch {
		case !modes.IsValidAuthorizationMode(name):
			return nil, nil, fmt.Errorf("there is no authorization mode %q", name)
		case name != modes.ModeRBAC && name != modes.ModeAlwaysAllow && name != modes.ModeNode:
			return nil, nil, trace.Unsupported("the authorization mode %s; use RBAC or AlwaysAllow", name)
		}
	}
	var roles []apiserver.Stored
	if slices.Contains(names, modes.ModeRBAC) {
		roles = Roles()
	}
	switch {
	case slices.Contains(names, modes.ModeAlwaysAllow):
		return authorizerfactory.NewAlwaysAllowAuthorizer(), roles, nil
	case roles == nil:
		return nil, nil, trace.Unsupported("the authorization mode Node by itself; add RBAC")
	case slices.Contains(names, modes.ModeNode):
		return besideNodes{}, roles, nil
	}
	return RBAC{}, roles, nil
}

// besideNodes stands for Node and RBAC together. The first has a say only about kubelets.
type besideNodes struct{ RBAC }

func (b besideNodes) Authorize(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	decision, reason, err := b.RBAC.Authorize(ctx, a)
	if decision != authorizer.DecisionAllow && slices.Contains(a.GetUser().GetGroups(), user.NodesGroup) {
		err = trace.From(ctx).Abandon(trace.Unsupported("the Node authorizer would decide for %s; give that user a role", a.GetUser().GetName()))
	}
	return decision, reason, err
}
