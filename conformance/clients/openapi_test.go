package clients

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// assertSameEntries compares two objects of decoded JSON by their keys, and then entry by entry.
func assertSameEntries(t *testing.T, want, got any, keep func(key string) bool, path ...string) {
	t.Helper()
	wanted, gotten := maps.Clone(field[map[string]any](want, path...)), maps.Clone(field[map[string]any](got, path...))
	for _, entries := range []map[string]any{wanted, gotten} {
		maps.DeleteFunc(entries, func(key string, _ any) bool { return !keep(key) })
	}
	require.NotEmpty(t, wanted, path)
	assertSame(t, slices.Sorted(maps.Keys(wanted)), slices.Sorted(maps.Keys(gotten)), path)
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if gotten[key] != nil && !t.Failed() {
			assertSame(t, wanted[key], gotten[key], key)
		}
	}
}

// forgetSharedKinds drops the groups of the two kinds that every group has. In v2, and in
// the v3 of a CRD, those are whichever groups the program has in its schemes.
func forgetSharedKinds(schemas ...any) {
	for _, byName := range schemas {
		for _, kind := range []string{"DeleteOptions", "WatchEvent"} {
			delete(field[map[string]any](byName, "io.k8s.apimachinery.pkg.apis.meta.v1."+kind), "x-kubernetes-group-version-kind")
		}
	}
}

func all(string) bool { return true }

// ofResources leaves out the paths that only say what is served, and those of other tests' CRDs.
func ofResources(key string) bool {
	return strings.HasPrefix(key, "api") && strings.Contains(key, "/v") && !strings.Contains(key, ".example.com")
}

func TestOpenAPIV3(t *testing.T) {
	installWidgets(t, "example.com")
	await(t, http.StatusOK, get("/openapi/v3/apis/example.com/v1"))
	index := onBoth(t, func(s server) []string {
		names := slices.Sorted(maps.Keys(field[map[string]any](s.must(t, get("/openapi/v3")).Body, "paths")))
		return slices.DeleteFunc(names, func(name string) bool { return !ofResources(name) })
	})
	assert.Subset(t, index, []string{"api/v1", "apis/apps/v1", "apis/example.com/v1"})
	for _, name := range index {
		t.Run(name, func(t *testing.T) {
			want, got := genuine.must(t, get("/openapi/v3/"+name)).Body, subject.must(t, get("/openapi/v3/"+name)).Body
			if name == "apis/example.com/v1" {
				forgetSharedKinds(field[any](want, "components", "schemas"), field[any](got, "components", "schemas"))
			}
			assertSameEntries(t, want, got, all, "components", "schemas")
			assertSameEntries(t, want, got, all, "paths")
		})
	}
}

func TestOpenAPIV2(t *testing.T) {
	installWidgets(t, "example.com")
	var want any
	eventually(t, func(t *assert.CollectT) {
		want = genuine.do(t, get("/openapi/v2")).Body
		assert.NotNil(t, field[any](want, "definitions", "com.example.v1.Widget"))
	})
	got := subject.must(t, get("/openapi/v2")).Body
	forgetSharedKinds(field[any](want, "definitions"), field[any](got, "definitions"))
	t.Run("definitions", func(t *testing.T) {
		ofDiscovery := regexp.MustCompile(`\.(version\.Info|APIGroup|APIGroupList|APIVersions|GroupVersionForDiscovery|ServerAddressByClientCIDR)$`)
		assertSameEntries(t, want, got, func(name string) bool {
			return strings.HasPrefix(name, "com.example.v1.") || strings.HasPrefix(name, "io.k8s.") && !ofDiscovery.MatchString(name)
		}, "definitions")
	})
	t.Run("paths", func(t *testing.T) {
		assertSameEntries(t, want, got, func(path string) bool { return ofResources(path[1:]) }, "paths")
	})
	onBoth(t, func(s server) string {
		return s.must(t, get("/openapi/v2").accepting("application/com.github.proto-openapi.spec.v2@v1.0+protobuf")).ContentType
	})
}
