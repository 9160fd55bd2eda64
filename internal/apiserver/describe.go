package apiserver

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/apiserver/pkg/endpoints/discovery"
	"k8s.io/apiserver/pkg/endpoints/discovery/aggregated"
	"k8s.io/apiserver/pkg/endpoints/handlers/negotiation"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
	"k8s.io/apiserver/pkg/server/healthz"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/upstream"
)

// description is discovery and OpenAPI for a catalog and one set of CRDs. Each part
// is built when it is first asked for.
type description struct {
	catalog     *Catalog
	definitions *crd.Index
	custom      map[schema.GroupVersion][]*crd.Definition
	// groups are in the server's order, and start with the core group.
	groups []metav1.APIGroup

	core, named func() (http.Handler, error)
	openAPIV2   func() (http.Handler, error)
	openAPIV3   memo.Map[string, http.Handler]
}

// describe answers the requests that are for no resource.
func (s *Server) describe(w http.ResponseWriter, req *http.Request, definitions *crd.Index) error {
	slots := &definitions.Derived
	if len(definitions.All) == 0 {
		slots = &s.config.Catalog.withoutCRDs
	}
	d, _ := memo.Fill(slots, func() (*description, error) { return newDescription(s.config.Catalog, definitions), nil })

	path := segments(req)
	handler, err := d.handler(path)
	switch {
	case err != nil:
		return fmt.Errorf("describing the API: %w", err)
	case handler == nil:
		s.notFound(w, req)
	case req.Method != http.MethodGet && d.onlyGets(path):
		fail(w, req, api.RoutingError(http.StatusMethodNotAllowed))
	default:
		handler.ServeHTTP(w, req)
	}
	return nil
}

// onlyGets reports whether a path is go-restful's. The others answer any method alike.
func (d *description) onlyGets(path []string) bool {
	return path[0] == "api" || path[0] == "version" ||
		path[0] == "apis" && len(path) == 3 && d.catalog.byVersion[schema.GroupVersion{Group: path[1], Version: path[2]}] != nil
}

// health has the checks that scripts ask for by name. A store in memory is never down.
var health = sync.OnceValue(func() http.Handler {
	mux := http.NewServeMux()
	for _, path := range []string{"/healthz", "/livez", "/readyz"} {
		healthz.InstallPathHandler(mux, path, healthz.PingHealthz, healthz.NamedCheck("etcd", healthz.PingHealthz.Check))
	}
	return mux
})

// handler returns nil for a path that is not served.
func (d *description) handler(path []string) (http.Handler, error) {
	switch first, rest := path[0], path[1:]; {
	case first == "healthz" || first == "livez" || first == "readyz":
		return health(), nil
	case first == "version" && len(rest) == 0:
		return rawJSON(upstream.Info()), nil
	case first == "openapi" && len(rest) > 0:
		return d.openAPI(rest[0], strings.Join(rest[1:], "/"))
	case first == "api" && len(rest) == 0:
		return d.core()
	case first == "apis" && len(rest) == 0:
		return d.named()
	case first == "api" && len(rest) == 1:
		return d.resourceList(schema.GroupVersion{Version: rest[0]})
	case first == "apis" && len(rest) == 2:
		return d.resourceList(schema.GroupVersion{Group: rest[0], Version: rest[1]})
	case first == "apis" && len(rest) == 1:
		if i := slices.IndexFunc(d.groups, func(g metav1.APIGroup) bool { return g.Name == rest[0] }); i >= 0 {
			return negotiated(&d.groups[i]), nil
		}
	}
	return nil, nil
}

