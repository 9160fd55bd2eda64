package apiserver

import (
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/handler"
	"k8s.io/kube-openapi/pkg/handler3"
	"k8s.io/kube-openapi/pkg/spec3"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/memo"
)

// openAPI returns nil for a version of OpenAPI that is not served.
func (d *description) openAPI(version, path string) (http.Handler, error) {
	switch {
	case version == "v2" && path == "":
		return d.openAPIV2()
	case version != "v3":
		return nil, nil
	}
	// The server's index holds a hash of each document. This one does without, since
	// that would mean building them all.
	index := handler3.OpenAPIV3Discovery{Paths: map[string]handler3.OpenAPIV3DiscoveryGroupVersion{}}
	for _, group := range d.groups {
		for _, v := range group.Versions {
			gv := schema.GroupVersion{Group: group.Name, Version: v.Version}
			name, builtIn := strings.TrimPrefix(api.Path(gv), "/"), d.catalog.byVersion[gv]
			switch {
			case builtIn != nil && builtIn.Models == nil:
			case name != path:
				index.Paths[name] = handler3.OpenAPIV3DiscoveryGroupVersion{ServerRelativeURL: "/openapi/v3/" + name}
			case builtIn != nil:
				return documentV3(&d.catalog.openAPIV3, name, builtIn.OpenAPIV3)
			default:
				return documentV3(&d.openAPIV3, name, func() (*spec3.OpenAPI, error) { return crd.OpenAPIV3(gv.Version, d.custom[gv]) })
			}
		}
	}
	if path != "" {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) }), nil
	}
	return rawJSON(index), nil
}

func documentV3(built *memo.Map[string, http.Handler], name string, build func() (*spec3.OpenAPI, error)) (http.Handler, error) {
	return built.Get(name, func() (http.Handler, error) {
		document, err := build()
		if err != nil {
			return nil, err
		}
		service := handler3.NewOpenAPIService()
		service.UpdateGroupVersion(name, document)
		return http.HandlerFunc(service.HandleGroupVersion), nil
	})
}

func (d *description) buildOpenAPIV2() (http.Handler, error) {
	builtIn, err := d.catalog.openAPIV2()
	if err != nil {
		return nil, err
	}
	document, err := d.definitions.OpenAPIV2(builtIn)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	handler.NewOpenAPIService(document).RegisterOpenAPIVersionedService("/openapi/v2", mux)
	return mux, nil
}
