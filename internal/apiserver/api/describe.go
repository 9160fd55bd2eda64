package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/emicklei/go-restful/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kube-openapi/pkg/builder"
	"k8s.io/kube-openapi/pkg/builder3"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/common/restfuladapter"
	"k8s.io/kube-openapi/pkg/handler"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// described is what upstream's installer says of a Version. Requests never take
// the installer's routes, which cost too much to set up for one verdict; they are
// installed when a client asks for discovery or OpenAPI.
type described struct {
	installOnce sync.Once
	routes      []*restful.WebService
	discovery   []metav1.APIResource
	installErr  error
}

// Path returns where the version is served, such as /apis/apps/v1.
func Path(gv schema.GroupVersion) string {
	if gv.Group == "" {
		return "/api/" + gv.Version
	}
	return "/apis/" + gv.String()
}

// Discovery returns the version's resources as the server lists them.
func (v *Version) Discovery() ([]metav1.APIResource, error) {
	v.installOnce.Do(func() { v.installErr = v.install() })
	return v.discovery, v.installErr
}

func (v *Version) install() error {
	resources, err := v.Resources()
	if err != nil {
		return err
	}
	group := endpoints.APIGroupVersion{
		Storage: map[string]rest.Storage{}, Root: "/apis", GroupVersion: v.GroupVersion,
		OptionsExternalVersion: &schema.GroupVersion{Version: "v1"},
		Serializer:             v.Codecs, Typer: v.Scheme, Creater: v.Scheme, Convertor: v.Scheme, Defaulter: v.Scheme,
		TypeConverter: NoTypes(), EquivalentResourceRegistry: runtime.NewEquivalentResourceRegistry(),
	}
	if v.Group == "" {
		group.Root = "/api"
	}
	for path, resource := range resources {
		group.Storage[path] = resource.Registry
	}
	container := restful.NewContainer()
	if _, _, err := group.InstallREST(container); err != nil {
		return fmt.Errorf("describing %s: %w", v.GroupVersion, err)
	}
	v.routes = container.RegisteredWebServices()

	var list metav1.APIResourceList
	response := httptest.NewRecorder()
	container.Dispatch(response, httptest.NewRequest(http.MethodGet, Path(v.GroupVersion), nil))
	if err := json.Unmarshal(response.Body.Bytes(), &list); err != nil {
		return fmt.Errorf("describing %s: %w", v.GroupVersion, err)
	}
	if v.discovery = list.APIResources; v.ReadOnly {
		for i := range v.discovery {
			v.discovery[i].Verbs = metav1.Verbs{"get", "list", "watch"}
		}
	}
	return nil
}

// OpenAPIV3 builds the document of a version that has Models.
func (v *Version) OpenAPIV3() (*spec3.OpenAPI, error) {
	if _, err := v.Discovery(); err != nil {
		return nil, err
	}
	document, err := builder3.BuildOpenAPISpecFromRoutes(restfuladapter.AdaptWebServices(v.routes), v.Models.config())
	if err != nil {
		return nil, err
	}
	v.claimSharedKinds(document)
	return document, nil
}

// claimSharedKinds names only this version and core v1 for the kinds that every group has.
func (v *Version) claimSharedKinds(document *spec3.OpenAPI) {
	for _, kind := range []string{"DeleteOptions", metav1.WatchEventKind} {
		model := document.Components.Schemas["io.k8s.apimachinery.pkg.apis.meta.v1."+kind]
		if model == nil {
			continue
		}
		var kinds []any
		for _, gv := range slices.Compact([]schema.GroupVersion{{Version: "v1"}, v.GroupVersion}) {
			kinds = append(kinds, map[string]any{"group": gv.Group, "version": gv.Version, "kind": kind})
		}
		model.Extensions = maps.Clone(model.Extensions) // other documents may share them
		model.AddExtension(endpoints.RouteMetaGVK, kinds)
	}
}

// OpenAPIV2 builds one document for each set of Models that the versions have.
func OpenAPIV2(versions []*Version) ([]*spec.Swagger, error) {
	var order []*Models
	routes := map[*Models][]*restful.WebService{}
	for _, v := range versions {
		if v.Models == nil {
			continue
		}
		if _, err := v.Discovery(); err != nil {
			return nil, err
		}
		if !slices.Contains(order, v.Models) {
			order = append(order, v.Models)
		}
		routes[v.Models] = append(routes[v.Models], v.routes...)
	}
	var documents []*spec.Swagger
	for _, models := range order {
		document, err := builder.BuildOpenAPISpecFromRoutes(restfuladapter.AdaptWebServices(routes[models]), &common.Config{
			ProtocolList:          []string{"https"},
			Info:                  Info(),
			CommonResponses:       map[int]spec.Response{401: {ResponseProps: spec.ResponseProps{Description: "Unauthorized"}}},
			GetOperationIDAndTags: openapi.GetOperationIDAndTags,
			GetDefinitionName:     models.shared().GetDefinitionName,
			GetDefinitions:        models.definitions,
		})
		if err != nil {
			return nil, err
		}
		document.Definitions = handler.PruneDefaults(document.Definitions)
		documents = append(documents, document)
	}
	return documents, nil
}
