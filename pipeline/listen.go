package pipeline

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/listener"
)

// Listen serves the cluster on a port of 127.0.0.1 until it is closed, for kubectl, Helm
// or any other process. With 0 it takes any port that is free.
//
// It returns a kubeconfig for the user admin, with a new certificate authority and a
// new token. A request needs that token, or one that the cluster issued to a
// ServiceAccount.
func (c *Cluster) Listen(port int) (kubeconfig []byte, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open.Err() != nil {
		return nil, errClosed
	}
	token, admin := rand.Text(), c.handler(apiserver.Admin)
	server, err := listener.Listen(c.open, port, http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if given, _ := bearerToken(req); subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			c.authenticate(w, req)
			return
		}
		req.Header.Del("Authorization")
		admin.ServeHTTP(w, req)
	}))
	if err != nil {
		return nil, err
	}
	c.listeners = append(c.listeners, server)
	return server.Kubeconfig(token)
}

// stopListening holds no lock while it waits, since the last requests need it.
func (c *Cluster) stopListening() {
	c.mu.Lock()
	listeners := c.listeners
	c.mu.Unlock()
	for _, server := range listeners {
		server.Close()
	}
}

// authenticate serves a request as the user that its credentials name.
func (c *Cluster) authenticate(w http.ResponseWriter, req *http.Request) {
	if as, ok := c.server.Authenticate(w, req); ok {
		c.handler(as).ServeHTTP(w, req)
	}
}

// unlessToken lets a token that a client adds to its configuration say who it is.
func (c *Cluster) unlessToken(next http.Handler) http.Handler {
	if c.server.Authenticator() == nil {
		return next // the cluster has no ServiceAccounts
	}
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if _, ok := bearerToken(req); ok {
			c.authenticate(w, req)
			return
		}
		next.ServeHTTP(w, req)
	})
}

func bearerToken(req *http.Request) (string, bool) {
	scheme, token, _ := strings.Cut(strings.TrimSpace(req.Header.Get("Authorization")), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", false
	}
	return token, true
}
