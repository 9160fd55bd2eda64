package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/controllers"
	"github.com/admitsim/admitsim/internal/apiserver/listener"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// A Cluster is a pipeline that keeps what it admits, and that real clients can use.
// It starts with the pipeline's objects. Like envtest it runs no controllers, unless
// [CollectGarbage] or [DeleteNamespaces] asks for one. A CRD, webhook, policy, role or
// namespace is in force for the very next request. It is safe for concurrent use.
type Cluster struct {
	handle
	pipeline *Pipeline
	server   *apiserver.Server
	// open is cancelled by Close.
	open    context.Context
	close   context.CancelFunc
	latency time.Duration
	audit   auditLog
	// controllers and onUnjudged may be nil.
	controllers *controllers.Manager
	onUnjudged  func(error)

	mu        sync.Mutex
	history   history
	unjudged  []error
	listeners []*listener.Server
}

type handle = apiserver.Handle

// A ClusterOption configures a [Cluster].
type ClusterOption struct{ apply func(*clusterOptions) }

type clusterOptions struct {
	seeds      []Source
	auditLog   io.Writer
	latency    time.Duration
	onUnjudged func(error)

	collectGarbage, deleteNamespaces bool
}

// Seed stores objects as the old object of a [Request] is stored: pruned and
// defaulted, with their status and timestamps, but neither validated nor admitted.
func Seed(srcs ...Source) ClusterOption {
	srcs = slices.Clone(srcs)
	return ClusterOption{func(o *clusterOptions) { o.seeds = append(o.seeds, srcs...) }}
}

// Latency makes each request of a client wait for d before it is served. A cluster answers
// so soon that it can expose races in a suite which passes on envtest; a few milliseconds
// hide them again. [Cluster.Admit] and the events of a watch do not wait.
func Latency(d time.Duration) ClusterOption {
	return ClusterOption{func(o *clusterOptions) { o.latency = d }}
}

// OnUnjudged calls report for each request that could not be judged, as it happens.
// It is for a program that cannot wait for [Cluster.Close] to say so. Calls may be concurrent.
func OnUnjudged(report func(error)) ClusterOption {
	return ClusterOption{func(o *clusterOptions) { o.onUnjudged = report }}
}

// NewCluster returns a cluster of its own, in microseconds. Close it after use.
func (p *Pipeline) NewCluster(opts ...ClusterOption) (*Cluster, error) {
	var options clusterOptions
	for _, o := range opts {
		if o.apply != nil {
			o.apply(&options)
		}
	}
	if options.latency < 0 {
		return nil, fmt.Errorf("the latency is %v, and must not be negative", options.latency)
	}
	c := &Cluster{pipeline: p, server: p.fork(false), latency: options.latency, onUnjudged: options.onUnjudged}
	c.handle = apiserver.Hold(c.server)
	c.server.Keys = &memo.Slots{}
	docs, created, err := p.readStored(options.seeds)
	ctx := c.server.Context(context.Background(), apiserver.Admin, &trace.Journal{})
	if err := errors.Join(err, keep(ctx, c.server, docs, metav1.ManagedFieldsOperationUpdate, func(string) {})); err != nil {
		return nil, err
	}
	if err := p.create(context.Background(), c.server, verbCreate, created...); err != nil {
		return nil, err
	}
	if options.auditLog != nil {
		c.audit.to, c.server.AuditLog = options.auditLog, c.audit.add
	}
	c.open, c.close = context.WithCancel(context.Background())
	if err := c.startControllers(options); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

var errClosed = errors.New("the cluster is closed")

// Admit is [Pipeline.Admit], but what it stores stays.
func (c *Cluster) Admit(ctx context.Context, r Request) (*Result, error) {
	if c.open.Err() != nil {
		return nil, errClosed
	}
	defer c.settle(c.server.DB().Revision())
	return c.pipeline.admit(ctx, c.server, r)
}

// ServeWebhook is [WithWebhook] for this cluster, from the next request on. The
// webhook's configuration or CRD must be in the cluster by now.
func (c *Cluster) ServeWebhook(name string, h http.Handler) error {
	if h == nil {
		return fmt.Errorf("the handler of the webhook %s is nil", name)
	}
	route := webhooks.Route{Handler: h}
	if err := checkRoutes(c.server.DB(), c.pipeline.settings.Routes.Foreign, map[string]webhooks.Route{name: route}); err != nil {
		return err
	}
	c.server.Reroute(func(routes webhooks.Routes) webhooks.Routes { return routes.With(name, route) })
	return nil
}

// ServeWebhookMux is [WithWebhookMux] for this cluster, from the next request on.
// The mux is asked on each call, so a manager that was made from [Cluster.RESTConfig]
// can still register webhooks on it.
func (c *Cluster) ServeWebhookMux(mux http.Handler) {
	c.server.Reroute(func(routes webhooks.Routes) webhooks.Routes {
		routes.Mux = mux
		return routes
	})
}

// maxUnjudged bounds what a client that retries for ever can pile up.
const maxUnjudged = 100

func (c *Cluster) notJudged(err error) {
	if c.onUnjudged != nil {
		c.onUnjudged(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.unjudged) < maxUnjudged && !slices.ContainsFunc(c.unjudged, func(e error) bool { return e.Error() == err.Error() }) {
		c.unjudged = append(c.unjudged, err)
	}
}

// Close ends the watches, stops listening and refuses later requests. Its error reports the clients'
// requests that could not be judged, since a client may have taken the 501 that it
// got for a denial, and an [AuditLog] that lacks events. Close can be called more than once.
func (c *Cluster) Close() error {
	c.server.DB().Close()
	c.close()
	c.stopListening()
	unlogged := c.audit.close()
	c.mu.Lock()
	defer c.mu.Unlock()
	return errors.Join(append(slices.Clone(c.unjudged), unlogged)...)
}
