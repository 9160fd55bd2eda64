package pipeline

import (
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/admitsim/admitsim/internal/manifest/source"
)

// A Request is one write. It is immutable, and can be admitted any number of times.
//
// An object with no namespace goes to default. An old object counts as already
// stored: it is pruned, defaulted and given managedFields but not validated, and it
// keeps its status and timestamps. That is how ratcheting is tested. In a [Cluster]
// it replaces its namesake; [Stored] and [StoredAs] use what is there instead.
// No mutator sees it, unless it is [Created].
type Request struct {
	verb      verb
	old, obj  source.Source
	patchType types.PatchType
	patch     string
	connect   runtime.Object

	user                                       user.Info
	subresource, fieldValidation, fieldManager string
	force, dryRun, asNew, asWritten            bool
	given                                      []Source
	deleteOptions                              *metav1.DeleteOptions
}

type verb string

const (
	verbCreate  verb = "Create"
	verbUpdate  verb = "Update"
	verbPatch   verb = "Patch"
	verbApply   verb = "Apply"
	verbDelete  verb = "Delete"
	verbConnect verb = "Connect"
)

func (r Request) with(opts []RequestOption) Request {
	for _, o := range opts {
		if o.apply != nil {
			o.apply(&r)
		}
	}
	return r
}

// Create creates obj. Like kubectl, it clears the resourceVersion of an export.
func Create(obj Source, opts ...RequestOption) Request {
	return Request{verb: verbCreate, obj: source.Source(obj)}.with(opts)
}

// Update replaces old with obj, which takes old's resourceVersion and UID.
func Update(old, obj Source, opts ...RequestOption) Request {
	return Request{verb: verbUpdate, old: source.Source(old), obj: source.Source(obj)}.with(opts)
}

// Patch patches old with a JSON, merge or strategic merge patch, which may be
// written in YAML or JSON.
func Patch(old Source, patchType types.PatchType, patch string, opts ...RequestOption) Request {
	return Request{verb: verbPatch, old: source.Source(old), patchType: patchType, patch: patch}.with(opts)
}

// Apply applies obj to old on the server's side. With [Stored] as old, it creates
// the object if there is none. An old object that has no managedFields counts as
// applied by the default field manager, so only another [FieldManager] conflicts.
func Apply(old, obj Source, opts ...RequestOption) Request {
	return Request{verb: verbApply, old: source.Source(old), obj: source.Source(obj)}.with(opts)
}

// Delete deletes old.
func Delete(old Source, opts ...RequestOption) Request {
	return Request{verb: verbDelete, old: source.Source(old)}.with(opts)
}

// Connect asks to connect to a pod, and stops after authorization and admission.
// options is a *PodExecOptions, a *PodAttachOptions or a *PodPortForwardOptions of
// k8s.io/api/core/v1. It needs package builtin.
func Connect(pod Source, options runtime.Object, opts ...RequestOption) Request {
	if options != nil {
		options = options.DeepCopyObject()
	}
	return Request{verb: verbConnect, old: source.Source(pod), connect: options}.with(opts)
}

// A RequestOption changes a [Request]. One that means nothing for the request's
// verb makes Admit fail.
type RequestOption struct{ apply func(*Request) }

// AsUser sends the request as another user than admin. As with kubectl --as, the
// user is also in system:authenticated, and a ServiceAccount with no groups given
// is in its usual ones.
func AsUser(name string, groups ...string) RequestOption {
	return AsUserInfo(authenticationv1.UserInfo{Username: name, Groups: groups})
}

// AsUserInfo is [AsUser] for a user who also has a UID or extras.
func AsUserInfo(info authenticationv1.UserInfo) RequestOption {
	as := newUser(info.Username, info.Groups)
	as.UID = info.UID
	for key, values := range info.Extra {
		if as.Extra == nil {
			as.Extra = map[string][]string{}
		}
		as.Extra[key] = slices.Clone(values)
	}
	return RequestOption{func(r *Request) { r.user = as }}
}

func newUser(name string, groups []string) *user.DefaultInfo {
	groups = slices.Clone(groups)
	if namespace, _, err := serviceaccount.SplitUsername(name); err == nil && len(groups) == 0 {
		groups = serviceaccount.MakeGroupNames(namespace)
	}
	everyone := user.AllAuthenticated
	if name == user.Anonymous {
		everyone = user.AllUnauthenticated
	}
	if !slices.Contains(groups, everyone) && !slices.Contains(groups, user.AllUnauthenticated) {
		groups = append(groups, everyone)
	}
	return &user.DefaultInfo{Name: name, Groups: groups}
}

// Subresource sends the request to a subresource, such as status or scale. The new
// object is of the kind that the subresource takes, such as autoscaling/v1 Scale.
func Subresource(name string) RequestOption {
	return RequestOption{func(r *Request) { r.subresource = name }}
}

// FieldValidation says what the server does about an unknown field: Ignore, Warn or
// Strict, as in [metav1.FieldValidationStrict]. The default is Warn.
func FieldValidation(directive string) RequestOption {
	return RequestOption{func(r *Request) { r.fieldValidation = directive }}
}

// FieldManager names the owner of the fields that the request sets. The default is admitsim.
func FieldManager(name string) RequestOption {
	return RequestOption{func(r *Request) { r.fieldManager = name }}
}

// Force makes an [Apply] take over the fields that other managers own.
func Force() RequestOption { return RequestOption{func(r *Request) { r.force = true }} }

// DryRun makes the request a dry run, which stores nothing.
func DryRun() RequestOption { return RequestOption{func(r *Request) { r.dryRun = true }} }

// AsNew removes the namesake of the new object before a [Create] or an [Apply], so
// that an object which is loaded can itself be judged.
func AsNew() RequestOption { return RequestOption{func(r *Request) { r.asNew = true }} }

// AsWritten makes an [Apply] send the resourceVersion and the UID that its object has, as kubectl
// and Helm do. By default they are left out, so that an export can be applied to any cluster.
func AsWritten() RequestOption { return RequestOption{func(r *Request) { r.asWritten = true }} }

// Given stores more objects before the request, as old objects are stored: the Pod
// that an Eviction is for, or a parameter that differs from case to case.
func Given(srcs ...Source) RequestOption {
	srcs = slices.Clone(srcs)
	return RequestOption{func(r *Request) { r.given = slices.Concat(r.given, srcs) }}
}

// DeleteOptions gives a [Delete] a grace period, preconditions or a propagation policy.
func DeleteOptions(options metav1.DeleteOptions) RequestOption {
	copied := options.DeepCopy()
	return RequestOption{func(r *Request) { r.deleteOptions = copied }}
}
