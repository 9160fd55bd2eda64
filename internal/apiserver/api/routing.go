package api

import (
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/handlers/negotiation"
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

func (r *Resource) refuseVerb(info *request.RequestInfo) error {
	if r.Custom {
		return apierrors.NewMethodNotSupported(r.Scope.Resource.GroupResource(), info.Verb)
	}
	return RoutingError(http.StatusMethodNotAllowed)
}

// refusesHead reports a HEAD request that has no route, though it counts as a get.
func (r *Resource) refusesHead(req *http.Request) bool {
	_, connects := r.Registry.(rest.Connecter)
	return req.Method == http.MethodHead && !r.Custom && !connects
}

// refuseMedia returns nil if the route takes and gives the request's media types.
func (r *Resource) refuseMedia(req *http.Request, info *request.RequestInfo) error {
	if _, connects := r.Registry.(rest.Connecter); r.Custom || connects {
		return nil
	}
	if info.Verb == "patch" && !offers(req.Header.Get("Content-Type"), r.PatchTypes) {
		return routingError(http.StatusUnsupportedMediaType, "415: Unsupported Media Type")
	}
	accept := req.Header.Get("Accept")
	if accept == "" {
		return nil
	}
	available, streams := negotiation.MediaTypesForSerializer(r.Scope.Serializer)
	if info.Verb == "list" || info.Verb == "watch" {
		available = append(available, streams...)
	}
	if !offers(accept, available) && !offers(accept, []string{"*/*"}) {
		return routingError(http.StatusNotAcceptable, "406: Not Acceptable\n\nAvailable representations: "+strings.Join(available, ", "))
	}
	return nil
}

// offers reports whether a header names one of the media types.
func offers(header string, mediaTypes []string) bool {
	for clause := range strings.SplitSeq(header, ",") {
		if mediaType, _, _ := strings.Cut(clause, ";"); slices.Contains(mediaTypes, strings.TrimSpace(mediaType)) {
			return true
		}
	}
	return false
}
