package crd

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/discovery"
	"k8s.io/kube-openapi/pkg/handler"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// Published returns the established CRDs, under each group version that they serve.
func (i *Index) Published() map[schema.GroupVersion][]*Definition {
	published := map[schema.GroupVersion][]*Definition{}
	for _, d := range i.All {
		if !d.is(apiextensionsv1.Established) {
			continue
		}
		for _, version := range d.Served() {
			gv := schema.GroupVersion{Group: d.Spec.Group, Version: version}
			published[gv] = append(published[gv], d)
		}
	}
	return published
}

// Discovery returns a version's resources as the server lists them.
func (d *Definition) Discovery(versionName string) []metav1.APIResource {
	d = d.discoverable()
	names := d.Status.AcceptedNames
	main := metav1.APIResource{
		Name: names.Plural, SingularName: names.Singular, Kind: names.Kind, ShortNames: names.ShortNames, Categories: names.Categories,
		Namespaced: d.Spec.Scope == apiextensionsv1.NamespaceScoped,
		Verbs:      metav1.Verbs{"delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"},
	}
	if d.is(apiextensionsv1.Terminating) {
		main.Verbs = metav1.Verbs{"delete", "deletecollection", "get", "list", "watch"}
	}
	var subresources []metav1.APIResource
	for i := range d.Spec.Versions {
		v := version{CustomResourceDefinitionVersion: &d.Spec.Versions[i]}
		if v.Storage && v.Served {
			main.StorageVersionHash = discovery.StorageVersionHash(d.Spec.Group, v.Name, d.Spec.Names.Kind)
		}
		sub := metav1.APIResource{Namespaced: main.Namespaced, Verbs: metav1.Verbs{"get", "patch", "update"}}
		if v.Name == versionName && v.status() != nil {
			sub.Name, sub.Kind = names.Plural+"/status", names.Kind
			subresources = append(subresources, sub)
		}
		if v.Name == versionName && v.scale() != nil {
			sub.Name, sub.Group, sub.Version, sub.Kind = names.Plural+"/scale", ScaleKind.Group, ScaleKind.Version, ScaleKind.Kind
			subresources = append(subresources, sub)
		}
	}
	return append([]metav1.APIResource{main}, subresources...)
}

// OpenAPIV3 returns the document of one group version, which the CRDs all serve.
func OpenAPIV3(version string, definitions []*Definition) (*spec3.OpenAPI, error) {
	var documents []*spec3.OpenAPI
	for _, d := range definitions {
		k, err := d.kind()
		if err != nil {
			return nil, err
		}
		document, err := k.versions[version].openAPIV3()
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return builder.MergeSpecsV3(documents...)
}

// OpenAPIV2 returns the static documents and those of the CRDs as one.
func (i *Index) OpenAPIV2(static []*spec.Swagger) (*spec.Swagger, error) {
	documents := static[1:len(static):len(static)]
	for gv, definitions := range i.Published() {
		for _, d := range definitions {
			k, err := d.kind()
			if err != nil {
				return nil, err
			}
			document, err := k.versions[gv.Version].openAPIV2()
			if err != nil {
				return nil, err
			}
			documents = append(documents, document)
		}
	}
	return builder.MergeSpecs(static[0], documents...)
}

func buildOpenAPIV3(crd *apiextensionsv1.CustomResourceDefinition, version string) (*spec3.OpenAPI, error) {
	return builder.BuildOpenAPIV3(crd, version, builder.Options{IncludeSelectableFields: true})
}

func buildOpenAPIV2(crd *apiextensionsv1.CustomResourceDefinition, version string) (*spec.Swagger, error) {
	document, err := builder.BuildOpenAPIV2(crd, version, builder.Options{V2: true, IncludeSelectableFields: true})
	if err != nil {
		return nil, err
	}
	document.Definitions = handler.PruneDefaults(document.Definitions)
	return document, nil
}
