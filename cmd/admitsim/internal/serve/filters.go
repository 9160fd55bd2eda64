package serve

import (
	"crypto/subtle"
	"encoding/json"
	"log"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
)

// withToken answers as the API server does to a request that lacks the token.
func withToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		method, given, _ := strings.Cut(strings.TrimSpace(req.Header.Get("Authorization")), " ")
		if strings.EqualFold(method, "Bearer") && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 {
			req.Header.Del("Authorization")
			next.ServeHTTP(w, req)
			return
		}
		status := apierrors.NewUnauthorized("Unauthorized").Status()
		status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		w.WriteHeader(http.StatusUnauthorized)
		_ = json.NewEncoder(w).Encode(status) // it fails only if the client has gone
	})
}

// logUnjudged reports the cluster's 501s as they happen, since a client may take one for a denial.
func logUnjudged(logger *log.Logger, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		watched := &unjudgedWriter{ResponseWriter: w}
		next.ServeHTTP(watched, req)
		if !watched.unjudged {
			return
		}
		reason := string(watched.body)
		if decoded, _, err := scheme.Codecs.UniversalDeserializer().Decode(watched.body, nil, &metav1.Status{}); err == nil {
			if status, ok := decoded.(*metav1.Status); ok {
				reason = strings.TrimPrefix(status.Message, "admitsim: ")
			}
		}
		logger.Printf("could not judge %s %s: %s", req.Method, req.URL.Path, reason)
	})
}

// unjudgedWriter keeps the body of a 501.
type unjudgedWriter struct {
	http.ResponseWriter
	unjudged bool
	body     []byte
}

func (w *unjudgedWriter) WriteHeader(code int) {
	w.unjudged = code == http.StatusNotImplemented
	w.ResponseWriter.WriteHeader(code)
}

func (w *unjudgedWriter) Write(data []byte) (int, error) {
	if w.unjudged {
		w.body = append(w.body, data...)
	}
	return w.ResponseWriter.Write(data)
}

// Flush lets a watch stream.
func (w *unjudgedWriter) Flush() {
	_ = http.NewResponseController(w.ResponseWriter).Flush() // the next Write fails too
}

func (w *unjudgedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
