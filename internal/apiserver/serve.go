package apiserver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/endpoints/filters"
	"k8s.io/apiserver/pkg/endpoints/filters/impersonation"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/feature"

	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream/maporder"
)

var (
	requestInfo = &request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}
	// statusCodecs can write a Status, and the documents of discovery.
	statusCodecs = crd.Definitions.Codecs

	// pipeline is upstream's filters in upstream's order, and then the router. They find
	// the cluster in the request's context.
	pipeline = sync.OnceValue(func() http.Handler {
		handler := filters.WithAuthorization(http.HandlerFunc(route), gate{}, statusCodecs)
		handler = withImpersonation(handler)
		handler = withTimeoutCheck(handler)
		handler = withAudit(handler)
		handler = filters.WithWarningRecorder(handler)
		handler = filters.WithCacheControl(handler)
		handler = filters.WithRequestReceivedTimestamp(handler)
		return filters.WithAuditInit(handler)
	})
)

// Serve answers a request that a user was authenticated for, and returns its record.
// w may be nil for a write.
func (s *Server) Serve(w http.ResponseWriter, req *http.Request, as user.Info, j *trace.Journal) *trace.Record {
	info, err := requestInfo.NewRequestInfo(req)
	if err != nil {
		responsewriters.InternalError(w, req, fmt.Errorf("failed to create RequestInfo: %w", err))
		return j.Record()
	}
	j.Remedies = s.config.Remedies
	j.Edit(func(r *trace.Record) { r.Info = info })
	j.Enter(trace.Authorize)
	ctx := request.WithRequestInfo(s.Context(req.Context(), as, j), info)
	req = req.WithContext(ctx)
	if !trace.IsWrite(info) {
		guard(&stream{ResponseWriter: w, req: req}, req)
		return j.Finish()
	}

	// The answer to a write is held back until the write is in force. The journal
	// keeps it, so it is not compressed.
	if req.Header.Get("Accept-Encoding") != "" {
		req.Header = req.Header.Clone()
		req.Header.Del("Accept-Encoding")
	}
	answer := httptest.NewRecorder()
	guard(answer, req)
	if err := cmp.Or(j.Err(), j.Decide(answer.Code < http.StatusMultipleChoices)); err != nil {
		answer = httptest.NewRecorder()
		refuse(answer, req, err)
	}
	maporder.Warnings(answer.Header()["Warning"])
	j.Edit(func(r *trace.Record) {
		r.Code, r.Header, r.Response = answer.Code, answer.Header(), answer.Body.Bytes()
	})
	record := j.Finish()
	if w != nil {
		maps.Copy(w.Header(), answer.Header().Clone())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Bytes()) // the client has gone
	}
	return record
}

// guard keeps a panic from passing as a denial, or from ending the user's program.
func guard(w http.ResponseWriter, req *http.Request) {
	defer func() {
		value := recover()
		if err := From(req.Context()).SnapshotErr(); err != nil { // it explains whatever else went wrong
			trace.From(req.Context()).Edit(func(r *trace.Record) { r.Unjudged = err })
		}
		if value != nil {
			refuse(w, req, fmt.Errorf("the handler panicked: %v\n%s", value, debug.Stack()))
		}
	}()
	pipeline().ServeHTTP(w, req)
}

// refuse answers a request that cannot be judged.
func refuse(w http.ResponseWriter, req *http.Request, err error) {
	_ = trace.From(req.Context()).Abandon(err)
	fail(w, req, &apierrors.StatusError{ErrStatus: metav1.Status{
		Status: metav1.StatusFailure, Code: http.StatusNotImplemented, Message: "admitsim: " + err.Error(),
	}})
}

func fail(w http.ResponseWriter, req *http.Request, err error) {
	responsewriters.ErrorNegotiated(err, statusCodecs, schema.GroupVersion{Version: "v1"}, w, req)
}

// withImpersonation makes upstream's filter anew each time, because it remembers
// decisions, and a role is to be in force for the very next request.
func withImpersonation(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		handler := next
		for name := range req.Header {
			if strings.HasPrefix(name, "Impersonate-") {
				filter := impersonation.WithImpersonation
				if feature.DefaultFeatureGate.Enabled(features.ConstrainedImpersonation) {
					filter = impersonation.WithConstrainedImpersonation
				}
				handler = filter(next, Authorizer, statusCodecs)
				break
			}
		}
		handler.ServeHTTP(w, req)
	})
}

// withTimeoutCheck refuses a timeout that is no duration. The client's own context is what enforces one.
func withTimeoutCheck(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if info, _ := request.RequestInfoFrom(req.Context()); strings.Contains(req.URL.RawQuery, "timeout=") && !isLongRunning(req, info) {
			if _, err := time.ParseDuration(cmp.Or(req.URL.Query().Get("timeout"), "0")); err != nil {
				fail(w, req, apierrors.NewBadRequest("invalid timeout specified in the request URL - "+err.Error()))
				return
			}
		}
		next.ServeHTTP(w, req)
	})
}

// stream writes the answer to a read. It has both of the methods without which
// upstream's filters hide Flush from a watch.
type stream struct {
	http.ResponseWriter
	req     *http.Request
	refused bool
}

// WriteHeader replaces upstream's error for a read that could not be judged.
func (w *stream) WriteHeader(code int) {
	if err := trace.From(w.req.Context()).Err(); err == nil {
		w.ResponseWriter.WriteHeader(code)
	} else if !w.refused {
		w.refused = true
		refuse(w.ResponseWriter, w.req, err)
	}
}

func (w *stream) Write(data []byte) (int, error) {
	if w.refused {
		return len(data), nil
	}
	return w.ResponseWriter.Write(data)
}

func (w *stream) Flush() {
	if flusher, ok := w.ResponseWriter.(http.Flusher); ok {
		flusher.Flush()
	}
}

// CloseNotify never fires; the request's context says when the client has gone.
func (*stream) CloseNotify() <-chan bool { return nil }

// Assuming reports whether the cluster of ctx stands for a working one.
func Assuming(ctx context.Context) bool { return From(ctx).Working }
