package apiserver

import (
	"net/http"

	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/endpoints/filters"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/trace"
)

// Authenticator returns what knows the cluster's credentials, or nil.
func (s *Server) Authenticator() authenticator.Request { return s.config.Authenticator }

// Authenticate returns the user that a request's credentials name. If it returns
// false, it has refused the request.
func (s *Server) Authenticate(w http.ResponseWriter, req *http.Request) (user.Info, bool) {
	ctx := s.Context(req.Context(), nil, &trace.Journal{})
	if s.config.Authenticator != nil {
		if response, ok, err := s.config.Authenticator.AuthenticateRequest(req.WithContext(ctx)); ok && err == nil {
			return response.User, true
		}
	}
	info, _ := requestInfo.NewRequestInfo(req) // after an error it is partly filled in, which will do for the audit event
	ctx = request.WithRequestInfo(ctx, info)
	refusal := filters.WithFailedAuthenticationAudit(filters.Unauthorized(statusCodecs), auditor{ctx}, auditor{ctx})
	filters.WithAuditInit(filters.WithCacheControl(refusal)).ServeHTTP(w, req.WithContext(ctx))
	return nil, false
}
