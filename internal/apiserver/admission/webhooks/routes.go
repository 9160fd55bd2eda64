// Package webhooks runs upstream's webhook plugins, and decides where their calls go.
package webhooks

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/url"
	"path"

	v1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
)

// Routes says who serves the webhooks. A name is that of a webhook or, for
// conversion, of a CRD. With no route, nothing is ever dialled.
type Routes struct {
	ByName   map[string]Route
	Services map[types.NamespacedName]string // to host:port
	// Loopback allows a configuration's own url if it is on loopback.
	Loopback bool
	// Mux serves the rest, by path.
	Mux http.Handler
	// Unreachable, if set, returns why the call to a Service that has no route fails, or nil if it might not.
	Unreachable func(*store.DB, *v1.ServiceReference) error
	// Snapshot is the last revision that is a snapshot's, or 0.
	Snapshot int64
	// Foreign are the loaded policies of other engines, which are routed as webhooks are.
	Foreign []foreign.Policy
	// Remedies words the error for a webhook that has no route.
	Remedies trace.Remedies
}

// Route serves one webhook. It has a Handler, a URL or Skip.
type Route struct {
	Handler  http.Handler
	URL      *url.URL
	CABundle []byte // for URL; nil means the configuration's
	Skip     bool
}

// With returns a copy of r that has one more route.
func (r Routes) With(name string, route Route) Routes {
	routes := map[string]Route{}
	maps.Copy(routes, r.ByName)
	routes[name] = route
	r.ByName = routes
	return r
}

// Skips reports whether a webhook is passed over, by its name or else by a glob.
func (r *Routes) Skips(name string) bool {
	if route, named := r.ByName[name]; named {
		return route.Skip
	}
	for glob, route := range r.ByName {
		if route.Skip && Matches(glob, name) {
			return true
		}
	}
	return false
}

// Matches reports whether a name or a glob that skips webhooks covers a name.
func Matches(glob, name string) bool {
	matches, _ := path.Match(glob, name) // a broken glob matches nothing, which is reported
	return matches
}

// transport returns the way to a webhook. Its error is the server's, for a
// caBundle that cannot be read.
func (r *Routes) transport(db *store.DB, name string, config v1.WebhookClientConfig) (http.RoundTripper, error) {
	unserved := func(why string) error {
		return r.Remedies.Missing(trace.NeedWebhook, name, "the webhook "+name+" applies to the request, but "+why)
	}
	route := r.ByName[name]
	switch service := config.Service; {
	case route.Handler != nil:
		return handlerTransport{handler: route.Handler}, nil
	case route.URL != nil:
		if route.CABundle == nil {
			route.CABundle = config.CABundle
		}
		return toURL(route.URL, route.CABundle)
	case service != nil && r.Services[types.NamespacedName{Namespace: service.Namespace, Name: service.Name}] != "":
		return toAddress(r.Services[types.NamespacedName{Namespace: service.Namespace, Name: service.Name}], config.CABundle)
	case config.URL != nil && r.Loopback && onLoopback(*config.URL):
		return toLoopback(config.CABundle)
	case r.Mux != nil:
		return handlerTransport{handler: r.Mux, notFound: func(path string) error {
			return unserved("the mux has nothing at " + path)
		}}, nil
	case service != nil && r.Unreachable != nil:
		if err := r.Unreachable(db, service); err != nil {
			return overTLS(config.CABundle, func(context.Context, string, string) (net.Conn, error) { return nil, err })
		}
	case config.URL != nil && r.Loopback:
		return failure(func() error { return unserved("its url is not on loopback") }), nil
	}
	return failure(func() error { return unserved("nobody serves it") }), nil
}

// failure is a transport that always fails.
type failure func() error

func (f failure) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, f()
}

// PassesOver implements crd.Host. A snapshot's webhook is called only if a route names it or its Service.
func (r *Routes) PassesOver(name string, revision int64, service *v1.ServiceReference) bool {
	if revision > r.Snapshot || r.Serves(name) {
		return false
	}
	return service == nil || r.Services[types.NamespacedName{Namespace: service.Namespace, Name: service.Name}] == ""
}

// Serves implements crd.Host. It reports whether a handler or a URL is given for a name.
func (r *Routes) Serves(name string) bool {
	route := r.ByName[name]
	return route.Handler != nil || route.URL != nil
}

// Conversion implements crd.Host.
func (r *Routes) Conversion(ctx context.Context, crd string, config *apiextensionsv1.WebhookClientConfig) http.RoundTripper {
	return &conversion{ctx: ctx, routes: r, crd: crd, config: v1.WebhookClientConfig{
		URL: config.URL, Service: (*v1.ServiceReference)(config.Service), CABundle: config.CABundle,
	}}
}

// conversion binds the calls of a conversion webhook to one request.
type conversion struct {
	ctx    context.Context
	routes *Routes
	crd    string
	config v1.WebhookClientConfig
}

func (c *conversion) RoundTrip(req *http.Request) (*http.Response, error) {
	j := trace.From(c.ctx)
	transport, err := c.routes.transport(store.From(c.ctx), c.crd, c.config)
	if err != nil {
		transport = failure(func() error { return err })
	}
	ctx, cancel := context.WithCancel(req.Context())
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()

	var call exchange
	response, err := call.over(transport, req.WithContext(ctx))
	call.abandonIfUnserved(j)
	j.Converted(func() trace.Step {
		step := trace.Step{Source: c.crd, Outcome: trace.Passed, Detail: "conversion webhook, to " + call.desiredVersion()}
		if problem := call.problem(); problem != "" {
			step.Outcome, step.Detail = trace.Denied, fmt.Sprintf("%s: %s", step.Detail, problem)
		}
		return step
	})
	return response, err
}
