package api

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/emicklei/go-restful/v3"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
)

// The server reaches a built-in resource through go-restful, which refuses some
// requests in its own words before a handler sees them.

// RoutingError is the answer when a built-in group has no such route.
func RoutingError(code int) error { return routingError(code, "") }

func routingError(code int, message string) error {
	return apierrors.NewGenericServerResponse(code, "", schema.GroupResource{}, "", message, 0, false)
}

// Unrouted returns the server's answer to a request that has no route, and else nil. r is
// the resource that the request names, or nil. Only an unusual request is put to upstream's
// router, since installing its routes costs more than a verdict.
func (v *Version) Unrouted(req *http.Request, info *request.RequestInfo, r *Resource) error {
	if r != nil && r.usualPath(req, info) && r.usualMethod(req, info) && r.usualMedia(req, info) {
		return nil
	}
	if _, err := v.Discovery(); err != nil {
		return err
	}
	_, _, err := restful.CurlyRouter{}.SelectRoute(v.routes, req)
	if refusal, ok := errors.AsType[restful.ServiceError](err); ok {
		return routingError(refusal.Code, refusal.Message)
	}
	if r == nil {
		return RoutingError(http.StatusNotFound)
	}
	return nil
}

func (r *Resource) usualPath(req *http.Request, info *request.RequestInfo) bool {
	root := Path(r.Scope.Resource.GroupVersion()) + "/"
	if r.Namespaced && info.Namespace != "" {
		root += "namespaces/" + info.Namespace + "/"
	} else if r.Namespaced && (len(info.Parts) > 1 || req.Method != http.MethodGet) {
		return false
	}
	return len(info.Parts) <= 3 && req.URL.Path == root+strings.Join(info.Parts, "/")
}

func (r *Resource) usualMethod(req *http.Request, info *request.RequestInfo) bool {
	if connecter, ok := r.Registry.(rest.Connecter); ok {
		return slices.Contains(connecter.ConnectMethods(), req.Method)
	}
	return req.Method != http.MethodHead && r.handler(info, &r.Scope, nil) != nil
}

func (r *Resource) usualMedia(req *http.Request, info *request.RequestInfo) bool {
	accept := req.Header.Get("Accept")
	return (accept == "" || offers(accept, runtime.ContentTypeJSON, runtime.ContentTypeProtobuf, "*/*")) &&
		(info.Verb != "patch" || slices.Contains(r.PatchTypes, req.Header.Get("Content-Type")))
}

// offers reports whether a header names one of the media types.
func offers(header string, mediaTypes ...string) bool {
	for clause := range strings.SplitSeq(header, ",") {
		if mediaType, _, _ := strings.Cut(clause, ";"); slices.Contains(mediaTypes, strings.TrimSpace(mediaType)) {
			return true
		}
	}
	return false
}

func (r *Resource) refuseVerb(info *request.RequestInfo) error {
	if r.Custom {
		return apierrors.NewMethodNotSupported(r.Scope.Resource.GroupResource(), info.Verb)
	}
	return RoutingError(http.StatusMethodNotAllowed)
}
