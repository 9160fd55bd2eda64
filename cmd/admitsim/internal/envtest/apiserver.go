package envtest

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"

	"k8s.io/client-go/util/cert"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/pipeline"
)

// APIServer is what kube-apiserver has around a cluster: its port, its certificate and its users.
type APIServer struct {
	host                       string
	port                       uint16
	certDir, certFile, keyFile string
	etcd                       []string
	privileged                 bool
	access                     builtin.Access
}

// Listen takes the port. envtest tries it ten times a second, so taking it before the
// cluster is made lets one of those attempts wait, where it would have failed.
func (s *APIServer) Listen() (net.Listener, error) {
	if s.port == 0 {
		return nil, errors.New("--secure-port must not be 0")
	}
	return listen("bind-address", s.host, strconv.Itoa(int(s.port)))
}

// Access makes a pipeline authenticate and authorize as the flags say.
func (s *APIServer) Access() pipeline.Option { return builtin.WithAccess(s.access) }

// Privileged allows or forbids privileged containers as the flags say.
func (s *APIServer) Privileged() builtin.Option { return builtin.AllowPrivileged(s.privileged) }

// Serve runs until ctx is done.
func (s *APIServer) Serve(ctx context.Context, socket net.Listener, api http.Handler) error {
	certificate, err := s.certificate()
	if err != nil {
		return err
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	if s.access.ClientCAFile != "" {
		// The handshake takes any certificate or none, and the authenticator judges it.
		config.ClientAuth = tls.RequestClientCert
		if config.ClientCAs, err = cert.NewPool(s.access.ClientCAFile); err != nil {
			return err
		}
	}
	if len(s.etcd) > 0 {
		if err := claim(ctx, s.etcd[0]); err != nil {
			return err
		}
	}
	server := &http.Server{Handler: api, TLSConfig: config, ErrorLog: log.New(io.Discard, "", 0)} // a failed handshake is the client's to report
	return serve(ctx, server, func() error { return server.ServeTLS(socket, "", "") })
}

func (s *APIServer) certificate() (tls.Certificate, error) {
	certFile, keyFile := s.certFile, s.keyFile
	switch {
	case (certFile == "") != (keyFile == ""):
		return tls.Certificate{}, errors.New("--tls-cert-file and --tls-private-key-file go together")
	case certFile == "" && s.certDir == "":
		return tls.Certificate{}, errors.New("--cert-dir or --tls-cert-file is needed")
	case certFile == "":
		certFile, keyFile = filepath.Join(s.certDir, "apiserver.crt"), filepath.Join(s.certDir, "apiserver.key")
		if isAbsent(certFile) && isAbsent(keyFile) {
			if err := s.selfSign(certFile, keyFile); err != nil {
				return tls.Certificate{}, fmt.Errorf("--cert-dir: %w", err)
			}
		}
	}
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return certificate, fmt.Errorf("reading %s and its key: %w", certFile, err)
	}
	return certificate, nil
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// selfSign leaves a certificate where a client can find it, as kube-apiserver does.
func (s *APIServer) selfSign(certFile, keyFile string) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey(s.host, []net.IP{net.IPv4(127, 0, 0, 1)}, []string{"localhost"})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.certDir, 0o755); err != nil {
		return err
	}
	exists := func([]byte) string { return "exists" }
	return errors.Join(
		safefile.File{Path: keyFile, Foreign: exists, Private: true}.Write(key),
		safefile.File{Path: certFile, Foreign: exists}.Write(certificate))
}
