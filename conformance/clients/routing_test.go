package clients

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// assertAgree is agree for a request whose code is for the real server to say.
func assertAgree(t *testing.T, c call) (code int) {
	t.Helper()
	want := genuine.do(t, c)
	assertSame(t, want.compared(), subject.do(t, c).compared(), c)
	return want.Code
}

var methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}

func TestOddPathsAndMethods(t *testing.T) {
	eachKind(t, "odd", func(t *testing.T, c collection) {
		groupVersion, resource, _ := strings.Cut(c.path, "/namespaces/odd")
		seen := map[int]bool{}
		for _, path := range []string{
			c.path, c.path + "/", c.path + "/none", c.path + "/none/", c.path + "/none/status", c.path + "/none/nothing", c.path + "/none/status/more",
			c.path + "/a%25b", c.path + "z", groupVersion + resource + "/none", groupVersion + resource + "?labelSelector=none",
			groupVersion + "/namespaces/nowhere" + resource, groupVersion + "9/namespaces/odd" + resource,
			groupVersion, groupVersion + "/", groupVersion + "9",
		} {
			for _, method := range methods {
				seen[assertAgree(t, call{method: method, path: path})] = true
			}
		}
		for _, code := range []int{http.StatusOK, http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusUnsupportedMediaType} {
			assert.True(t, seen[code], "no request got %d", code)
		}
	})
}

func TestPathsBelowASubresource(t *testing.T) {
	const pods = "/api/v1/namespaces/default/pods"
	for _, path := range []string{
		pods + "/none/status/more", pods + "/none/binding/more", pods + "/none/exec/more",
		"/api/v1/watch/namespaces/default/pods/none/status", "/apis/apps/v1/namespaces/default/deployments/none/scale/more",
	} {
		for _, method := range methods {
			assertAgree(t, call{method: method, path: path})
		}
	}
}

func TestPathsOfNoResource(t *testing.T) {
	installWidgets(t, "example.com")
	for _, path := range []string{
		"/nothing", "/apis/nothing.example", "/apis/nothing.example/v1", "/apis/nothing.example/v1/things", "/apis/apps", "/apis/example.com",
		"/apis/apps/v1beta1", "/apis/extensions/v1beta1/deployments", "/api/v1/namespaces/default/nodes", "/api/v1/watch",
		"/openapi", "/openapi/v1", "/openapi/v3/apis/nothing.example/v1", "/version/more", "/healthz/nothing", "/readyz/ping/more",
	} {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			assertAgree(t, call{method: method, path: path})
		}
	}
	agree(t, http.StatusMethodNotAllowed, remove("/api/v1/namespaces"))
	for _, path := range []string{"/api", "/version"} {
		agree(t, http.StatusMethodNotAllowed, remove(path))
	}
}

func TestOddBodies(t *testing.T) {
	eachKind(t, "bodies", func(t *testing.T, c collection) {
		prepare(t, c.create("one", ""))
		create, change := c.create("two", ""), c.label("one", "team: a")
		create.path, change.path = create.path+"?dryRun=All", change.path+"?dryRun=All"
		for _, mediaType := range []string{"text/plain", "application/cbor", "application/x-www-form-urlencoded", "json", "application/json;;"} {
			agree(t, http.StatusUnsupportedMediaType, create.with("Content-Type", mediaType))
		}
		agree(t, http.StatusCreated, create.with("Content-Type"))
		agree(t, http.StatusCreated, create.with("Content-Type", "application/json; charset=utf-8"))
		for _, mediaType := range []string{
			"application/json", "text/plain", "application/merge-patch+json; charset=utf-8", "application/strategic-merge-patch+json",
			"application/json-patch+json", "application/apply-patch+yaml", "application/apply-patch+cbor",
		} {
			assertAgree(t, change.with("Content-Type", mediaType))
		}
		agree(t, http.StatusNotAcceptable, create.accepting("text/html"))
		agree(t, http.StatusNotAcceptable, get(c.path+"?watch=true").accepting("application/yaml"))
		for _, body := range []string{"{", "[]", "null", `{"kind": "Other", "apiVersion": "v1"}`} {
			create.body = body
			assertAgree(t, create)
		}
		agree(t, http.StatusBadRequest, put(c.path+"/one", c.object("another", "")))
		assertAgree(t, withBody(http.MethodDelete, c.path+"/none", "{}").with("Content-Type", "text/plain"))
		agree(t, http.StatusBadRequest, get(c.path+"?timeout=soon"))
	})
}

func TestVersionAndHealth(t *testing.T) {
	for _, path := range []string{"/version", "/version/"} {
		agreeBut(t, http.StatusOK, get(path), func(body any) {
			for _, ofTheBuild := range []string{"gitCommit", "gitTreeState", "buildDate", "goVersion"} {
				delete(field[map[string]any](body), ofTheBuild)
			}
		})
	}
	for _, path := range []string{"/healthz", "/livez", "/readyz", "/healthz/ping", "/livez/ping", "/readyz/ping", "/readyz/etcd", "/readyz?exclude=etcd"} {
		agree(t, http.StatusOK, get(path))
	}
	// The checks that are listed are each server's own.
	for _, path := range []string{"/healthz", "/livez", "/readyz"} {
		onBoth(t, func(s server) []string {
			lines := strings.Split(strings.TrimSpace(field[string](s.must(t, get(path+"?verbose")).Body)), "\n")
			return []string{lines[0], lines[len(lines)-1]}
		})
	}
}
