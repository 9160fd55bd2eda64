package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/output/spelling"
)

// WithWebhook serves one webhook in this process, with real review bytes. name is
// that of a webhook in a loaded configuration, or of a loaded CRD. For a CRD, h
// serves its conversion, which is switched on if the CRD has no conversion stanza.
//
// A handler that panics or outlasts its timeoutSeconds is a failed call, under the
// webhook's failurePolicy. A webhook that applies to a request and that nobody
// serves is an error, whatever its failurePolicy. As on a server, the validating webhooks
// of a request are called at once.
//
// A loaded policy of Kyverno or Gatekeeper counts as a webhook with the name of that object.
func WithWebhook(name string, h http.Handler) Option {
	return option(func(s *settings.Settings) error {
		if h == nil {
			return fmt.Errorf("the handler of the webhook %s is nil", name)
		}
		s.Routes = s.Routes.With(name, webhooks.Route{Handler: h})
		return nil
	})
}

// WithWebhookMux serves, by the path in their clientConfig, all the webhooks that
// no other option serves. The mux of a controller-runtime webhook server fits. A
// 404 from it means that nobody serves the webhook.
func WithWebhookMux(mux http.Handler) Option {
	return option(func(s *settings.Settings) error {
		if mux == nil {
			return errors.New("the webhook mux is nil")
		}
		s.Routes.Mux = mux
		return nil
	})
}

// WithWebhookURL sends the calls of one webhook, named as for [WithWebhook], to an
// http or https URL. A URL with no path takes that of the clientConfig. The server's
// certificate is verified against caBundle, or if that is nil the clientConfig's.
func WithWebhookURL(name, rawURL string, caBundle []byte) Option {
	caBundle = bytes.Clone(caBundle)
	return option(func(s *settings.Settings) error {
		target, err := url.Parse(rawURL)
		if err != nil || target.Host == "" || target.Scheme != "https" && target.Scheme != "http" {
			return fmt.Errorf("the URL of the webhook %s must be like https://127.0.0.1:9443/path, and is %q", name, rawURL)
		}
		s.Routes = s.Routes.With(name, webhooks.Route{URL: target, CABundle: caBundle})
		return nil
	})
}

// WithWebhookService says at which host:port a Service that webhooks refer to is
// reached. As in a cluster, its certificate must be for NAME.NAMESPACE.svc, and is
// verified against the clientConfig's caBundle.
func WithWebhookService(namespace, name, address string) Option {
	return option(func(s *settings.Settings) error {
		if _, _, err := net.SplitHostPort(address); err != nil {
			return fmt.Errorf("the address of the service %s/%s: %w", namespace, name, err)
		}
		services := map[types.NamespacedName]string{}
		maps.Copy(services, s.Routes.Services)
		services[types.NamespacedName{Namespace: namespace, Name: name}] = address
		s.Routes.Services = services
		return nil
	})
}

// AllowLoopbackWebhooks lets a webhook be called at the url in its own clientConfig,
// over TLS, if that is on loopback.
func AllowLoopbackWebhooks() Option {
	return option(func(s *settings.Settings) error {
		s.Routes.Loopback = true
		return nil
	})
}

// SkipWebhooks passes over admission webhooks by name, or by a glob such as *.example.com. Each
// must match a loaded webhook, or a loaded policy of Kyverno or Gatekeeper. The trace says so.
func SkipWebhooks(names ...string) Option {
	names = slices.Clone(names)
	return option(func(s *settings.Settings) error {
		for _, name := range names {
			s.Routes = s.Routes.With(name, webhooks.Route{Skip: true})
		}
		return nil
	})
}

// checkRoutes refuses a route to a webhook that db does not configure, since that
// would let a test pass without ever calling it.
func checkRoutes(db *store.DB, policies []foreign.Policy, routes map[string]webhooks.Route) error {
	if len(routes) == 0 {
		return nil
	}
	admitting, err := webhooks.Names(db)
	if err != nil {
		return err
	}
	for _, p := range policies {
		admitting = append(admitting, p.Name)
	}
	definitions, err := crd.In(db)
	if err != nil {
		return err
	}
	all := slices.Clone(admitting)
	for _, d := range definitions.All {
		all = append(all, d.Name)
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(routes)) {
		known, what := all, "webhook configuration or CRD"
		if routes[name].Skip {
			known, what = admitting, "webhook configuration"
		}
		skipsAll := name == "*" && routes[name].Skip // which cannot be a misspelling
		if skipsAll || slices.ContainsFunc(known, func(other string) bool { return other == name || routes[name].Skip && webhooks.Matches(name, other) }) {
			continue
		}
		err := fmt.Errorf("the webhook %s is in no loaded %s", name, what)
		if closest, ok := spelling.Closest(name, known); ok {
			err = fmt.Errorf("%w; did you mean %s?", err, closest)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