func newDescription(catalog *Catalog, definitions *crd.Index) *description {
	d := &description{catalog: catalog, definitions: definitions, custom: definitions.Published()}
	var all []schema.GroupVersion
	for _, v := range catalog.versions {
		all = append(all, v.GroupVersion)
	}
	all = append(all, slices.SortedFunc(maps.Keys(d.custom), func(a, b schema.GroupVersion) int {
		return cmp.Or(strings.Compare(a.Group, b.Group), version.CompareKubeAwareVersionStrings(b.Version, a.Version))
	})...)
	for n, gv := range all {
		listed := metav1.GroupVersionForDiscovery{GroupVersion: gv.String(), Version: gv.Version}
		switch i := slices.IndexFunc(d.groups, func(g metav1.APIGroup) bool { return g.Name == gv.Group }); {
		case i < 0:
			d.groups = append(d.groups, metav1.APIGroup{Name: gv.Group, PreferredVersion: listed, Versions: []metav1.GroupVersionForDiscovery{listed}})
		case slices.Index(all, gv) == n:
			d.groups[i].Versions = append(d.groups[i].Versions, listed)
		}
	}
	d.core = sync.OnceValues(func() (http.Handler, error) {
		return d.root("api", d.groups[:1], &metav1.APIVersions{Versions: []string{"v1"}, ServerAddressByClientCIDRs: []metav1.ServerAddressByClientCIDR{}})
	})
	d.named = sync.OnceValues(func() (http.Handler, error) {
		return d.root("apis", d.groups[1:], &metav1.APIGroupList{Groups: d.groups[1:]})
	})
	d.openAPIV2 = sync.OnceValues(d.buildOpenAPIV2)
	return d
}

// root serves /api or /apis, aggregated for the clients that ask for that.
func (d *description) root(path string, groups []metav1.APIGroup, plain runtime.Object) (http.Handler, error) {
	manager := aggregated.NewResourceManager(path)
	for n, group := range groups {
		for _, v := range group.Versions {
			gv := schema.GroupVersion{Group: group.Name, Version: v.Version}
			resources, err := d.resources(gv)
			if err != nil {
				return nil, err
			}
			for i := 0; i < len(resources) && d.catalog.byVersion[gv] == nil; i++ {
				if r := &resources[i]; r.Version == "" { // the server spells it out for CRDs alone
					r.Group, r.Version = group.Name, v.Version
				}
			}
			converted, err := endpoints.ConvertGroupVersionIntoToDiscovery(resources)
			if err != nil {
				return nil, err
			}
			manager.AddGroupVersion(group.Name, apidiscoveryv2.APIVersionDiscovery{
				Version: v.Version, Resources: converted, Freshness: apidiscoveryv2.DiscoveryFreshnessCurrent,
			})
			manager.SetGroupVersionPriority(metav1.GroupVersion{Group: group.Name, Version: v.Version}, len(groups)-n, 0)
		}
	}
	return aggregated.WrapAggregatedDiscoveryToHandler(negotiated(plain), manager, nil), nil
}

func (d *description) resources(gv schema.GroupVersion) ([]metav1.APIResource, error) {
	if v := d.catalog.byVersion[gv]; v != nil {
		return v.Discovery()
	}
	var resources []metav1.APIResource
	for _, definition := range d.custom[gv] {
		resources = append(resources, definition.Discovery(gv.Version)...)
	}
	return resources, nil
}

func (d *description) resourceList(gv schema.GroupVersion) (http.Handler, error) {
	resources, err := d.resources(gv)
	if len(resources) == 0 || d.catalog.byVersion[gv] == nil && upstream.IsBuiltIn(gv.Group) {
		return nil, err
	}
	return discovery.NewAPIVersionHandler(statusCodecs, gv, discovery.APIResourceListerFunc(func() []metav1.APIResource { return resources })), nil
}

func negotiated(obj runtime.Object) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		// The encoder writes the kind into the object.
		responsewriters.WriteObjectNegotiated(statusCodecs, negotiation.DefaultEndpointRestrictions, schema.GroupVersion{},
			w, req, http.StatusOK, obj.DeepCopyObject(), false)
	})
}

func rawJSON[T any](value T) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { responsewriters.WriteRawJSON(http.StatusOK, value, w) })
}
