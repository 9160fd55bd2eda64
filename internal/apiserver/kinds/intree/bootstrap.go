package intree

import (
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	flowcontrolbootstrap "k8s.io/apiserver/pkg/apis/flowcontrol/bootstrap"
	schedulingv1 "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
)

type bootstrap []apiserver.Stored

func add[T runtime.Object](b *bootstrap, version *api.Version, resource string, objects ...T) {
	for _, obj := range objects {
		*b = append(*b, apiserver.Bootstrapped(version, resource, tableOf(version.Group, resource), obj))
	}
}

func pointers[T any](lists ...[]T) []*T {
	var all []*T
	for _, list := range lists {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// Objects are those that the server creates for itself, but for its roles and its NetworkObjects.
var Objects = sync.OnceValue(func() []apiserver.Stored {
	var b bootstrap
	add(&b, scheduling, "priorityclasses", schedulingv1.SystemPriorityClasses()...)
	add(&b, flowcontrol, "prioritylevelconfigurations", flowcontrolbootstrap.MandatoryPriorityLevelConfigurations...)
	add(&b, flowcontrol, "prioritylevelconfigurations", flowcontrolbootstrap.SuggestedPriorityLevelConfigurations...)
	add(&b, flowcontrol, "flowschemas", flowcontrolbootstrap.MandatoryFlowSchemas...)
	add(&b, flowcontrol, "flowschemas", flowcontrolbootstrap.SuggestedFlowSchemas...)
	return b
})

// Roles are the roles and bindings that the server creates when RBAC is on.
var Roles = sync.OnceValue(func() []apiserver.Stored {
	var b bootstrap
	add(&b, rbacGroup, "clusterroles", pointers(bootstrappolicy.ClusterRoles(), bootstrappolicy.ControllerRoles())...)
	add(&b, rbacGroup, "clusterrolebindings", pointers(bootstrappolicy.ClusterRoleBindings(), bootstrappolicy.ControllerRoleBindings())...)
	for _, namespace := range []string{metav1.NamespacePublic, metav1.NamespaceSystem} {
		add(&b, rbacGroup, "roles", pointers(bootstrappolicy.NamespaceRoles()[namespace])...)
		add(&b, rbacGroup, "rolebindings", pointers(bootstrappolicy.NamespaceRoleBindings()[namespace])...)
	}
	return b
})
