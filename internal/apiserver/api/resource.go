// Package api joins upstream's verb handlers to upstream's registries. Custom and
// built-in kinds are served through the same Resource.
package api

import (
	"context"
	"net/http"
	"time"

	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/audit"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/endpoints/handlers"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
	"k8s.io/apiserver/pkg/endpoints/request"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

// The server's defaults.
const (
	MaxRequestBytes = 3 << 20
	minWatchTimeout = 30 * time.Minute
)

// Resource is a resource or subresource in one version. It has no state of its
// own, so every cluster shares it.
type Resource struct {
	Registry   rest.Storage
	Scope      handlers.RequestScope
	Namespaced bool
	PatchTypes []string
	// Warnings say that the version is deprecated.
	Warnings []string
	// Storage is where the objects are kept. It is nil for a subresource, and for
	// what is never stored.
	Storage *store.Storage
	// Model returns the kind's OpenAPI schema with its references resolved, or nil.
	Model func() *spec.Schema
	// Custom is set for the resources of a CRD.
	Custom bool
	// Converts is set if a webhook may be called to read a stored object.
	Converts bool
	// Local is set where upstream's registry uses something of the cluster's without
	// passing it a context. It returns the cluster's own registry, or nil if the
	// shared one will do.
	Local func(context.Context) (rest.Storage, error)

	// generic is the store inside the registry of a built-in kind that has Storage.
	generic *genericregistry.Store
}

// ForWrite returns the resource with the registry that a write to the cluster of ctx needs.
func (r *Resource) ForWrite(ctx context.Context) (*Resource, error) {
	if r.Local == nil {
		return r, nil
	}
	registry, err := r.Local(ctx)
	if registry == nil || err != nil {
		return r, err
	}
	local := *r
	local.Registry = registry
	return &local, nil
}

// Warn adds the warnings that every request for the resource gets.
func (r *Resource) Warn(ctx context.Context) {
	for _, text := range r.Warnings {
		warning.AddWarning(ctx, "", text)
		audit.AddAuditAnnotation(ctx, "k8s.io/deprecated", "true")
	}
}

// Serve answers a request. The scope is copied, to show the journal what is decoded.
func (r *Resource) Serve(w http.ResponseWriter, req *http.Request, admit admission.Interface, authz authorizer.UnconditionalAuthorizer) {
	ctx := req.Context()
	info, _ := request.RequestInfoFrom(ctx)
	r.Warn(ctx)
	j, scope := trace.From(ctx), r.Scope
	scope.Authorizer = authz // for an update that turns out to create
	j.Edit(func(record *trace.Record) { record.Kind, record.Reader, record.Custom = scope.Kind, r, r.Custom })
	if info.Verb == "create" || info.Verb == "update" || info.Verb == "patch" {
		scope.Serializer, scope.Creater = observedSerializer{scope.Serializer, j}, roomyCreater{scope.Creater}
		req.Body = observeBody(req, j)
		r.observeSecret(ctx, info)
	}
	handler := r.handler(info, &scope, r.olderAdmission(admit))
	if handler == nil {
		responsewriters.ErrorNegotiated(r.refuseVerb(info), scope.Serializer, scope.Kind.GroupVersion(), w, req)
		return
	}
	r.asOlder(handler)(w, req)
}

// handler returns nil for a verb that the registry does not have.
func (r *Resource) handler(info *request.RequestInfo, scope *handlers.RequestScope, admit admission.Interface) http.HandlerFunc {
	if connecter, ok := r.Registry.(rest.Connecter); ok {
		return handlers.ConnectResource(noKubelet{connecter}, scope, admit, info.Resource+"/"+info.Subresource, true)
	}
	named := info.Name != ""
	switch info.Verb {
	case "get":
		if getter, ok := r.Registry.(rest.Getter); ok {
			return handlers.GetResource(getter, scope)
		}
	case "list", "watch":
		watcher, _ := r.Registry.(rest.Watcher)
		if lister, ok := r.Registry.(rest.Lister); ok {
			return handlers.ListResource(lister, watcher, scope, info.Verb == "watch", minWatchTimeout)
		}
	case "create":
		if creater, ok := r.Registry.(rest.NamedCreater); ok && named {
			return handlers.CreateNamedResource(observedNamedCreater{creater}, scope, admit)
		}
		if creater, ok := r.Registry.(rest.Creater); ok && (!named || r.Custom) {
			return handlers.CreateResource(observedCreater{creater}, scope, admit)
		}
	case "update":
		if updater, ok := r.Registry.(rest.Updater); ok && (named || r.Custom) {
			return handlers.UpdateResource(observedUpdater{Updater: updater}, scope, admit)
		}
	case "patch":
		if patcher, ok := r.Registry.(rest.Patcher); ok && (named || r.Custom) {
			return handlers.PatchResource(observedUpdater{patcher, patcher}, scope, admit, r.PatchTypes)
		}
	case "delete":
		if deleter, ok := r.Registry.(rest.GracefulDeleter); ok {
			return handlers.DeleteResource(observedDeleter{deleter}, true, scope, admit)
		}
	case "deletecollection":
		if deleter, ok := r.Registry.(rest.CollectionDeleter); ok {
			return handlers.DeleteCollection(deleter, true, scope, admit)
		}
	}
	return nil
}
