package envtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"
)

// claimPath is where a kube-apiserver says that it has started.
const claimPath = "/admitsim/claim"

// Etcd holds nothing, since the objects are in kube-apiserver's memory. It says that it is healthy.
type Etcd struct{ address, dataDir string }

// AddFlags adds those that are honoured or make no difference.
func (e *Etcd) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&e.address, "listen-client-urls", "http://localhost:2379", "answer health checks at this `URL`")
	flags.StringVar(&e.dataDir, "data-dir", "", "a `folder` that holds no data")
	ignore(flags, "advertise-client-urls", "auto-compaction-mode", "auto-compaction-retention", "election-timeout", "heartbeat-interval",
		"initial-advertise-peer-urls", "initial-cluster", "initial-cluster-state", "initial-cluster-token", "listen-peer-urls",
		"log-format", "log-level", "log-outputs", "logger", "name", "quota-backend-bytes", "snapshot-count")
	ignoreSwitches(flags, "unsafe-no-fsync")
}

// Run serves until ctx is done.
func (e *Etcd) Run(ctx context.Context, problems *Problems) error {
	if _, err := os.Stat(filepath.Join(e.dataDir, "member")); err == nil && e.dataDir != "" {
		return fmt.Errorf("--data-dir: %s holds the data of a real etcd, which admitsim cannot read", e.dataDir)
	}
	address, err := url.Parse(e.address)
	if err != nil || address.Scheme != "http" || address.Port() == "" {
		return fmt.Errorf("--listen-client-urls must be one URL like http://127.0.0.1:2379, and is %q", e.address)
	}
	socket, err := listen("listen-client-urls", address.Hostname(), address.Port())
	if err != nil {
		return err
	}

	var claimed atomic.Bool
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch req.URL.Path {
		case "/health", "/livez", "/readyz":
			_, _ = io.WriteString(w, `{"health":"true","reason":""}`) // the client has gone
		case claimPath:
			if claimed.Swap(true) {
				w.WriteHeader(http.StatusConflict)
			}
		default:
			err := errors.New("a client called etcd itself, which is not simulated; run that suite on the real binaries")
			problems.Report(err)
			http.Error(w, "admitsim: "+err.Error(), http.StatusNotImplemented)
		}
	})}
	return serve(ctx, server, func() error { return server.Serve(socket) })
}

// claim fails if another kube-apiserver has used this etcd, since the suite then expects
// to find that one's objects. An etcd that is not ours, or not there, is no obstacle.
func claim(ctx context.Context, etcd string) error {
	address, err := url.Parse(etcd)
	if err != nil || address.Scheme != "http" || !IsLoopback(address.Hostname()) {
		return nil
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address.JoinPath(claimPath).String(), nil)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(req)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusConflict {
		return errors.New("another kube-apiserver has used this etcd, and its objects were in its own memory; restart etcd with it, or run that suite on the real binaries")
	}
	return nil
}
