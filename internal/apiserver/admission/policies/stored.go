package policies

import (
	"bytes"
	"context"
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

// Host is the cluster, as policies need it.
type Host interface {
	authorizer.UnconditionalAuthorizer
	// ForKind returns nil for a kind that the cluster does not have, and an error
	// for one that it is unable to simulate.
	ForKind(context.Context, schema.GroupVersionKind) (*api.Resource, error)
	// Capitalized returns the kind that is given in lower case, or else what it is given.
	Capitalized(schema.GroupVersionKind) schema.GroupVersionKind
	// Consults notes that a stage depends on some objects, of which a snapshot may lack some.
	// An empty namespace or name means any.
	Consults(ctx context.Context, resource, namespace, name string, stage trace.Stage)
	// Reads notes that a stage depends on the values of some objects, which a snapshot may withhold.
	Reads(ctx context.Context, resource string, objects []runtime.Object, stage trace.Stage)
	// Types returns nil for a kind that the cluster does not have.
	Types(schema.GroupVersionKind) managedfields.TypeConverter
}

// policy is a stored policy of either kind.
type policy[P runtime.Object] struct {
	object P
	generic.PolicyAccessor
	origin  trace.Origin
	content *store.Content
	// mentionsNamespace is unset for a policy that cannot read namespaceObject.
	mentionsNamespace bool
}

// binding is a stored binding of either kind.
type binding struct {
	generic.BindingAccessor
	origin trace.Origin
	// advisory is set if the binding only warns or audits.
	advisory bool
}

func policiesIn[P runtime.Object](db *store.DB, table store.Table, access func(P) generic.PolicyAccessor) ([]policy[P], error) {
	return store.Derive(db, table, func(entries []*store.Entry) ([]policy[P], error) {
		var all []policy[P]
		for _, entry := range entries {
			object, err := live.Decode[P](entry.Content)
			if err != nil {
				return nil, err
			}
			mentions := bytes.Contains(entry.Data(), []byte(cel.NamespaceVarName))
			all = append(all, policy[P]{object, access(object), trace.Origin{Revision: entry.Revision}.Field("spec"), entry.Content, mentions})
		}
		return all, nil
	})
}

// bound is the bindings of one policy, in the order of their names.
type bound[B runtime.Object] struct {
	objects  []B
	bindings []binding
}

// and returns b with one more binding, which is from another.
func (b bound[B]) and(from bound[B], name string) bound[B] {
	i := slices.IndexFunc(from.bindings, func(each binding) bool { return each.GetName() == name })
	return bound[B]{append(b.objects, from.objects[i]), append(b.bindings, from.bindings[i])}
}

func bindingsIn[B runtime.Object](db *store.DB, table store.Table, access func(B) generic.BindingAccessor) (map[string]bound[B], error) {
	return store.Derive(db, table, func(entries []*store.Entry) (map[string]bound[B], error) {
		byPolicy := map[string]bound[B]{}
		for _, entry := range entries {
			object, err := live.Decode[B](entry.Content)
			if err != nil {
				return nil, err
			}
			b := binding{BindingAccessor: access(object), origin: trace.Origin{Revision: entry.Revision}.Field("spec")}
			if validating, ok := runtime.Object(object).(*v1.ValidatingAdmissionPolicyBinding); ok {
				b.advisory = !slices.Contains(validating.Spec.ValidationActions, v1.Deny)
			}
			others := byPolicy[b.GetPolicyName().Name]
			byPolicy[b.GetPolicyName().Name] = bound[B]{append(others.objects, object), append(others.bindings, b)}
		}
		return byPolicy, nil
	})
}
