package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
)

// A Client sends steps to one server, one at a time. Run uses it for a whole
// case; a comparison of two servers uses it directly.
type Client struct {
	http      *http.Client
	server    *url.URL
	opts      Options
	normalise normaliser
	resources map[[2]string]resource // by apiVersion and kind
	webhooks  *webhookServer         // nil outside Run
	lastRead  read
}

type resource struct {
	plural     string
	namespaced bool
}

type read struct {
	path   string
	object any
}

// A Response is what a server sent, before anything is masked.
type Response struct {
	Code int
	Body []byte
	// Warnings are the values of the Warning headers.
	Warnings []string
}

// decoded returns the body as decoded JSON, or else as text.
func (r Response) decoded() any {
	var value any
	if decodeJSON(r.Body, &value) != nil {
		return string(r.Body)
	}
	return value
}

// NewClient returns a client for the server that cfg reaches. Close it after use.
func NewClient(cfg *rest.Config, opts Options) (*Client, error) {
	shared, err := rest.HTTPClientFor(cfg)
	if err != nil {
		return nil, err
	}
	server, _, err := rest.DefaultServerUrlFor(cfg)
	if err != nil {
		return nil, err
	}
	client := *shared
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		http:      &client,
		server:    server,
		opts:      opts,
		normalise: newNormaliser(time.Now()),
		resources: map[[2]string]resource{},
	}, nil
}

// Close closes the client's connections.
func (c *Client) Close() { utilnet.CloseIdleConnectionsFor(c.http.Transport) }

// Do sends one step. Around a write it reads the object, to tell what was stored.
func (c *Client) Do(ctx context.Context, step Step) (Answer, error) {
	t, err := targetOf(step.Object)
	if err != nil {
		return Answer{}, err
	}
	collection, err := c.collectionPath(ctx, t)
	if err != nil {
		return Answer{}, err
	}
	objectPath := collection + "/" + t.name
	writes := methods[step.Verb] != http.MethodGet && t.name != ""

	before := c.lastRead
	c.lastRead = read{}
	if !writes {
		before = read{}
	} else if !c.opts.SoleWriter || before.path != objectPath {
		if before, err = c.read(ctx, objectPath); err != nil {
			return Answer{}, err
		}
	}

	c.webhooks.takeReviews()
	send := func() (Response, error) {
		return c.perform(ctx, step, collection, t.name, lookup[string](before.object, "metadata", "resourceVersion"))
	}
	var resp Response
	if c.opts.Intercept != nil {
		resp, err = c.opts.Intercept(step, send)
	} else {
		resp, err = send()
	}
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Code: resp.Code, Body: c.normalise.value(resp.decoded()), Warnings: c.normalise.warnings(resp.Warnings)}
	for _, review := range c.webhooks.takeReviews() {
		answer.Reviews = append(answer.Reviews, c.normalise.value(review))
	}
	if !writes {
		return answer, nil
	}

	if answer.Admitted() && t.reconfiguresServer() {
		if err := sleep(ctx, c.opts.Settle); err != nil {
			return Answer{}, err
		}
	}
	if c.lastRead, err = c.read(ctx, objectPath); err != nil {
		return Answer{}, err
	}
	answer.Written = new(!reflect.DeepEqual(before.object, c.lastRead.object))
	if answer.Stored = c.normalise.value(c.lastRead.object); reflect.DeepEqual(answer.Stored, answer.Body) {
		answer.Stored = storedAsBody
	}
	return answer, nil
}

// Get reads any path, such as that of a discovery document.
func (c *Client) Get(ctx context.Context, path, accept string) (Answer, error) {
	resp, err := c.send(ctx, Step{Verb: "get", Accept: accept}, path, nil)
	return Answer{Code: resp.Code, Body: c.normalise.value(resp.decoded()), Warnings: resp.Warnings}, err
}

// Create creates an object that later steps depend on, so a refusal is an error.
func (c *Client) Create(ctx context.Context, object json.RawMessage) error {
	t, err := targetOf(object)
	if err != nil {
		return err
	}
	collection, err := c.collectionPath(ctx, t)
	if err != nil {
		return err
	}
	c.lastRead = read{}
	resp, err := c.perform(ctx, Step{Verb: "create", Object: object}, collection, t.name, "")
	if err == nil && resp.Code != http.StatusCreated {
		err = &RefusedError{t.kind + " " + t.name, resp}
	}
	return err
}

func (c *Client) perform(ctx context.Context, step Step, path, name, storedVersion string) (Response, error) {
	if step.Verb != "create" && step.Verb != "list" {
		path += "/" + name
	}
	if step.Subresource != "" {
		path += "/" + step.Subresource
	}
	body, err := step.payload(storedVersion)
	if err != nil {
		return Response{}, err
	}
	if body, err = c.normalise.created.expand(body); err != nil {
		return Response{}, err
	}
	resp, err := c.send(ctx, step, path, body)
	c.normalise.created.note(resp)
	return resp, err
}

func (c *Client) read(ctx context.Context, path string) (read, error) {
	resp, err := c.send(ctx, Step{Verb: "get"}, path, nil)
	if resp.Code != http.StatusOK {
		return read{path: path}, err
	}
	return read{path, resp.decoded()}, nil
}

// collectionPath asks discovery where a kind lives. A kind that is not served
// gets a guessed path, so that a case can record the server's 404.
func (c *Client) collectionPath(ctx context.Context, t target) (string, error) {
	root := "/apis/" + t.apiVersion
	if t.apiVersion == "v1" {
		root = "/api/v1"
	}
	key := [2]string{t.apiVersion, t.kind}
	if _, known := c.resources[key]; !known {
		listing, err := c.read(ctx, root)
		if err != nil {
			return "", err
		}
		for _, entry := range lookup[[]any](listing.object, "resources") {
			if name := lookup[string](entry, "name"); !strings.Contains(name, "/") {
				c.resources[[2]string{t.apiVersion, lookup[string](entry, "kind")}] = resource{name, lookup[bool](entry, "namespaced")}
			}
		}
	}
	r, known := c.resources[key]
	if !known {
		r = resource{strings.ToLower(t.kind) + "s", true}
	}
	if r.namespaced {
		root += "/namespaces/" + t.namespace
	}
	return root + "/" + r.plural, nil
}

func (c *Client) send(ctx context.Context, step Step, path string, body []byte) (Response, error) {
	address := *c.server
	address.Path = strings.TrimSuffix(address.Path, "/") + path
	address.RawQuery = step.query().Encode()
	req, err := http.NewRequestWithContext(ctx, methods[step.Verb], address.String(), bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	req.Header = step.header()
	req.Header.Set("User-Agent", Manager)
	reply, err := c.http.Do(req)
	if err != nil {
		return Response{}, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if err != nil {
		return Response{}, err
	}
	return Response{reply.StatusCode, text, reply.Header.Values("Warning")}, nil
}
