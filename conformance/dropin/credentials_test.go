package dropin

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/keyutil"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/serviceaccount"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
)

// TestCredentials has envtest start each server, and compares what they answer to good and bad credentials.
func TestCredentials(t *testing.T) {
	clients, master := newAuthority(t), envtest.User{Name: "root", Groups: []string{"system:masters"}}
	certificates := map[string]rest.TLSClientConfig{
		"no credentials":         {},
		"a master's certificate": clients.sign(master, time.Hour),
		"a user without a role":  clients.sign(envtest.User{Name: "bob", Groups: []string{"a", "b"}}, time.Hour),
		"an expired certificate": clients.sign(master, -time.Hour),
		"a foreign certificate":  newAuthority(t).sign(master, time.Hour),
	}
	answersOf := func(assets string) map[string]any {
		s := start(t, assets, clients)
		for name, certificate := range certificates {
			s.probe(name, &rest.Config{TLSClientConfig: certificate})
		}
		for name, token := range s.tokens() {
			s.probe(name, &rest.Config{BearerToken: token})
			s.probe(name+" beside a certificate", &rest.Config{BearerToken: token, TLSClientConfig: certificates["a user without a role"]})
			s.review(name, token)
			s.review(name+" for vault", token, "vault")
		}
		return s.answers
	}
	binaries, err := realserver.Build(t.Context())
	require.NoError(t, err)
	want, got := answersOf(binaries), answersOf(dropIn(t))
	for name := range want {
		assert.Equal(t, want[name], got[name], name)
	}
	for name, code := range map[string]int{
		"a master's certificate": 200, "no credentials": 403, "a user without a role": 403, "an issued token": 403,
		"an expired certificate": 401, "a foreign certificate": 401, "an expired token": 401, "a foreign token": 401,
	} {
		assert.Equal(t, code, want[name+": code of "+secrets], "the real server, to %s", name)
	}
}

const secrets = "/api/v1/namespaces/default/secrets"

// A server notes its answers by what was asked.
type server struct {
	t       *testing.T
	api     *envtest.APIServer
	config  *rest.Config
	admin   kubernetes.Interface
	answers map[string]any
}

func start(t *testing.T, assets string, clients authority) server {
	tokenFile := filepath.Join(t.TempDir(), "tokens.csv")
	require.NoError(t, os.WriteFile(tokenFile, []byte(`static,carol,7,"a,b"`+"\n"), 0o600))
	api := &envtest.APIServer{Path: filepath.Join(assets, "kube-apiserver")}
	api.Authn = clients
	api.Configure().Set("token-auth-file", tokenFile).Set("service-account-max-token-expiration", "2h").
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	env := &envtest.Environment{
		UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute, ControlPlaneStopTimeout: 2 * time.Minute,
		ControlPlane: envtest.ControlPlane{APIServer: api, Etcd: &envtest.Etcd{Path: filepath.Join(assets, "etcd")}},
	}
	config, err := env.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, env.Stop()) })
	return server{t, api, config, kubernetes.NewForConfigOrDie(config), map[string]any{}}
}

func (s server) tokens() map[string]string {
	ctx, accounts := s.t.Context(), s.admin.CoreV1().ServiceAccounts("default")
	create := func(name string) core.ServiceAccount {
		account, err := accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
		require.NoError(s.t, err)
		return core.ServiceAccount{ObjectMeta: account.ObjectMeta}
	}
	issue := func(name string, spec authenticationv1.TokenRequestSpec) string {
		issued, err := accounts.CreateToken(ctx, name, &authenticationv1.TokenRequest{Spec: spec}, metav1.CreateOptions{})
		require.NoError(s.t, err)
		s.note(fmt.Sprint("token request ", len(s.answers)), issued.Spec)
		return issued.Status.Token
	}
	robot := create("robot")
	sign := func(key any, seconds int64) string {
		issuer := s.api.SecureServing.URL("https", "/").String()
		signer, err := serviceaccount.JWTTokenGenerator(issuer, key)
		require.NoError(s.t, err)
		public, private, err := serviceaccount.Claims(robot, nil, nil, nil, nil, nil, seconds, 0, []string{issuer}, nil)
		require.NoError(s.t, err)
		token, err := signer.GenerateToken(ctx, public, private)
		require.NoError(s.t, err)
		return token
	}
	serversKey, err := keyutil.PrivateKeyFromFile(filepath.Join(s.api.CertDir, "sa-signer.key"))
	require.NoError(s.t, err)
	create("retired")
	tokens := map[string]string{
		"a static token":            "static",
		"a made-up token":           "made-up",
		"an issued token":           issue("robot", authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(86400))}),
		"another audience's token":  issue("robot", authenticationv1.TokenRequestSpec{Audiences: []string{"vault"}}),
		"a deleted account's token": issue("retired", authenticationv1.TokenRequestSpec{}),
		"an expired token":          sign(serversKey, -3600),
		"a foreign token":           sign(newKey(s.t), 3600),
	}
	require.NoError(s.t, accounts.Delete(ctx, "retired", metav1.DeleteOptions{}))
	time.Sleep(realserver.Settle)
	return tokens
}

func (s server) probe(name string, config *rest.Config) {
	config.Host, config.CAData = strings.TrimSuffix(s.config.Host, "/"), s.config.CAData
	client, err := rest.HTTPClientFor(config)
	require.NoError(s.t, err)
	const whoAmI = "/apis/authentication.k8s.io/v1/selfsubjectreviews"
	for _, path := range []string{"/healthz", "/version", "/api", "/openapi/v3", "/nowhere", secrets, whoAmI} {
		req, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, config.Host+path, nil)
		require.NoError(s.t, err)
		if path == whoAmI {
			req.Method, req.Body = http.MethodPost, io.NopCloser(strings.NewReader("{}"))
		}
		response, err := client.Do(req)
		require.NoError(s.t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(s.t, err)
		require.NoError(s.t, response.Body.Close())
		s.answers[name+": code of "+path] = response.StatusCode
		if code := response.StatusCode; code == http.StatusUnauthorized || code == http.StatusForbidden || path == whoAmI {
			s.note(name+": body of "+path, json.RawMessage(body))
		}
	}
}

func (s server) review(name, token string, audiences ...string) {
	asked := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: audiences}}
	answered, err := s.admin.AuthenticationV1().TokenReviews().Create(s.t.Context(), asked, metav1.CreateOptions{})
	require.NoError(s.t, err)
	s.note("review of "+name, answered.Status)
}

func (s server) note(name string, answer any) {
	encoded, err := json.Marshal(answer)
	require.NoError(s.t, err)
	s.answers[name], err = replay.Normalise(encoded)
	require.NoError(s.t, err)
}
