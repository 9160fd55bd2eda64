package clients

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
)

// Both Services lead to the webhook server, whose certificate is for the first.
const certifiedService, otherService = "hooks", "other"

type webhookServer struct {
	*httptest.Server
	caBundle []byte
}

func startWebhooks() (*webhookServer, error) {
	chain, key, err := cert.GenerateSelfSignedCertKey(certifiedService+".default.svc", nil, nil)
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return nil, err
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(review))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // some handshakes are meant to fail
	server.StartTLS()
	return &webhookServer{server, chain}, nil
}

// review labels an object at /mutate, and elsewhere refuses one that is named denied. Its warning tells how it was called.
func review(w http.ResponseWriter, req *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(req.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	response := &admissionv1.AdmissionResponse{
		UID: review.Request.UID, Allowed: true, AuditAnnotations: map[string]string{"seen": review.Request.Name},
		Warnings: []string{fmt.Sprintf("%s %s at %s, for %s", req.Method, req.URL, req.Host, req.TLS.ServerName)},
	}
	if req.URL.Path == "/mutate" {
		response.PatchType, response.Patch = new(admissionv1.PatchTypeJSONPatch), []byte(`[{"op": "add", "path": "/metadata/labels", "value": {"mutated": "yes"}}]`)
	} else if review.Request.Name == "denied" {
		response.Allowed, response.Result = false, &metav1.Status{Message: "not that name"}
	}
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response}) // the server has gone
}

// addWebhook puts a webhook on the Widgets of a namespace. A real server with no cluster
// network reaches a Service only if that is of the type ExternalName.
func addWebhook(t *testing.T, resource, namespace, service, path string, caBundle []byte) {
	t.Helper()
	host, port, err := net.SplitHostPort(hooks.Listener.Addr().String())
	require.NoError(t, err)
	if genuine.do(t, get("/api/v1/namespaces/default/services/"+service)).Code == http.StatusNotFound {
		prepare(t, post("/api/v1/namespaces/default/services", fmt.Sprintf("{metadata: {name: %s}, spec: {type: ExternalName, externalName: %s}}", service, host)))
	}
	prepare(t, post(admission+"/"+resource, fmt.Sprintf(`
metadata: {name: %[1]s}
webhooks:
- name: %[2]s.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: default, name: %[3]s, port: %[4]s, path: /%[2]s}, caBundle: %[5]s}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
  rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE, UPDATE]}]`,
		namespace, path, service, port, base64.StdEncoding.EncodeToString(caBundle))))
}

func dryRun(c call) call {
	c.path += "?dryRun=All"
	return c
}

func TestWebhookBehindAService(t *testing.T) {
	stranger, _, err := cert.GenerateSelfSignedCertKey("stranger.example", nil, nil)
	require.NoError(t, err)
	for namespace, c := range map[string]struct {
		service  string
		caBundle []byte
		code     int
		message  string
	}{
		"trusted":    {certifiedService, hooks.caBundle, http.StatusBadRequest, "not that name"},
		"wrong-name": {otherService, hooks.caBundle, http.StatusInternalServerError, "not other.default.svc"},
		"wrong-ca":   {certifiedService, stranger, http.StatusInternalServerError, "unknown authority"},
	} {
		t.Run(namespace, func(t *testing.T) {
			widgets, _ := newNamespace(t, namespace)
			addWebhook(t, "validatingwebhookconfigurations", namespace, c.service, "validate", c.caBundle)
			eventually(t, func(t *assert.CollectT) {
				assert.Contains(t, field[string](genuine.do(t, dryRun(widgets.create("denied", ""))).Body, "message"), c.message)
			})
			agree(t, c.code, widgets.create("denied", ""))
			assertAgree(t, widgets.create("allowed", ""))
		})
	}
}
