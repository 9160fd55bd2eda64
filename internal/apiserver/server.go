// Package apiserver is one cluster: a DB, and the http.Handler that every request
// goes through. All else that it uses is immutable and shared, so making one
// costs next to nothing, and Pipeline.Admit makes one for each verdict.
package apiserver

import (
	"context"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/audit"
	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/apiserver/admission/chain"
	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// Config is what the clusters of one pipeline have in common.
type Config struct {
	Catalog  *Catalog
	Plugins  *chain.Plugins
	Funcs    []chain.Func
	Routes   webhooks.Routes
	Remedies trace.Remedies
	// Authenticator finds the cluster in a request's context. It is nil if there are no ServiceAccounts.
	Authenticator authenticator.Request
	// RBAC is nil if everybody may do everything.
	RBAC RBAC
	// AuditPolicy is nil to record the metadata of every request.
	AuditPolicy audit.PolicyRuleEvaluator
	Services    ServiceRanges
	// Snapshot, if set, is what the cluster starts with. Start makes restored of it.
	Snapshot *Snapshot
	restored *restored
	// SkipUnread accepts that the snapshot lacks some things.
	SkipUnread bool
	// Defers, if set, picks the CRDs that Load leaves to be validated when a request first needs them.
	Defers func(*manifest.Document) bool
	// Objects and Roles are what the server creates for itself, beside its namespaces.
	Objects, Roles []Stored
	// AssumesNamespace says which missing namespaces a working cluster is taken to have. Nil means all.
	AssumesNamespace func(name string) bool
	// Assume fills in what controllers would have, before a write to a working cluster.
	Assume func(context.Context, *request.RequestInfo)
}

// ServiceRanges are where Services get their addresses and node ports. What is zero was not given.
type ServiceRanges struct {
	Addresses []netip.Prefix
	NodePorts utilnet.PortRange
}

// ServiceRanges returns the ranges that the cluster was given.
func (s *Server) ServiceRanges() ServiceRanges { return s.config.Services }

// RBAC authorizes the users who are not in system:masters.
type RBAC interface {
	authorizer.UnconditionalAuthorizer
	authorizer.RuleResolver
}

// The users that the server knows by itself.
var (
	Admin    user.Info = &user.DefaultInfo{Name: "admin", Groups: []string{user.SystemPrivilegedGroup, user.AllAuthenticated}}
	loopback user.Info = &user.DefaultInfo{Name: user.APIServerUser, Groups: []string{user.AllAuthenticated, user.SystemPrivilegedGroup}}
)

// Controller is a user that every cluster authorizes for its work.
type Controller struct{ user.Info }

// Server is one cluster. Set its exported fields before the first request.
type Server struct {
	// Working makes it stand for a cluster whose controllers have done their work.
	Working bool
	// SweepsNamespaces is set if the namespace controller runs.
	SweepsNamespaces bool
	// AuditLog, if set, is given each audit event.
	AuditLog func(runtime.Object)
	// Keys holds what signs and verifies the cluster's tokens. It is nil in a cluster that lasts for one verdict.
	Keys *memo.Slots

	config *Config
	db     *store.DB
	routes atomic.Pointer[webhooks.Routes]
	// configuring serializes changes to the routes, and reconciling the work on CRDs.
	configuring, reconciling sync.Mutex
}

// New returns a cluster that keeps its objects in db.
func New(config *Config, db *store.DB) *Server {
	s := &Server{config: config, db: db}
	s.routes.Store(&config.Routes)
	return s
}

// DB returns the cluster's objects.
func (s *Server) DB() *store.DB { return s.db }

// Reroute changes who serves the cluster's webhooks, from the next request on.
func (s *Server) Reroute(change func(webhooks.Routes) webhooks.Routes) {
	s.configuring.Lock()
	defer s.configuring.Unlock()
	s.routes.Store(new(change(*s.routes.Load())))
}

type serverKey struct{}

// Context returns a context for work on the cluster that j is to record.
func (s *Server) Context(ctx context.Context, as user.Info, j *trace.Journal) context.Context {
	if trace.In(ctx) {
		ctx = detached{ctx}
	}
	ctx = context.WithValue(ctx, serverKey{}, s)
	return request.WithUser(trace.With(store.WithDB(ctx, s.db), j), as)
}

// detached keeps a request that is made during another from inheriting its audit
// event, its namespace and the like.
type detached struct{ context.Context }

func (detached) Value(any) any { return nil }

// From returns the cluster of a context that Context made.
func From(ctx context.Context) *Server { return ctx.Value(serverKey{}).(*Server) }

// Loopback implements chain.Host.
func (s *Server) Loopback(ctx context.Context) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if record := s.Serve(w, req, loopback, &trace.Journal{}); record.Unjudged != nil {
			_ = trace.From(ctx).Abandon(record.Unjudged)
		}
	})
}

// Loopback serves the own requests of whichever cluster a request's context is of.
var Loopback = http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
	From(req.Context()).Loopback(req.Context()).ServeHTTP(w, req)
})
