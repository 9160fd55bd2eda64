// Package realserver builds kube-apiserver and etcd from their Go modules and
// starts them on loopback with envtest.
//
// RBAC is on, no controller runs unless a case names it, and the ServiceAccount plugin is off unless a
// flag enables it. The user is admin, in system:masters.
package realserver

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/internal/upstream"
)

// Settle is long enough for a real server to notice a new CRD, policy or role.
const Settle = 3 * time.Second

const timeout = 2 * time.Minute

// A Server is a running kube-apiserver with its own etcd.
type Server struct {
	// Config reaches the server as admin, with no rate limit.
	Config *rest.Config

	plane envtest.ControlPlane
	dir   string
}

// Start returns a server of the newest release once it is ready. Flags, of the form
// --name=value, are added to kube-apiserver's.
func Start(ctx context.Context, flags ...string) (*Server, error) {
	return StartRelease(ctx, upstream.Newest, flags...)
}

// StartRelease is Start for any release.
func StartRelease(ctx context.Context, release upstream.Release, flags ...string) (*Server, error) {
	binaries, err := BuildRelease(ctx, release)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "realserver")
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir}
	if err := s.start(ctx, binaries, flags); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the real server: %w", err), s.Stop())
	}
	return s, nil
}

func (s *Server) start(ctx context.Context, binaries string, flags []string) error {
	// envtest's client certificate would add an "extra" to the user in every AdmissionReview.
	token, tokenFile := rand.Text(), filepath.Join(s.dir, "tokens.csv")
	if err := os.WriteFile(tokenFile, []byte(token+",admin,,system:masters\n"), 0o600); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(s.dir, "kube-apiserver.log"))
	if err != nil {
		return err
	}
	defer log.Close()

	api := &envtest.APIServer{Path: filepath.Join(binaries, "kube-apiserver"), StartTimeout: timeout, StopTimeout: timeout, Err: log}
	args := api.Configure().
		Set("token-auth-file", tokenFile).
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none")
	// envtest disables ServiceAccount, and the server refuses a plugin that is both enabled and disabled.
	if slices.ContainsFunc(flags, enablesServiceAccount) {
		args.Set("disable-admission-plugins", "")
	}
	for _, flag := range flags {
		name, value, ok := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		if !ok {
			return fmt.Errorf("flag %q is not of the form --name=value", flag)
		}
		if name == "service-cluster-ip-range" {
			args.Set(name, value) // in place of envtest's
		} else {
			args.Append(name, value)
		}
	}
	s.plane = envtest.ControlPlane{
		APIServer: api,
		Etcd:      &envtest.Etcd{Path: filepath.Join(binaries, "etcd"), StartTimeout: timeout, StopTimeout: timeout},
	}
	if err := s.plane.Start(); err != nil {
		output, _ := os.ReadFile(log.Name()) // only to explain err
		return fmt.Errorf("%w\n%s", err, output[max(0, len(output)-2000):])
	}
	s.Config = &rest.Config{
		Host:            api.SecureServing.URL("https", "").String(),
		BearerToken:     token,
		TLSClientConfig: rest.TLSClientConfig{CAData: api.CA},
		QPS:             -1,
	}
	return s.awaitReady(ctx)
}

func enablesServiceAccount(flag string) bool {
	plugins, enables := strings.CutPrefix(flag, "--enable-admission-plugins=")
	return enables && slices.Contains(strings.Split(plugins, ","), "ServiceAccount")
}

func (s *Server) awaitReady(ctx context.Context) error {
	client, err := corev1.NewForConfig(s.Config)
	if err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, timeout, true, func(ctx context.Context) (bool, error) {
		_, err := client.Namespaces().Get(ctx, metav1.NamespaceDefault, metav1.GetOptions{})
		return err == nil && client.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() == nil, nil
	})
}

// ConfigFor reaches the server as a user who has a client certificate and is in no group.
func (s *Server) ConfigFor(name string) (*rest.Config, error) {
	user, err := s.plane.AddUser(envtest.User{Name: name}, &rest.Config{QPS: -1})
	if err != nil {
		return nil, err
	}
	return user.Config(), nil
}

func (s *Server) kubeconfigFor(name string) ([]byte, error) {
	user, err := s.plane.AddUser(envtest.User{Name: name}, nil)
	if err != nil {
		return nil, err
	}
	return user.KubeConfig()
}

// Stop ends both processes and removes their files.
func (s *Server) Stop() error {
	return errors.Join(s.plane.Stop(), os.RemoveAll(s.dir))
}

// Run replays a case against a server of its own.
func Run(ctx context.Context, c *replay.Case) ([]replay.Answer, error) {
	return RunRelease(ctx, upstream.Newest, c)
}

// RunRelease is Run for any release.
func RunRelease(ctx context.Context, release upstream.Release, c *replay.Case) ([]replay.Answer, error) {
	flags := strings.Fields(c.ServerFlags)
	if c.AdmissionConfiguration != nil {
		dir, err := os.MkdirTemp("", "admission")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		file := filepath.Join(dir, "admission.json")
		if err := os.WriteFile(file, c.AdmissionConfiguration, 0o600); err != nil {
			return nil, err
		}
		flags = append(flags, "--admission-control-config-file="+file)
	}
	server, err := StartRelease(ctx, release, flags...)
	if err != nil {
		return nil, err
	}
	opts, manager := replay.Options{Settle: Settle}, &controllerManager{server: server, controllers: c.Controllers}
	if len(c.Controllers) > 0 {
		opts.Intercept = func(step replay.Step, send func() (replay.Response, error)) (replay.Response, error) {
			return manager.intercept(ctx, step, send)
		}
	}
	answers, err := replay.Run(ctx, c, server.Config, opts)
	return answers, errors.Join(err, manager.stop(), server.Stop())
}
