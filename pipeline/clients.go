package pipeline

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/inprocess"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// RESTConfig returns a new configuration for the user admin. Its transport calls
// the cluster in this process, and it has no rate limit. With builtin.Kinds, a
// BearerToken that is added to it is authenticated, and takes the place of the user.
func (c *Cluster) RESTConfig() *rest.Config { return c.restConfig(apiserver.Admin) }

// RESTConfigFor is [Cluster.RESTConfig] for the user that [AsUser] describes, such
// as a controller's ServiceAccount. It needs builtin.RBAC.
func (c *Cluster) RESTConfigFor(name string, groups ...string) (*rest.Config, error) {
	switch {
	case name == "":
		return nil, errors.New("the user needs a name")
	case c.server.RBAC() == nil:
		return nil, c.server.NeedsRBAC(fmt.Sprintf("a configuration for %q is wanted", name))
	}
	return c.restConfig(newUser(name, groups)), nil
}

func (c *Cluster) restConfig(as user.Info) *rest.Config {
	// The transport is a pointer, so that a copy of the configuration is DeepEqual to it.
	return &rest.Config{Host: "https://admitsim.invalid", QPS: -1, Transport: &inprocess.Transport{Handler: c.unlessToken(c.handler(as)), Done: c.open}}
}

// Handler returns the cluster's API. Without builtin.WithAccess it authenticates nobody:
// every request is from admin, or from whoever its impersonation headers name.
func (c *Cluster) Handler() http.Handler {
	if c.pipeline.settings.DemandCredentials {
		return http.HandlerFunc(c.authenticate)
	}
	return c.handler(apiserver.Admin)
}

// handler serves a client, who gets the answer to a write once the controllers have dealt with it.
func (c *Cluster) handler(as user.Info) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		c.delay(req.Context())
		since := c.server.DB().Revision()
		serve := func() { c.serve(w, req, as, func() { c.settle(since) }) }
		if witness := c.pipeline.settings.Witness; witness != nil {
			witness.Around(req, serve)
		} else {
			serve()
		}
	})
}

func (c *Cluster) controllerHandler(as user.Info) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) { c.serve(w, req, as, func() {}) })
}

func (c *Cluster) serve(w http.ResponseWriter, req *http.Request, as user.Info, afterWrite func()) {
	if c.open.Err() != nil {
		http.Error(w, "admitsim: "+errClosed.Error(), http.StatusServiceUnavailable)
		return
	}
	c.server.Serve(w, req, as, &trace.Journal{Done: func(record *trace.Record) {
		if witness := c.pipeline.settings.Witness; witness != nil && record.Info != nil {
			witness.Saw(&Result{holder: explain.Hold(c.pipeline.report(record))}, as)
		}
		if c.served(req, record); record.Info != nil && trace.IsWrite(record.Info) {
			afterWrite()
		}
	}})
}

// delay waits for the latency, unless the client gives up or the cluster closes first.
func (c *Cluster) delay(ctx context.Context) {
	if c.latency == 0 {
		return
	}
	select {
	case <-time.After(c.latency):
	case <-ctx.Done():
	case <-c.open.Done():
	}
}

// served runs before the client has the answer to a write, so that the history has it by then.
func (c *Cluster) served(req *http.Request, record *trace.Record) {
	if record.Unjudged != nil {
		c.notJudged(fmt.Errorf("%s %s: %w", req.Method, req.URL.Path, c.pipeline.report(record).Secret().Error(record.Unjudged)))
		return
	}
	if record.Info == nil || !trace.IsWrite(record.Info) || req.Context().Err() != nil {
		return
	}
	report := c.pipeline.report(record)
	c.pipeline.observe(report)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.history.add(&Result{holder: explain.Hold(report)})
}

// History returns the results of the latest writes by clients and controllers, oldest first:
// up to 1,000, and fewer if their objects are large. The Object of each is the
// server's response.
func (c *Cluster) History() []*Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.history.results)
}

const (
	historyLength = 1000
	// historyBytes counts requests and responses. The snapshots take several times as much.
	historyBytes = 16 << 20
)

type history struct {
	results []*Result
	bytes   int
}

func (h *history) add(r *Result) {
	h.results, h.bytes = append(h.results, r), h.bytes+weight(r)
	for len(h.results) > historyLength || h.bytes > historyBytes {
		h.bytes -= weight(h.results[0])
		h.results[0], h.results = nil, h.results[1:]
	}
}

func weight(r *Result) int {
	record := explain.Of(r).Record
	return len(record.Body) + len(record.Response)
}
