package replay

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Webhook is the script of an endpoint at $WEBHOOKS/NAME. The zero value allows everything.
type Webhook struct {
	// Response is merged into the AdmissionResponse.
	Response map[string]json.RawMessage `json:"response,omitempty"`
	// Patch is a JSON patch to respond with.
	Patch json.RawMessage `json:"patch,omitempty"`
	// HTTPStatus, if set, is sent with a blank body.
	HTTPStatus int `json:"httpStatus,omitempty"`
	// Sleep delays the response by that many seconds.
	Sleep float64 `json:"sleep,omitempty"`
	// Rename converts objects: for each target version, the spec fields to rename.
	Rename map[string]map[string]string `json:"rename,omitempty"`
}

// A webhookServer serves the scripts of one case.
type webhookServer struct {
	scripts      map[string]Webhook
	server       *httptest.Server
	placeholders *strings.Replacer

	mu      sync.Mutex
	reviews []any
}

func serveWebhooks(scripts map[string]Webhook) (*webhookServer, error) {
	certificate, err := selfSigned()
	if err != nil {
		return nil, err
	}
	s := &webhookServer{scripts: scripts}
	s.server = httptest.NewUnstartedServer(s)
	s.server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	s.server.Config.ErrorLog = log.New(io.Discard, "", 0) // some cases fail the handshake on purpose
	s.server.StartTLS()
	bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]})
	s.placeholders = strings.NewReplacer("$WEBHOOKS", s.server.URL, "$CA_BUNDLE", base64.StdEncoding.EncodeToString(bundle))
	return s, nil
}

// ServeWebhooks serves scripts on loopback until stop is called. Until then, each answer
// holds the reviews that they received.
func (c *Client) ServeWebhooks(scripts map[string]Webhook) (stop func(), err error) {
	if c.webhooks, err = serveWebhooks(scripts); err != nil {
		return nil, err
	}
	return func() {
		c.webhooks.close()
		c.webhooks = nil
	}, nil
}

// Expand fills in $WEBHOOKS and $CA_BUNDLE, if the client serves webhooks.
func (c *Client) Expand(object json.RawMessage) json.RawMessage {
	if c.webhooks == nil {
		return object
	}
	return c.webhooks.expand(object)
}

func (s *webhookServer) close() {
	s.server.CloseClientConnections() // wakes the handlers that sleep
	s.server.Close()
}

// expand fills in $WEBHOOKS and $CA_BUNDLE.
func (s *webhookServer) expand(text json.RawMessage) json.RawMessage {
	if text == nil {
		return nil
	}
	return json.RawMessage(s.placeholders.Replace(string(text)))
}

// takeReviews returns the admission requests received since the last call.
func (s *webhookServer) takeReviews() []any {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	reviews := s.reviews
	s.reviews = nil
	return reviews
}

func (s *webhookServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.Trim(r.URL.Path, "/")
	script, scripted := s.scripts[name]
	var review map[string]any
	if body, err := io.ReadAll(r.Body); err != nil || !scripted || decodeJSON(body, &review) != nil {
		panic(http.ErrAbortHandler)
	}
	request := lookup[map[string]any](review, "request")
	delete(review, "request")
	if review["kind"] == "ConversionReview" {
		review["response"] = script.convert(request)
	} else {
		s.mu.Lock()
		s.reviews = append(s.reviews, map[string]any{"webhook": name, "request": request})
		s.mu.Unlock()
		review["response"] = script.admit(request)
	}
	if sleep(r.Context(), time.Duration(script.Sleep*float64(time.Second))) != nil {
		panic(http.ErrAbortHandler)
	}
	body := encodeJSON(review)
	if script.HTTPStatus != 0 {
		body = []byte(" ")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(script.HTTPStatus, http.StatusOK))
	_, _ = w.Write(body) // a server that timed out has hung up
}

func (script Webhook) admit(request map[string]any) map[string]any {
	response := map[string]any{"uid": request["uid"], "allowed": true}
	for key, value := range script.Response {
		response[key] = value
	}
	if script.Patch != nil {
		response["patchType"] = "JSONPatch"
		response["patch"] = base64.StdEncoding.EncodeToString(script.Patch)
	}
	return response
}

func (script Webhook) convert(request map[string]any) map[string]any {
	apiVersion := lookup[string](request, "desiredAPIVersion")
	renames, scripted := script.Rename[path.Base(apiVersion)]
	if !scripted {
		panic(http.ErrAbortHandler)
	}
	for _, item := range lookup[[]any](request, "objects") {
		object, ok := item.(map[string]any)
		if !ok {
			panic(http.ErrAbortHandler)
		}
		object["apiVersion"] = apiVersion
		spec := lookup[map[string]any](object, "spec")
		for _, from := range slices.Sorted(maps.Keys(renames)) {
			if value, present := spec[from]; present {
				delete(spec, from)
				spec[renames[from]] = value
			}
		}
	}
	return map[string]any{
		"uid":              request["uid"],
		"result":           map[string]any{"status": "Success"},
		"convertedObjects": request["objects"],
	}
}

// selfSigned returns a certificate for 127.0.0.1 that is its own authority.
func selfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "localhost"},
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:             time.Now().Add(-time.Hour),
		NotAfter:              time.Now().Add(24 * time.Hour),
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
