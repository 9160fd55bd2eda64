package client

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/component-helpers/auth/rbac/reconciliation"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// reconcileRBAC is kubectl auth reconcile, which Argo CD runs before it applies a role or a binding.
// It adds what the stored one lacks, and makes anew a binding whose role has changed.
func reconcileRBAC(ctx context.Context, c Cluster, it *object.Item) (out object.Outcome, sent bool) {
	if it.GVK.GroupVersion() != rbacv1.SchemeGroupVersion {
		return out, false
	}
	wanted := typedOf(it.Manifest)
	if wanted == nil { // the apply will say what is wrong with it
		return out, false
	}
	operation := reconciliation.ReconcileCreate
	if it.Current != nil {
		operation, wanted = reconciled(typedOf(it.Current), wanted)
	}
	request := *it
	request.Manifest = &unstructured.Unstructured{}
	request.Manifest.Object, _ = runtime.DefaultUnstructuredConverter.ToUnstructured(wanted) // it was made of JSON
	switch operation {
	case reconciliation.ReconcileCreate:
		out = c.Create(ctx, &request, argoItself)
	case reconciliation.ReconcileUpdate:
		out = c.Replace(ctx, &request, argoItself)
	case reconciliation.ReconcileRecreate:
		out = createAnew(ctx, c, &request, argoItself, "its roleRef differs")
	default:
		return out, false
	}
	if err := c.Get(ctx, it); err != nil {
		out = c.Failed(it.Given, err)
	}
	return out, true
}

// typedOf returns nil for an object with a mistyped value.
func typedOf(obj *unstructured.Unstructured) runtime.Object {
	typed, err := scheme.Scheme.New(obj.GroupVersionKind())
	if err != nil || runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed) != nil {
		return nil
	}
	return typed
}

// reconciled asks upstream what it would send. Unconfirmed, it only reads, and that cannot fail here.
func reconciled(stored, wanted runtime.Object) (reconciliation.ReconcileOperation, runtime.Object) {
	if role := asRole(wanted); role != nil {
		result, _ := (&reconciliation.ReconcileRoleOptions{Role: role, Client: storedRole{role: asRole(stored)}}).Run()
		if !result.Protected {
			return result.Operation, result.Role.GetObject()
		}
	} else {
		result, _ := (&reconciliation.ReconcileRoleBindingOptions{RoleBinding: asBinding(wanted), Client: storedBinding{binding: asBinding(stored)}}).Run()
		if !result.Protected {
			return result.Operation, result.RoleBinding.GetObject()
		}
	}
	return reconciliation.ReconcileNone, wanted
}

func asRole(obj runtime.Object) reconciliation.RuleOwner {
	switch obj := obj.(type) {
	case *rbacv1.Role:
		return reconciliation.RoleRuleOwner{Role: obj}
	case *rbacv1.ClusterRole:
		return reconciliation.ClusterRoleRuleOwner{ClusterRole: obj}
	}
	return nil
}

func asBinding(obj runtime.Object) reconciliation.RoleBinding {
	if binding, ok := obj.(*rbacv1.RoleBinding); ok {
		return reconciliation.RoleBindingAdapter{RoleBinding: binding}
	}
	return reconciliation.ClusterRoleBindingAdapter{ClusterRoleBinding: obj.(*rbacv1.ClusterRoleBinding)}
}

type storedRole struct {
	reconciliation.RuleOwnerModifier
	role reconciliation.RuleOwner
}

func (s storedRole) Get(_, _ string) (reconciliation.RuleOwner, error) { return s.role, nil }

type storedBinding struct {
	reconciliation.RoleBindingModifier
	binding reconciliation.RoleBinding
}

func (s storedBinding) Get(_, _ string) (reconciliation.RoleBinding, error) { return s.binding, nil }
