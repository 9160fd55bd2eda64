package replay

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"k8s.io/client-go/rest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRunSendsStepsAndCompareFindsTheOneThatDiffers(t *testing.T) {
	var writes []string
	stored := `{"metadata":{"resourceVersion":"7"}}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/api/v1":
			_, _ = io.WriteString(w, `{"resources":[{"name":"nodes","kind":"Node"},{"name":"nodes/status","kind":"Node"}]}`)
			return
		case r.Method != http.MethodGet:
			body, _ := io.ReadAll(r.Body)
			writes = append(writes, fmt.Sprintf("%s %s by %s: %s", r.Method, r.URL, r.Header.Get("Impersonate-User"), body))
			stored = `{"metadata":{"resourceVersion":"8"}}`
			w.Header()["Warning"] = []string{"b", "a"}
		}
		_, _ = io.WriteString(w, stored)
	}))
	defer server.Close()

	c, err := loadText(t, `
steps:
- {verb: update, subresource: status, as: {user: ann}, object: {kind: Node, metadata: {name: a}, apiVersion: v1}}
- {verb: apply, force: true, body: "raw: text", object: {apiVersion: v1, kind: Node, metadata: {name: a}}}
`)
	require.NoError(t, err)
	answers, err := Run(t.Context(), c, &rest.Config{Host: server.URL}, Options{})
	require.NoError(t, err)

	assert.Equal(t, []string{
		`PUT /api/v1/nodes/a/status by ann: {"apiVersion":"v1","kind":"Node","metadata":{"name":"a","resourceVersion":"7"}}`,
		`PATCH /api/v1/nodes/a?fieldManager=replay&force=true by : raw: text`,
	}, writes)
	body := map[string]any{"metadata": map[string]any{"resourceVersion": "*"}}
	assert.Equal(t, []Answer{
		{Code: 200, Body: body, Warnings: []string{"a", "b"}, Stored: storedAsBody, Written: new(true)},
		{Code: 200, Body: body, Warnings: []string{"a", "b"}, Stored: storedAsBody, Written: new(false)},
	}, answers)

	require.NoError(t, c.Record(answers))
	require.NoError(t, c.Compare(answers))
	assert.ErrorContains(t, c.Compare(answers[:1]), "2 steps, but 1 answers")
	answers[1].Code = 409
	err = c.Compare(answers)
	require.ErrorContains(t, err, "step 2, apply Node a")
	assert.NotContains(t, err.Error(), "step 1")
}

func TestWebhooksFollowTheirScripts(t *testing.T) {
	s, err := serveWebhooks(map[string]Webhook{
		"patch":   {Patch: json.RawMessage(`[]`), Response: map[string]json.RawMessage{"uid": json.RawMessage(`"other"`)}},
		"convert": {Rename: map[string]map[string]string{"v2": {"size": "replicas"}}},
	})
	require.NoError(t, err)
	defer s.close()
	post := func(name, review string) string {
		reply, err := s.server.Client().Post(s.server.URL+"/"+name, "application/json", strings.NewReader(review))
		require.NoError(t, err)
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		require.NoError(t, err)
		return string(body)
	}

	assert.JSONEq(t, `{"kind":"AdmissionReview","response":{"uid":"other","allowed":true,"patchType":"JSONPatch","patch":"W10="}}`,
		post("patch", `{"kind":"AdmissionReview","request":{"uid":"u"}}`))
	assert.JSONEq(t, `{"kind":"ConversionReview","response":{"uid":"u","result":{"status":"Success"},
		"convertedObjects":[{"apiVersion":"g/v2","spec":{"replicas":3}}]}}`,
		post("convert", `{"kind":"ConversionReview","request":{"uid":"u","desiredAPIVersion":"g/v2","objects":[{"spec":{"size":3}}]}}`))
	assert.Equal(t, []any{map[string]any{"webhook": "patch", "request": map[string]any{"uid": "u"}}}, s.takeReviews())
}
