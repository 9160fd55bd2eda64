package intree

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

var (
	rolesTable               = live.TableOf(rbacv1.Resource("roles"))
	roleBindingsTable        = live.TableOf(rbacv1.Resource("rolebindings"))
	clusterRolesTable        = live.TableOf(rbacv1.Resource("clusterroles"))
	clusterRoleBindingsTable = live.TableOf(rbacv1.Resource("clusterrolebindings"))

	upstreamRBAC = rbac.New(storedRoles{}, storedRoles{}, storedRoles{}, storedRoles{})
)

// RBAC is upstream's authorizer, over the roles of whichever cluster a context is of.
type RBAC struct{}

// Authorize implements server.RBAC.
func (RBAC) Authorize(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	if err := aggregate(ctx); err != nil {
		return authorizer.DecisionNoOpinion, "", err
	}
	return upstreamRBAC.Authorize(ctx, a)
}

// RulesFor implements server.RBAC.
func (RBAC) RulesFor(ctx context.Context, u user.Info, namespace string) ([]authorizer.ResourceRuleInfo, []authorizer.NonResourceRuleInfo, bool, error) {
	if err := aggregate(ctx); err != nil {
		return nil, nil, false, err
	}
	return upstreamRBAC.RulesFor(ctx, u, namespace)
}

type storedRoles struct{}

func (storedRoles) GetRole(ctx context.Context, namespace, name string) (*rbacv1.Role, error) {
	return live.Find[*rbacv1.Role](store.From(ctx), rolesTable, rbacv1.Resource("role"), namespace, name)
}

func (storedRoles) GetClusterRole(ctx context.Context, name string) (*rbacv1.ClusterRole, error) {
	return live.Find[*rbacv1.ClusterRole](store.From(ctx), clusterRolesTable, rbacv1.Resource("clusterrole"), "", name)
}

func (storedRoles) ListRoleBindings(ctx context.Context, namespace string) ([]*rbacv1.RoleBinding, error) {
	return live.List[*rbacv1.RoleBinding](store.From(ctx), roleBindingsTable.Prefix(namespace))
}

func (storedRoles) ListClusterRoleBindings(ctx context.Context) ([]*rbacv1.ClusterRoleBinding, error) {
	return live.List[*rbacv1.ClusterRoleBinding](store.From(ctx), clusterRoleBindingsTable.Prefix(""))
}

// aggregate does the work of the controller that fills in aggregated ClusterRoles,
// in a cluster that is assumed to have one.
func aggregate(ctx context.Context) error {
	if !apiserver.Assuming(ctx) {
		return nil
	}
	db := store.From(ctx)
	updates, err := store.Derive(db, clusterRolesTable, aggregated)
	for _, update := range updates {
		db.Swap(clusterRolesTable, update.Key, update.Revision, update.Content)
	}
	if len(updates) > 0 {
		trace.From(ctx).Add(trace.Step{
			Stage: trace.Authorize, Outcome: trace.Assumed, Routine: true, Detail: "aggregated ClusterRoles have the rules of the roles that they select",
		})
	}
	return err
}

// aggregated returns the entries whose rules are out of date, with their new content.
func aggregated(entries []*store.Entry) ([]store.Entry, error) {
	roles := make([]*rbacv1.ClusterRole, len(entries))
	for i, entry := range entries {
		var err error
		if roles[i], err = live.Decode[*rbacv1.ClusterRole](entry.Content); err != nil {
			return nil, err
		}
	}
	var updates []store.Entry
	for i, role := range roles {
		if role.AggregationRule == nil {
			continue
		}
		if rules := gather(role, roles, map[string]bool{role.Name: true}, nil); !equality.Semantic.DeepEqual(rules, role.Rules) {
			role = role.DeepCopy()
			role.Rules = rules
			content := live.ContentOf(rbacv1.SchemeGroupVersion.WithKind("ClusterRole"), role)
			updates = append(updates, store.Entry{Key: entries[i].Key, Revision: entries[i].Revision, Content: content})
		}
	}
	return updates, nil
}

// gather appends the rules of the roles that one selects, which may be aggregated themselves.
func gather(into *rbacv1.ClusterRole, roles []*rbacv1.ClusterRole, seen map[string]bool, rules []rbacv1.PolicyRule) []rbacv1.PolicyRule {
	for _, written := range into.AggregationRule.ClusterRoleSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&written)
		for _, role := range roles {
			if err != nil || seen[role.Name] || !selector.Matches(labels.Set(role.Labels)) {
				continue
			}
			if seen[role.Name] = true; role.AggregationRule != nil {
				rules = gather(role, roles, seen, rules)
				continue
			}
			for _, rule := range role.Rules {
				if !slices.ContainsFunc(rules, func(other rbacv1.PolicyRule) bool { return equality.Semantic.DeepEqual(rule, other) }) {
					rules = append(rules, rule)
				}
			}
		}
	}
	return rules
}

// accessReviews answers SubjectAccessReviews. Without RBAC every answer would be yes.
var accessReviews = authorizer.AuthorizerFunc(func(ctx context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	if apiserver.From(ctx).RBAC() == nil {
		return authorizer.DecisionNoOpinion, "", trace.From(ctx).Abandon(apiserver.From(ctx).NeedsRBAC("an access review is asked for"))
	}
	return apiserver.Authorizer(ctx, a)
})

// ruleReviews answers SelfSubjectRulesReviews.
type ruleReviews struct{}

func (ruleReviews) RulesFor(ctx context.Context, u user.Info, namespace string) ([]authorizer.ResourceRuleInfo, []authorizer.NonResourceRuleInfo, bool, error) {
	if rules := apiserver.From(ctx).RBAC(); rules != nil {
		return rules.RulesFor(ctx, u, namespace)
	}
	return nil, nil, false, trace.From(ctx).Abandon(apiserver.From(ctx).NeedsRBAC("a rules review is asked for"))
}
