package controller

import (
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

const (
	crds     = "../examples/kubebuilder/config/crd/bases"
	webhooks = "../examples/kubebuilder/config/webhook"
	roles    = "config/rbac"
	account  = "system:serviceaccount:system:controller-manager"
)

// An environment is all that differs between the two runs of the suite.
type environment struct {
	// admin is for the test, and manager has only the generated role.
	admin, manager *rest.Config
	webhooks       webhook.Server
}

func TestCluster(t *testing.T) { runSuite(t, onCluster(t)) }

func onCluster(t *testing.T) environment {
	p := pipelinetest.New(t, builtin.RBAC(), pipeline.Load(pipeline.Files(crds, webhooks, roles)))
	cluster := pipelinetest.NewCluster(t, p)
	admin := cluster.RESTConfig()

	mux := http.NewServeMux()
	cluster.ServeWebhookMux(mux)
	// With a negative port the server neither listens nor reads certificates.
	server := webhook.NewServer(webhook.Options{Port: -1, WebhookMux: mux})

	require.NoError(t, cluster.ServeWebhook("caches.store.example.com", mux))

	manager, err := cluster.RESTConfigFor("system:serviceaccount:system:controller-manager")
	require.NoError(t, err)

	return environment{admin, manager, server}
}

func TestEnvtest(t *testing.T) {
	binaries, err := realserver.Build(t.Context())
	require.NoError(t, err)
	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		BinaryAssetsDirectory:    binaries,
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  2 * time.Minute,
		Scheme:                   newScheme(t),
		CRDDirectoryPaths:        []string{crds},
		WebhookInstallOptions:    envtest.WebhookInstallOptions{Paths: []string{webhooks}, LocalServingHost: "127.0.0.1"},
	}
	env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	admin, err := env.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, env.Stop()) })

	createFiles(t, admin, roles+"/role.yaml", roles+"/role_binding.yaml")
	manager, err := env.AddUser(envtest.User{Name: account}, admin)
	require.NoError(t, err)

	serving := env.WebhookInstallOptions
	runSuite(t, environment{admin, manager.Config(), webhook.NewServer(webhook.Options{
		Host: serving.LocalServingHost, Port: serving.LocalServingPort, CertDir: serving.LocalServingCertDir,
	})})
}

func createFiles(t *testing.T, config *rest.Config, files ...string) {
	t.Helper()
	c, err := client.New(config, client.Options{Scheme: runtime.NewScheme()})
	require.NoError(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal(data, object))
		require.NoError(t, c.Create(t.Context(), object))
	}
}
