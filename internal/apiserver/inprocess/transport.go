package inprocess

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// Transport is a RoundTripper that calls a handler of the Kubernetes API.
type Transport struct {
	Handler http.Handler
	// Done, if not nil, ends the watches that are open when it is cancelled, even
	// those whose clients have stopped reading.
	Done context.Context
}

// RoundTrip implements http.RoundTripper. Only a watch takes a goroutine.
func (t Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Body != nil {
		defer req.Body.Close()
	}
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	if req.Method == http.MethodGet && (req.URL.Query().Has("watch") || strings.Contains(req.URL.Path, "/watch/")) {
		return t.stream(req), nil
	}
	answer := httptest.NewRecorder()
	t.Handler.ServeHTTP(answer, Incoming(req.Context(), req))
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	return Response(answer, req), nil
}

// CloseIdleConnections has none to close. Without it, client-go logs a warning.
func (Transport) CloseIdleConnections() {}

// Incoming returns a client's request as a server on loopback would receive it.
func Incoming(ctx context.Context, req *http.Request) *http.Request {
	incoming := req.Clone(ctx)
	incoming.URL.Scheme, incoming.URL.Host = "", ""
	incoming.RequestURI, incoming.RemoteAddr = req.URL.RequestURI(), "127.0.0.1:0"
	if incoming.Body == nil {
		incoming.Body = http.NoBody
	}
	return incoming
}

func (t Transport) stream(req *http.Request) *http.Response {
	ctx, cancel := context.WithCancel(req.Context())
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(hungUp(req.Context())) })
	unlink := func() bool { return false }
	if t.Done != nil {
		unlink = context.AfterFunc(t.Done, cancel)
	}
	w := &pipeWriter{head: httptest.NewRecorder(), body: writer, started: make(chan struct{})}
	go func() {
		defer cancel()
		defer unlink()
		defer w.WriteHeader(http.StatusOK)
		t.Handler.ServeHTTP(w, Incoming(ctx, req))
	}()
	<-w.started
	answer := w.head.Result()
	answer.Request, answer.Body = req, streamBody{reader, writer, cancel}
	return answer
}

// hungUp is what a client reads once it has given up its request, or else nil. client-go ends
// a watch quietly for a closed connection. For any other error it sends one more event,
// which can leave a goroutine behind, and under testing/synctest that fails the test.
func hungUp(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ctx.Err(), net.ErrClosed)
}

// pipeWriter records the header, and passes the body on.
type pipeWriter struct {
	head    *httptest.ResponseRecorder
	body    io.Writer
	once    sync.Once
	started chan struct{}
}

func (w *pipeWriter) Header() http.Header { return w.head.Header() }
func (w *pipeWriter) Flush()              { w.WriteHeader(http.StatusOK) }

func (w *pipeWriter) WriteHeader(code int) {
	w.once.Do(func() {
		w.head.WriteHeader(code)
		close(w.started)
	})
}

// Write never fails. The pipe is closed only with the request's context, which ends the
// watch, and upstream would report a failure through the process-wide HandleError.
func (w *pipeWriter) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	_, _ = w.body.Write(data)
	return len(data), nil
}

// streamBody ends the request when the client closes the response.
type streamBody struct {
	io.Reader
	writer *io.PipeWriter
	cancel context.CancelFunc
}

func (b streamBody) Close() error {
	defer b.cancel()
	return b.writer.CloseWithError(net.ErrClosed) // as in hungUp; closing the reader would give another error
}
