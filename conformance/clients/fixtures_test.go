package clients

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	admission   = "/apis/admissionregistration.k8s.io/v1"
	rbac        = "/apis/rbac.authorization.k8s.io/v1"
)

// installWidgets serves the kind Widget in a group, if that has not been done.
func installWidgets(t *testing.T, group string) {
	t.Helper()
	if genuine.do(t, get(definitions+"/widgets."+group)).Code == http.StatusOK {
		return
	}
	manifest, err := os.ReadFile("testdata/widgets.yaml")
	require.NoError(t, err)
	prepare(t, post(definitions, strings.ReplaceAll(string(manifest), "example.com", group)))
	await(t, http.StatusOK, get("/apis/"+group+"/v1/widgets"))
	await(t, http.StatusOK, get("/apis/"+group+"/v1"))
}

// A collection is a resource in a namespace.
type collection struct{ path, apiVersion, kind string }

// newNamespace returns the Widgets and the ConfigMaps of a new namespace.
func newNamespace(t *testing.T, name string) (widgets, configMaps collection) {
	t.Helper()
	installWidgets(t, "example.com")
	prepare(t, post("/api/v1/namespaces", "metadata: {name: "+name+"}"))
	return collection{"/apis/example.com/v1/namespaces/" + name + "/widgets", "example.com/v1", "Widget"},
		collection{"/api/v1/namespaces/" + name + "/configmaps", "v1", "ConfigMap"}
}

// eachKind runs a test on a custom kind and on a built-in one, in a new namespace.
func eachKind(t *testing.T, namespace string, test func(*testing.T, collection)) {
	t.Helper()
	widgets, configMaps := newNamespace(t, namespace)
	for _, c := range []collection{widgets, configMaps} {
		t.Run(c.kind, func(t *testing.T) { test(t, c) })
	}
}

// object returns YAML. Each of more is a field at the top.
func (c collection) object(name, labels string, more ...string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s, labels: {%s}}\n%s", c.apiVersion, c.kind, name, labels, strings.Join(more, "\n"))
}

func (c collection) create(name, labels string, more ...string) call {
	return post(c.path, c.object(name, labels, more...))
}

func (c collection) label(name, labels string) call {
	return patch(c.path+"/"+name, "metadata: {labels: {"+labels+"}}")
}
