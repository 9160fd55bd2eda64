// Package listener puts a handler on a port of 127.0.0.1, over TLS.
package listener

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	"sigs.k8s.io/yaml"
)

const (
	// grace is how long the connections get to finish.
	grace         = 250 * time.Millisecond
	headerTimeout = 30 * time.Second
)

// Server is listening until it is closed.
type Server struct {
	http      *http.Server
	address   string
	authority []byte
	stopped   chan struct{}
}

// Listen takes any free port for 0. Cancelling ctx cancels the requests.
func Listen(ctx context.Context, port int, handler http.Handler) (*Server, error) {
	certificate, authority, err := newCertificate()
	if err != nil {
		return nil, err
	}
	socket, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	s := &Server{address: "https://" + socket.Addr().String(), authority: authority, stopped: make(chan struct{})}
	s.http = &http.Server{
		Handler:           handler,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: headerTimeout,
		ErrorLog:          log.New(io.Discard, "", 0), // a failed handshake is the client's to report
	}
	go func() {
		defer close(s.stopped)
		defer socket.Close()
		_ = s.http.ServeTLS(socket, "", "") // it outlasts any error but that of being closed
	}()
	return s, nil
}

// Kubeconfig returns a file with which a client reaches the server and presents a token.
func (s *Server) Kubeconfig(token string) ([]byte, error) {
	const name = "admitsim"
	return yaml.Marshal(clientcmdv1.Config{
		APIVersion: "v1", Kind: "Config", CurrentContext: name,
		Clusters:  []clientcmdv1.NamedCluster{{Name: name, Cluster: clientcmdv1.Cluster{Server: s.address, CertificateAuthorityData: s.authority}}},
		AuthInfos: []clientcmdv1.NamedAuthInfo{{Name: name, AuthInfo: clientcmdv1.AuthInfo{Token: token}}},
		Contexts:  []clientcmdv1.NamedContext{{Name: name, Context: clientcmdv1.Context{Cluster: name, AuthInfo: name}}},
	})
}

// Close frees the port, and cuts off the clients that outstay the grace.
func (s *Server) Close() {
	deadline, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	if s.http.Shutdown(deadline) != nil {
		_ = s.http.Close() // its error is that of the listener, which is closed already
	}
	<-s.stopped
}
