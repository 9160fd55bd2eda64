package builtin_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

// The words in this file are those that conformance/dropin compares with a real server's.

const (
	robot     = `{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}`
	robotUser = "system:serviceaccount:default:robot"
)

func issue(t *testing.T, client kubernetes.Interface, spec authenticationv1.TokenRequestSpec) string {
	t.Helper()
	issued, err := client.CoreV1().ServiceAccounts("default").CreateToken(t.Context(), "robot", &authenticationv1.TokenRequest{Spec: spec}, metav1.CreateOptions{})
	require.NoError(t, err)
	return issued.Status.Token
}

func reviewToken(t *testing.T, client kubernetes.Interface, token string, audiences ...string) authenticationv1.TokenReviewStatus {
	t.Helper()
	asked := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: audiences}}
	answered, err := client.AuthenticationV1().TokenReviews().Create(t.Context(), asked, metav1.CreateOptions{})
	require.NoError(t, err)
	return answered.Status
}

func whoHas(t *testing.T, config *rest.Config, token string) (string, error) {
	t.Helper()
	config = rest.CopyConfig(config)
	config.BearerToken = token
	review, err := kubernetes.NewForConfigOrDie(config).AuthenticationV1().SelfSubjectReviews().Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	return review.Status.UserInfo.Username, err
}

func TestTokens(t *testing.T) {
	p := newPipeline(t, builtin.RBAC(), load(robot), load(`{apiVersion: v1, kind: Secret, metadata: {name: anchor}}`))
	synctest.Test(t, func(t *testing.T) {
		cluster, client := newCluster(t, p)
		_, twin := newCluster(t, p)
		refused := func(token, why string) {
			t.Helper()
			assert.Contains(t, reviewToken(t, client, token).Error, why)
			_, err := whoHas(t, cluster.RESTConfig(), token)
			assert.True(t, apierrors.IsUnauthorized(err), "%s: %v", why, err)
		}

		token := issue(t, client, authenticationv1.TokenRequestSpec{})
		status := reviewToken(t, client, token)
		assert.True(t, status.Authenticated)
		assert.Equal(t, []string{"system:serviceaccounts", "system:serviceaccounts:default", "system:authenticated"}, status.User.Groups)
		name, err := whoHas(t, cluster.RESTConfig(), token)
		require.NoError(t, err)
		assert.Equal(t, robotUser, name)

		refused("made-up", "invalid bearer token")
		refused(issue(t, twin, authenticationv1.TokenRequestSpec{}), "invalid signature")

		forVault := issue(t, client, authenticationv1.TokenRequestSpec{Audiences: []string{"vault"}})
		assert.True(t, reviewToken(t, client, forVault, "vault").Authenticated)
		refused(forVault, "is invalid for the target audiences")

		anchored := issue(t, client, authenticationv1.TokenRequestSpec{BoundObjectRef: &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Secret", Name: "anchor"}})
		assert.True(t, reviewToken(t, client, anchored).Authenticated)
		require.NoError(t, client.CoreV1().Secrets("default").Delete(t.Context(), "anchor", metav1.DeleteOptions{}))
		refused(anchored, "service account token has been invalidated")

		time.Sleep(2 * time.Hour)
		refused(token, "[invalid bearer token, service account token has expired]")

		token = issue(t, client, authenticationv1.TokenRequestSpec{})
		require.NoError(t, client.CoreV1().ServiceAccounts("default").Delete(t.Context(), "robot", metav1.DeleteOptions{}))
		refused(token, `serviceaccounts "robot" not found`)
	})
}

func TestATokenFromOneVerdictIsReviewedInTheNext(t *testing.T) {
	p := newPipeline(t, builtin.Kinds(), load(robot))
	var issued authenticationv1.TokenRequest
	require.NoError(t, admit(t, p, pipeline.Create(pipeline.YAML(`{apiVersion: authentication.k8s.io/v1, kind: TokenRequest, metadata: {name: robot}, spec: {}}`),
		pipeline.Subresource("token"), pipeline.Given(pipeline.YAML(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, uid: a}}`)))).Into(&issued))
	var review authenticationv1.TokenReview
	require.NoError(t, admit(t, p, pipeline.Create(pipeline.YAML(`{apiVersion: authentication.k8s.io/v1, kind: TokenReview, spec: {token: `+issued.Status.Token+`}}`),
		pipeline.Given(pipeline.YAML(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, uid: a}}`)))).Into(&review))
	assert.Equal(t, robotUser, review.Status.User.Username)
}

