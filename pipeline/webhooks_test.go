package pipeline_test

import (
	"encoding/base64"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/pipeline"
)

var createWeb = pipeline.Create(app("{name: web}"))

func denying(message string) http.HandlerFunc {
	return answering(admissionv1.AdmissionResponse{Result: &metav1.Status{Message: message}})
}

func TestAWebhookThatNobodyServesIsAnError(t *testing.T) {
	for _, kind := range []string{"Mutating", "Validating"} {
		config := hook(kind, "absent", "failurePolicy: Ignore")
		for want, p := range map[string]*pipeline.Pipeline{
			"nobody serves it":               withApps(t, config),
			"the mux has nothing at /absent": withApps(t, config, pipeline.WithWebhookMux(http.NewServeMux())),
		} {
			_, err := p.Admit(t.Context(), createWeb)
			assert.ErrorIs(t, err, pipeline.ErrUnsupported)
			assert.ErrorContains(t, err, want)
		}
		skipped := admit(t, withApps(t, config, pipeline.SkipWebhooks("absent.example.com")), createWeb)
		assert.Equal(t, []string{"skipped: not run, because it is skipped by name"}, stepsOf(skipped, "absent.example.com"))
	}
	_, err := pipeline.New(hook("Mutating", "owner", ""), pipeline.WithWebhook("onwer.example.com", denying("")))
	assert.ErrorContains(t, err, "did you mean owner.example.com?")
}

func TestAWebhookThatPanicsIsAFailedCall(t *testing.T) {
	crash := pipeline.WithWebhook("crash.example.com", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("oops") }))
	closed := admit(t, withApps(t, hook("Mutating", "crash", ""), crash), createWeb)
	assert.ErrorContains(t, closed.Err(), `failed calling webhook "crash.example.com"`)

	open := admit(t, withApps(t, hook("Validating", "crash", "failurePolicy: Ignore"), crash), createWeb)
	require.NoError(t, open.Err())
	assert.Contains(t, stepsOf(open, "crash.example.com")[0], "forgiven: the call failed, and its failurePolicy is Ignore: the handler panicked: oops\ngoroutine")
}

func TestAWebhookThatHangsTimesOut(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	p := withApps(t, hook("Mutating", "hang", "timeoutSeconds: 1"),
		pipeline.WithWebhook("hang.example.com", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release })))
	assert.EqualError(t, admit(t, p, createWeb).Err(), `Internal error occurred: failed calling webhook "hang.example.com": `+
		`failed to call webhook: Post "https://hooks.system.svc:443/hang?timeout=1s": context deadline exceeded`)
}

func TestErrHasTheFirstDenialAndViolationsHaveAll(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/a", denying("first"))
	mux.Handle("/b", denying("second"))
	result := admit(t, withApps(t, hook("Validating", "b", ""), hook("Validating", "a", ""), pipeline.WithWebhookMux(mux)), createWeb)
	assert.EqualError(t, result.Err(), `admission webhook "a.example.com" denied the request: first`)
	require.Len(t, result.Violations(), 2)
	assert.Equal(t, "b.example.com", result.Violations()[1].Source)
	assert.Equal(t, "b.yaml:5:3", result.Violations()[1].Rule.String())
}

func TestTheTraceSaysWhatAWebhookChangedOrWhyItDidNotRun(t *testing.T) {
	for fields, want := range map[string]string{
		"": "changed:  spec.tier=gold",
		"namespaceSelector: {matchLabels: {team: a}}":         "skipped: not run, because its namespaceSelector (team=a) does not match the namespace default",
		"objectSelector: {matchLabels: {team: a}}":            "skipped: not run, because its objectSelector (team=a) does not match the object's labels",
		"matchConditions: [{name: never, expression: '1>2'}]": `skipped: not run, because its match condition "never" is false`,
	} {
		p := withApps(t, hook("Mutating", "gild", fields),
			pipeline.WithWebhook("gild.example.com", patching(`[{"op": "replace", "path": "/spec/tier", "value": "gold"}]`)))
		result := admit(t, p, createWeb)
		assert.Equal(t, []string{want}, stepsOf(result, "gild.example.com"))
		if fields == "" {
			assert.Equal(t, "gild.example.com", result.Violations()[0].SetBy)
			assert.Equal(t, []string{"skipped: not run, because its rules do not cover DELETE of apps.platform.example.com in v1"},
				stepsOf(admit(t, p, pipeline.Delete(app("{name: web}"))), "gild.example.com"))
		}
	}
}

func TestAFunctionsChangeReinvokesAWebhook(t *testing.T) {
	p := withApps(t, hook("Mutating", "again", "reinvocationPolicy: IfNeeded"), set("grow", 4, "spec", "replicas"),
		pipeline.WithWebhook("again.example.com", patching(`[{"op": "copy", "from": "/spec/replicas", "path": "/spec/counter"}]`)))
	assert.Equal(t, []string{"changed:  spec.counter=3", "changed: reinvoked spec.counter=4"}, stepsOf(admit(t, p, createWeb), "again.example.com"))
}

func TestNothingIsDialledUnlessAnOptionSaysSo(t *testing.T) {
	var calls atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		calls.Add(1)
		denying("reached at "+req.URL.Path)(w, req)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // one handshake is meant to fail
	server.StartTLS()
	defer server.Close()
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	config := func(client string) pipeline.Option {
		return load("hook.yaml", `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: c}, webhooks: [{
  name: tls.example.com, admissionReviewVersions: [v1], sideEffects: None,
  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"]}],
  clientConfig: {`+client+`, caBundle: `+base64.StdEncoding.EncodeToString(ca)+`}}]}`)
	}
	byURL, byService := config("url: '"+server.URL+"/own'"), config("service: {namespace: system, name: hooks, path: /own}")

	_, err := withApps(t, byURL).Admit(t.Context(), createWeb)
	assert.ErrorContains(t, err, "nobody serves it")
	_, err = withApps(t, config("url: 'https://hooks.invalid'"), pipeline.AllowLoopbackWebhooks()).Admit(t.Context(), createWeb)
	assert.ErrorContains(t, err, "its url is not on loopback")
	assert.Zero(t, calls.Load())

	for want, p := range map[string]*pipeline.Pipeline{
		"reached at /own":   withApps(t, byURL, pipeline.AllowLoopbackWebhooks()),
		"reached at /other": withApps(t, byService, pipeline.WithWebhookURL("tls.example.com", server.URL+"/other", nil)),
		// The test server's certificate is for example.com.
		"not hooks.system.svc": withApps(t, byService, pipeline.WithWebhookService("system", "hooks", strings.TrimPrefix(server.URL, "https://"))),
	} {
		assert.ErrorContains(t, admit(t, p, createWeb).Err(), want)
	}
}
