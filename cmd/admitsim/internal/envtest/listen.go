package envtest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"
)

const headerTimeout = 30 * time.Second

// IsLoopback reports whether a host is this machine, without looking it up.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

func listen(flag, host, port string) (net.Listener, error) {
	if !IsLoopback(host) {
		return nil, fmt.Errorf("--%s: admitsim listens on loopback only, and not on %q", flag, host)
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

// serve runs until ctx is done, which is no error. It does not wait for clients: the suite is over.
func serve(ctx context.Context, server *http.Server, accept func() error) error {
	server.ReadHeaderTimeout = headerTimeout
	defer server.Close()
	stopped := make(chan error, 1)
	go func() { stopped <- accept() }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		return nil
	}
}
