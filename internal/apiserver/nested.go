package apiserver

import (
	"context"
	"net/http"
)

// This file is for the work that is done on behalf of a request, or about one.

// Fork returns a cluster that starts as s is now, and writes no audit log.
func (s *Server) Fork() *Server {
	fork := New(s.config, s.db.Fork())
	fork.Working = s.Working
	fork.routes.Store(s.routes.Load())
	return fork
}

// Serving returns the cluster whose request ctx belongs to, if it belongs to one.
func Serving(ctx context.Context) (*Server, bool) {
	s, ok := ctx.Value(serverKey{}).(*Server)
	return s, ok
}

// IsForResource reports whether a request is for objects, and not for discovery or the like.
func IsForResource(req *http.Request) bool {
	info, err := requestInfo.NewRequestInfo(req)
	return err != nil || info.IsResourceRequest
}
