// Package inprocess carries HTTP between a client and a handler with no socket.
package inprocess

import (
	"net/http"
	"net/http/httptest"
)

// Response returns what a handler wrote, as the answer to req that net/http's server would give.
func Response(written *httptest.ResponseRecorder, req *http.Request) *http.Response {
	answer := written.Result()
	answer.Request, answer.ContentLength = req, int64(written.Body.Len())
	if _, set := answer.Header["Content-Type"]; !set && answer.ContentLength > 0 {
		answer.Header.Set("Content-Type", http.DetectContentType(written.Body.Bytes()))
	}
	if req.Method == http.MethodHead {
		answer.Body = http.NoBody
	}
	return answer
}
