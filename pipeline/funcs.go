package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"

	"github.com/admitsim/admitsim/internal/apiserver/admission/chain"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
)

// A Review is a request as a mutator or a validator sees it.
type Review struct {
	Operation admissionv1.Operation
	Kind      schema.GroupVersionKind
	// Name is empty until the server has generated one.
	Namespace, Name, Subresource string
	User                         authenticationv1.UserInfo
	DryRun                       bool
	// Object is nil for a delete, and OldObject for a create. A mutator edits or
	// replaces Object.
	Object, OldObject *unstructured.Unstructured
	// Warnings are sent to the client. A function appends to them.
	Warnings []string
}

// WithMutator runs a function in the mutate stage of every create and update, of
// every kind, after the webhooks. It sees the object pruned and defaulted. As after
// a webhook, the object is then defaulted again but not pruned.
//
// An error denies the request: with itself if it is a StatusError, and
// else with 403 Forbidden. A panic makes Admit fail, and so does a function that has
// not returned 33 seconds into the request, when its context ends. The function must be
// safe for concurrent use. In a variant, it replaces the mutator of the same name.
func WithMutator(name string, mutate func(context.Context, *Review) error) Option {
	return withFunc(chain.Func{Name: name, Mutates: true}, mutate)
}

// WithValidator runs a function in the validate stage of every write, of every
// kind, after the webhooks. Its edits are ignored. Otherwise it is like [WithMutator].
func WithValidator(name string, validate func(context.Context, *Review) error) Option {
	return withFunc(chain.Func{Name: name}, validate)
}

func withFunc(f chain.Func, run func(context.Context, *Review) error) Option {
	f.Run = func(ctx context.Context, a admission.Attributes, obj, old *unstructured.Unstructured) ([]string, error) {
		review := &Review{
			Operation: admissionv1.Operation(a.GetOperation()), Kind: a.GetKind(), Namespace: a.GetNamespace(), Name: a.GetName(),
			Subresource: a.GetSubresource(), User: userInfo(a), DryRun: a.IsDryRun(), Object: obj, OldObject: old,
		}
		err := run(ctx, review)
		if f.Mutates && err == nil {
			obj.Object = review.Object.Object
		}
		return review.Warnings, err
	}
	return option(func(s *settings.Settings) error {
		if f.Name == "" || run == nil {
			return errors.New("a mutator or a validator needs a name and a function")
		}
		i := slices.IndexFunc(s.Funcs, func(other chain.Func) bool { return other.Name == f.Name && other.Mutates == f.Mutates })
		switch {
		case i < 0:
			s.Funcs = append(slices.Clone(s.Funcs), f)
		case i >= s.InheritedFuncs:
			return fmt.Errorf("two functions in one stage are named %s", f.Name)
		default:
			s.Funcs = slices.Clone(s.Funcs)
			s.Funcs[i] = f
		}
		return nil
	})
}

func userInfo(a admission.Attributes) authenticationv1.UserInfo {
	u := a.GetUserInfo()
	info := authenticationv1.UserInfo{Username: u.GetName(), UID: u.GetUID(), Groups: slices.Clone(u.GetGroups())}
	for key, values := range u.GetExtra() {
		if info.Extra == nil {
			info.Extra = map[string]authenticationv1.ExtraValue{}
		}
		info.Extra[key] = slices.Clone(values)
	}
	return info
}
