package clients

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// auditEvents returns the events of the request that was sent with this Audit-ID.
func (s server) auditEvents(t require.TestingT, id string) []any {
	log, err := os.ReadFile(s.auditLog)
	require.NoError(t, err)
	var events []any
	for line := range bytes.Lines(log) {
		if !bytes.Contains(line, []byte(`"auditID":"`+id+`"`)) || !bytes.HasSuffix(line, []byte("\n")) {
			continue
		}
		event := field[map[string]any](normalise(t, line))
		for _, key := range []string{"requestReceivedTimestamp", "stageTimestamp"} {
			assert.NotEmpty(t, event[key], key)
			delete(event, key)
		}
		// A real server adds these to a request that was slow.
		maps.DeleteFunc(field[map[string]any](event, "annotations"), func(key string, _ any) bool { return strings.HasPrefix(key, "apiserver.latency.k8s.io/") })
		events = append(events, event)
	}
	return events
}

func TestAuditEvents(t *testing.T) {
	widgets, configMaps := newNamespace(t, "audited")
	addWebhook(t, "mutatingwebhookconfigurations", "audited", certifiedService, "mutate", hooks.caBundle)
	addWebhook(t, "validatingwebhookconfigurations", "audited", certifiedService, "validate", hooks.caBundle)
	prepare(t, post(admission+"/validatingadmissionpolicies", `
metadata: {name: audited}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: audited}}
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE]}]
  validations: [{expression: has(object.spec), message: has no spec}]
  auditAnnotations: [{key: name, valueExpression: "'is ' + string(object.metadata.name)"}]`),
		post(admission+"/validatingadmissionpolicybindings", "{metadata: {name: audited}, spec: {policyName: audited, validationActions: [Audit, Warn]}}"),
		patch("/api/v1/namespaces/audited", "metadata: {labels: {pod-security.kubernetes.io/audit: restricted}}"))
	grant(t, "reader", "get", "", "configmaps")
	eventually(t, func(t *assert.CollectT) {
		assert.Len(t, genuine.do(t, dryRun(widgets.create("probe", ""))).Warnings, 3)
	})

	const secrets = "/api/v1/namespaces/audited/secrets"
	for i, c := range []struct {
		call
		code, events int
	}{
		{widgets.create("one", ""), http.StatusCreated, 2},
		{widgets.create("denied", "", "spec: {}"), http.StatusBadRequest, 2},
		{widgets.create("invalid", "", "spec: {size: 100}"), http.StatusUnprocessableEntity, 2},
		{patch(widgets.path+"/one", "spec: {colour: red, unknown: 1}"), http.StatusOK, 2},
		{patch(widgets.path+"/one/status", "status: {size: 1}"), http.StatusOK, 2},
		{get(widgets.path + "/one/scale"), http.StatusOK, 2},
		{get(widgets.path), http.StatusOK, 0},
		{remove(widgets.path + "/one"), http.StatusOK, 2},
		{get(widgets.path + "?watch=true&timeoutSeconds=1"), http.StatusOK, 3},
		{configMaps.create("one", "", "data: {a: b}"), http.StatusCreated, 1},
		{get(configMaps.path + "/one").as("reader"), http.StatusOK, 1},
		{remove(configMaps.path + "/one").as("reader"), http.StatusForbidden, 1},
		{get(configMaps.path + "/none"), http.StatusNotFound, 1},
		{post("/api/v1/namespaces/audited/pods", "{metadata: {name: one}, spec: {containers: [{name: c, image: i}]}}"), http.StatusCreated, 1},
		{post(secrets, "{metadata: {name: one}, stringData: {a: b}}"), http.StatusCreated, 2},
		{remove(secrets), http.StatusOK, 2},
		{get("/api/v1/namespaces/audited/endpoints/none"), http.StatusNotFound, 2},
		{get("/version"), http.StatusOK, 2},
	} {
		id := fmt.Sprint("request-", i)
		for _, s := range []server{genuine, subject} {
			require.Equal(t, c.code, s.do(t, c.with("Audit-ID", id)).Code, c.call)
		}
		// A real server writes the last event after it has answered.
		var want []any
		eventually(t, func(t *assert.CollectT) {
			want = genuine.auditEvents(t, id)
			assert.Len(t, want, c.events, c.call)
		})
		assertSame(t, want, subject.auditEvents(t, id), c.call)
	}
}
