package main

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// webhook serves on $WEBHOOK, with its certificate in ca.pem and in $CA_BUNDLE. /deny denies, /echo
// warns with the object, and /hang writes the file called and never answers.
func startWebhook(ts *testscript.TestScript, _ []string) {
	called := ts.MkAbs("called")
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var review admissionv1.AdmissionReview
		if body, err := io.ReadAll(req.Body); err != nil || json.Unmarshal(body, &review) != nil {
			http.Error(w, "no review", http.StatusBadRequest)
			return
		}
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
		switch req.URL.Path {
		case "/deny":
			review.Response.Allowed, review.Response.Result = false, &metav1.Status{Message: "the webhook says no"}
		case "/echo":
			review.Response.Warnings = []string{"saw " + strings.TrimSpace(string(review.Request.Object.Raw))}
		case "/hang":
			if os.WriteFile(called, []byte("yes"), 0o600) == nil {
				<-req.Context().Done()
			}
			panic(http.ErrAbortHandler) // a caller that is hanging up could still read an answer
		}
		_ = json.NewEncoder(w).Encode(review) // the caller reports a broken answer
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // a scenario fails the handshake on purpose
	server.StartTLS()
	ts.Defer(server.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	ts.Check(os.WriteFile(ts.MkAbs("ca.pem"), authority, 0o600))
	ts.Setenv("WEBHOOK", server.URL)
	ts.Setenv("CA_BUNDLE", base64.StdEncoding.EncodeToString(authority))
}

// send uses the kubeconfig called config. $TOKEN replaces its token, and is "none" for no token.
func send(ts *testscript.TestScript, method, path, body string) *http.Response {
	config, err := clientcmd.BuildConfigFromFlags("", ts.MkAbs("config"))
	ts.Check(err)
	if token := ts.Getenv("TOKEN"); token != "" {
		config.BearerToken = strings.TrimPrefix(token, "none")
	}
	client, err := rest.HTTPClientFor(config)
	ts.Check(err)
	req, err := http.NewRequest(method, config.Host+path, strings.NewReader(body))
	ts.Check(err)
	req.Header.Set("Content-Type", "application/yaml")
	response, err := client.Do(req)
	ts.Check(err)
	return response
}

// request METHOD PATH [FILE] prints the status code and the body. Variables in FILE are expanded.
func request(ts *testscript.TestScript, args []string) {
	body := ""
	if len(args) > 2 {
		body = os.Expand(ts.ReadFile(args[2]), ts.Getenv)
	}
	response := send(ts, args[0], args[1], body)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	ts.Check(err)
	fmt.Fprintf(ts.Stdout(), "%d\n%s", response.StatusCode, answer)
}

// watch PATH prints the first event of a watch, and leaves it open.
func watch(ts *testscript.TestScript, args []string) {
	response := send(ts, http.MethodGet, args[0]+"?watch=true", "")
	ts.Defer(func() { _ = response.Body.Close() })
	var event json.RawMessage
	ts.Check(json.NewDecoder(response.Body).Decode(&event))
	fmt.Fprintf(ts.Stdout(), "%s\n", event)
}

// reconfigure namespace|cluster NAME changes the kubeconfig with the code that kubectl config uses.
func editKubeconfig(ts *testscript.TestScript, args []string) {
	config, err := clientcmd.LoadFromFile(ts.MkAbs("config"))
	ts.Check(err)
	if args[0] == "cluster" {
		config.Clusters[args[1]] = &clientcmdapi.Cluster{Server: "https://cluster.invalid"}
	} else {
		config.Contexts[config.CurrentContext].Namespace = args[1]
	}
	ts.Check(clientcmd.WriteToFile(*config, ts.MkAbs("config")))
}
