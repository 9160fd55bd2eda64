package clients

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/replay"
)

// A call is one HTTP request.
type call struct {
	method, path, body string
	header             http.Header
}

func get(path string) call    { return call{method: http.MethodGet, path: path} }
func remove(path string) call { return call{method: http.MethodDelete, path: path} }

func post(path, object string) call { return withBody(http.MethodPost, path, object) }
func put(path, object string) call  { return withBody(http.MethodPut, path, object) }

func patch(path, merge string) call {
	return withBody(http.MethodPatch, path, merge).with("Content-Type", "application/merge-patch+json")
}

// withBody takes YAML and sends JSON.
func withBody(method, path, text string) call {
	body := []byte(text)
	if !json.Valid(body) {
		var err error
		if body, err = yaml.YAMLToJSON(body); err != nil {
			panic(err)
		}
	}
	return call{method: method, path: path, body: string(body)}.with("Content-Type", runtime.ContentTypeJSON)
}

func (c call) with(name string, values ...string) call {
	header := http.Header{}
	maps.Copy(header, c.header)
	header[http.CanonicalHeaderKey(name)] = values
	c.header = header
	return c
}

func (c call) accepting(mediaType string) call { return c.with("Accept", mediaType) }
func (c call) as(user string) call             { return c.with("Impersonate-User", user) }

func (c call) String() string {
	return fmt.Sprintf("%s %s %v %.80s", c.method, c.path, c.header, c.body)
}

// An answer is a response, with what a recorded case masks masked.
type answer struct {
	Code               int
	ContentType, Retry string
	Warnings           []string
	Body               any

	// document is the body as JSON, with nothing masked.
	document []byte
}

func (s server) open(t require.TestingT, c call) *http.Response {
	req, err := http.NewRequest(c.method, s.host+c.path, strings.NewReader(c.body))
	require.NoError(t, err)
	maps.Copy(req.Header, c.header)
	resp, err := s.client.Do(req)
	require.NoError(t, err, c)
	return resp
}

func (s server) do(t require.TestingT, c call) answer {
	resp := s.open(t, c)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	require.NoError(t, err, c)
	a := answer{
		Code: resp.StatusCode, ContentType: resp.Header.Get("Content-Type"), Retry: resp.Header.Get("Retry-After"),
		Warnings: resp.Header.Values("Warning"), Body: string(body),
	}
	if a.document = asJSON(t, a.ContentType, body); len(a.document) > 0 {
		a.Body = normalise(t, a.document)
	}
	return a
}

// asJSON returns nil for a body that is not a document.
func asJSON(t require.TestingT, contentType string, body []byte) []byte {
	var err error
	switch mediaType, _, _ := strings.Cut(contentType, ";"); {
	case len(body) == 0:
	case mediaType == runtime.ContentTypeJSON, mediaType == "text/plain" && json.Valid(body): // as the index of OpenAPI v3 is
	case mediaType == runtime.ContentTypeYAML:
		body, err = yaml.YAMLToJSON(body)
	case mediaType == runtime.ContentTypeProtobuf:
		require.True(t, bytes.HasPrefix(body, []byte("k8s\x00")), "not protobuf: %q", body)
		var object runtime.Object
		if object, err = runtime.Decode(codecs.UniversalDeserializer(), body); err == nil {
			body, err = json.Marshal(object)
		}
	default:
		return nil
	}
	require.NoError(t, err)
	return body
}

var codecs = func() serializer.CodecFactory {
	scheme, builder := runtime.NewScheme(), runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, metav1.AddMetaToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		panic(err)
	}
	return serializer.NewCodecFactory(scheme)
}()

func normalise(t require.TestingT, document []byte) any {
	value, err := replay.Normalise(document)
	require.NoError(t, err, "%.200s", document)
	// A token for the next page holds a resourceVersion.
	if metadata := field[map[string]any](value, "metadata"); metadata["continue"] != nil {
		metadata["continue"] = "*"
	}
	return value
}

// field returns the value under the given keys of decoded JSON, or T's zero.
func field[T any](value any, keys ...string) T {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	typed, _ := value.(T)
	return typed
}

// listMeta returns the answer's resourceVersion and continue token, unmasked.
func (a answer) listMeta(t *testing.T) metav1.ListMeta {
	t.Helper()
	var list struct{ Metadata metav1.ListMeta }
	require.NoError(t, json.Unmarshal(a.document, &list))
	return list.Metadata
}

// assertSame is assert.Equal with a diff that stays short for large values.
func assertSame[T any](t *testing.T, want, got T, about any) {
	t.Helper()
	if assert.ObjectsAreEqual(want, got) {
		return
	}
	t.Errorf("%v (-real +subject):\n%.6000s", about, gocmp.Diff(want, got))
}

// agree sends a call to both servers. Both must give the same answer, with this code.
func agree(t *testing.T, code int, c call) answer {
	t.Helper()
	return agreeBut(t, code, c, func(any) {})
}

// agreeBut is agree, after forget has removed from each body what is not compared.
func agreeBut(t *testing.T, code int, c call, forget func(body any)) answer {
	t.Helper()
	want, got := genuine.do(t, c), subject.do(t, c)
	assert.Equal(t, code, want.Code, "%s: the real server answered %.300s", c, cmp.Or(string(want.document), fmt.Sprint(want.Body)))
	forget(want.Body)
	forget(got.Body)
	assertSame(t, want.compared(), got.compared(), c)
	return want
}

func (a answer) compared() []any { return []any{a.Code, a.ContentType, a.Retry, a.Warnings, a.Body} }

// onBoth runs the same conversation with each server. What it returns must be the same.
func onBoth[T any](t *testing.T, converse func(server) T) T {
	t.Helper()
	want := converse(genuine)
	assertSame(t, want, converse(subject), t.Name())
	return want
}

// must sends a call that has to succeed.
func (s server) must(t *testing.T, c call) answer {
	t.Helper()
	a := s.do(t, c)
	require.Less(t, a.Code, http.StatusMultipleChoices, "%s on %s: %.300s", c, s.host, a.document)
	return a
}

// prepare sends both servers the calls that a test depends on.
func prepare(t *testing.T, calls ...call) {
	t.Helper()
	for _, c := range calls {
		genuine.must(t, c)
		subject.must(t, c)
	}
}

// await waits for the real server to notice a change. The subject is never waited for.
func await(t *testing.T, code int, c call) {
	t.Helper()
	eventually(t, func(t *assert.CollectT) { assert.Equal(t, code, genuine.do(t, c).Code, c) })
}

func eventually(t *testing.T, condition func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, condition, 30*time.Second, 50*time.Millisecond)
}