func TestListen(t *testing.T) {
	cluster, _ := newCluster(t, newPipeline(t, builtin.RBAC(), load(robot)))
	kubeconfig, err := cluster.Listen(0)
	require.NoError(t, err)
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	require.NoError(t, err)
	assert.Regexp(t, `^https://127\.0\.0\.1:\d+$`, config.Host)

	client := kubernetes.NewForConfigOrDie(config)
	for token, want := range map[string]string{config.BearerToken: "admin", issue(t, client, authenticationv1.TokenRequestSpec{}): robotUser, "": "", "made-up": ""} {
		name, err := whoHas(t, config, token)
		assert.Equal(t, want, name)
		assert.Equal(t, want == "", apierrors.IsUnauthorized(err), "%v", err)
	}

	watch, err := client.CoreV1().ConfigMaps("default").Watch(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	require.NoError(t, cluster.Close())
	_, open := <-watch.ResultChan()
	assert.False(t, open)
	_, err = cluster.Listen(0)
	assert.ErrorContains(t, err, "closed")
}

func TestWithAccess(t *testing.T) {
	tokens := filepath.Join(t.TempDir(), "tokens.csv")
	require.NoError(t, os.WriteFile(tokens, []byte("root,alice,1,system:masters\nplain,bob,2\nkubelet,system:node:a,3,system:nodes\n"), 0o600))
	const pods = "/api/v1/pods"
	for _, c := range []struct {
		modes       []string
		anonymous   bool
		token, path string
		want        int
	}{
		{nil, true, "", "/healthz", http.StatusOK},
		{nil, true, "", pods, http.StatusForbidden},
		{nil, true, "made-up", "/healthz", http.StatusUnauthorized},
		{nil, false, "", "/healthz", http.StatusUnauthorized},
		{nil, false, "root", pods, http.StatusOK},
		{nil, false, "plain", pods, http.StatusForbidden},
		{[]string{"AlwaysAllow"}, true, "plain", pods, http.StatusOK},
		{[]string{"AlwaysAllow"}, true, "", "/healthz", http.StatusUnauthorized},
		{[]string{"Node", "RBAC"}, true, "plain", pods, http.StatusForbidden},
		{[]string{"Node", "RBAC"}, true, "kubelet", pods, http.StatusNotImplemented},
	} {
		cluster, err := newPipeline(t, builtin.WithAccess(builtin.Access{AuthorizationModes: c.modes, Anonymous: c.anonymous, TokenFile: tokens})).NewCluster()
		require.NoError(t, err)
		req, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.path, nil), httptest.NewRecorder()
		if c.token != "" {
			req.Header.Set("Authorization", "Bearer "+c.token)
		}
		cluster.Handler().ServeHTTP(answer, req)
		assert.Equal(t, c.want, answer.Code, "%+v: %s", c, answer.Body)
		assert.Equal(t, c.token == "kubelet", cluster.Close() != nil, "%+v", c)
	}

	_, err := pipeline.New(builtin.WithAccess(builtin.Access{AuthorizationModes: []string{"Webhook"}, ClientCAFile: tokens, SigningKeyFile: tokens}))
	assert.ErrorIs(t, err, pipeline.ErrUnsupported)
	assert.ErrorContains(t, err, "reading the client CA")
	assert.ErrorContains(t, err, "reading the key that signs tokens")
}
