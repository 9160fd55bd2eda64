// Package serve puts a cluster on a loopback port, over TLS and behind a token.
package serve

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"
)

const (
	// grace is how long the connections get to finish. Their requests are cancelled at once.
	grace         = 250 * time.Millisecond
	headerTimeout = 30 * time.Second
)

// Options configure Run.
type Options struct {
	// Kubeconfig is written once the server is ready.
	Kubeconfig string
	// Port is 0 for any that is free.
	Port uint16
	// Log is told when the server is ready, and of the requests that could not be judged.
	Log *log.Logger
}

// Run serves api until ctx is done, which is no error.
func Run(ctx context.Context, api http.Handler, opts Options) error {
	certificate, authority, err := newCertificate()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(opts.Port))))
	if err != nil {
		return err
	}
	defer listener.Close()

	token := rand.Text()
	server := &http.Server{
		Handler:           withToken(token, logUnjudged(opts.Log, api)),
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
		BaseContext:       func(net.Listener) context.Context { return ctx }, // ends the watches
		ReadHeaderTimeout: headerTimeout,
		ErrorLog:          opts.Log,
	}
	defer server.Close()
	stopped := make(chan error, 1)
	go func() { stopped <- server.ServeTLS(listener, "", "") }()

	address := "https://" + listener.Addr().String()
	if err := writeKubeconfig(opts.Kubeconfig, newKubeconfig(address, authority, token)); err != nil {
		return err
	}
	opts.Log.Printf("serving %s; the kubeconfig is %s", address, opts.Kubeconfig)

	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = server.Shutdown(deadline) // Close cuts off the clients that outstay it
	return nil
}
