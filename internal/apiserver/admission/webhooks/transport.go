package webhooks

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"syscall"

	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/internal/apiserver/inprocess"
)

// handlerTransport calls a webhook in this process.
type handlerTransport struct {
	handler http.Handler
	// notFound, if set, turns a 404 into an error.
	notFound func(path string) error
}

// RoundTrip gives up on a handler that hangs, as the server would.
func (t handlerTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	incoming := inprocess.Incoming(req.Context(), req)
	if incoming.URL.Path == "" {
		incoming.URL.Path = "/"
	}
	switch err := inprocess.Isolate(req.Context(), func() { t.handler.ServeHTTP(answer, incoming) }); {
	case err != nil:
		return nil, err
	case answer.Code == http.StatusNotFound && t.notFound != nil:
		return nil, t.notFound(incoming.URL.Path)
	}
	return inprocess.Response(answer, req), nil
}

// overTLS keeps no connection, so that nothing runs between requests, and uses no proxy.
func overTLS(caBundle []byte, dial func(ctx context.Context, network, address string) (net.Conn, error)) (http.RoundTripper, error) {
	tlsConfig, err := rest.TLSConfigFor(&rest.Config{TLSClientConfig: rest.TLSClientConfig{CAData: caBundle}})
	if err != nil {
		return nil, err
	}
	return &http.Transport{TLSClientConfig: tlsConfig, DialContext: dial, DisableKeepAlives: true}, nil
}

// toAddress dials one address, and verifies the certificate for the service's name.
func toAddress(address string, caBundle []byte) (http.RoundTripper, error) {
	return overTLS(caBundle, func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address)
	})
}

// toLoopback checks each address as it is dialled, so a redirect cannot lead away.
func toLoopback(caBundle []byte) (http.RoundTripper, error) {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		return requireLoopback(address)
	}}
	return overTLS(caBundle, func(ctx context.Context, network, address string) (net.Conn, error) {
		if err := requireLoopback(address); err != nil { // before a name is looked up
			return nil, err
		}
		return dialer.DialContext(ctx, network, address)
	})
}

func requireLoopback(address string) error {
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return fmt.Errorf("%s is not on loopback", address)
	}
	return nil
}

func onLoopback(rawURL string) bool {
	parsed, err := url.Parse(rawURL)
	return err == nil && isLoopback(parsed.Hostname())
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// urlTransport sends every call to one URL. One without a path keeps the configuration's.
type urlTransport struct {
	target *url.URL
	next   http.RoundTripper
}

func toURL(target *url.URL, caBundle []byte) (http.RoundTripper, error) {
	if target.Scheme == "http" {
		caBundle = nil
	}
	next, err := overTLS(caBundle, new(net.Dialer).DialContext)
	return urlTransport{target, next}, err
}

func (t urlTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = t.target.Scheme, t.target.Host, ""
	if t.target.Path != "" {
		req.URL.Path = t.target.Path
	}
	return t.next.RoundTrip(req)
}
