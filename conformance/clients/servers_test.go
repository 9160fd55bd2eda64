package clients

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/output/quiet"
	"github.com/admitsim/admitsim/pipeline"
)

// A server is one of the two that are compared.
type server struct {
	host string
	// client is admin's. mallory is a user with no rights of her own.
	client, mallory *http.Client
	auditLog        string
}

var (
	genuine, subject server
	hooks            *webhookServer
)

func TestMain(m *testing.M) {
	quiet.Silence()
	if err := withServers(func() { m.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withServers(run func()) (err error) {
	dir, err := os.MkdirTemp("", "clients")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if hooks, err = startWebhooks(); err != nil {
		return err
	}
	defer hooks.Close()
	policy, err := filepath.Abs("testdata/audit-policy.yaml")
	if err != nil {
		return err
	}
	genuine.auditLog, subject.auditLog = filepath.Join(dir, "real.log"), filepath.Join(dir, "subject.log")

	started, err := realserver.Start(context.Background(), "--audit-policy-file="+policy, "--audit-log-path="+genuine.auditLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, started.Stop()) }()

	p, err := pipeline.New(builtin.RBAC(), pipeline.WithAuditPolicy(pipeline.Files(policy)),
		pipeline.WithWebhookService("default", certifiedService, hooks.Listener.Addr().String()),
		pipeline.WithWebhookService("default", otherService, hooks.Listener.Addr().String()))
	if err != nil {
		return err
	}
	log, err := os.Create(subject.auditLog)
	if err != nil {
		return err
	}
	defer log.Close()
	cluster, err := p.NewCluster(pipeline.AuditLog(log))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()

	realMallory, err := started.ConfigFor("mallory")
	if err != nil {
		return err
	}
	subjectMallory, err := cluster.RESTConfigFor("mallory")
	if err != nil {
		return err
	}
	if err := errors.Join(genuine.connect(started.Config, realMallory), subject.connect(cluster.RESTConfig(), subjectMallory)); err != nil {
		return err
	}
	run()
	return nil
}

func (s *server) connect(admin, mallory *rest.Config) (err error) {
	s.host = admin.Host
	if s.client, err = newClient(admin); err == nil {
		s.mallory, err = newClient(mallory)
	}
	return err
}

func newClient(config *rest.Config) (*http.Client, error) {
	config.UserAgent = "clients"
	transport, err := rest.TransportFor(config)
	return &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, err
}

func (s server) asMallory() server {
	s.client = s.mallory
	return s
}
