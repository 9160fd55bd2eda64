package snapshot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/output/progress"
	"github.com/admitsim/admitsim/internal/upstream"
)

// sortOutGroups tells the group versions of CRDs from those of aggregated servers.
//
// The role view may not read CRDs. But every user may read OpenAPI, which has their schemas with
// defaults and rules, so for such a user the CRDs are rebuilt from that.
func (t *taker) sortOutGroups(ctx context.Context) error {
	if slices.ContainsFunc(t.header.Unread, func(u snapshotfile.Unread) bool { return u.Resource == definitions.String() }) {
		return t.rebuildDefinitions(ctx)
	}
	defined := map[string]bool{}
	for _, obj := range t.objects {
		if obj.GroupVersionKind().Group == definitions.Group {
			defined[obj.GetName()] = true
		}
	}
	for _, r := range t.served {
		if !defined[r.name().String()] && !upstream.IsBuiltIn(r.version.Group) {
			t.header.Aggregated = append(t.header.Aggregated, r.version.String())
		}
	}
	return nil
}

func (t *taker) rebuildDefinitions(ctx context.Context) error {
	documents := map[schema.GroupVersion]map[string]apiextensionsv1.JSONSchemaProps{}
	rebuilt := map[schema.GroupResource]*apiextensionsv1.CustomResourceDefinition{}
	for _, r := range t.served {
		if upstream.IsBuiltIn(r.version.Group) {
			continue
		}
		schemas, read := documents[r.version]
		if !read {
			var err error
			if schemas, err = t.readSchemas(ctx, r.version); err != nil {
				return fmt.Errorf("reading the OpenAPI of %s: %w", r.version, err)
			}
			documents[r.version] = schemas
		}
		switch published, ok := schemas[modelName(r)]; {
		case schemas == nil: // nothing says who serves it
		case !ok || !asInDefinition(&published):
			t.header.Aggregated = append(t.header.Aggregated, r.version.String())
		default:
			rebuilt[r.name()] = withVersion(rebuilt[r.name()], r, published)
		}
	}
	for _, crd := range rebuilt {
		obj, err := runtime.DefaultUnstructuredConverter.ToUnstructured(crd)
		if err != nil {
			return err
		}
		delete(obj, "status")
		t.keep(&unstructured.Unstructured{Object: obj})
	}
	return nil
}

// readSchemas returns nil if the server does not give the document.
func (t *taker) readSchemas(ctx context.Context, version schema.GroupVersion) (map[string]apiextensionsv1.JSONSchemaProps, error) {
	path := "/openapi/v3/apis/" + version.String()
	data, err := t.discovery.RESTClient().Get().AbsPath(path).SetHeader("Accept", runtime.ContentTypeJSON).Do(ctx).Raw()
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsServiceUnavailable(err) {
		t.report(progress.Step{Resource: path, Forbidden: apierrors.IsForbidden(err)})
		return nil, nil
	}
	var document struct {
		Components struct {
			Schemas map[string]apiextensionsv1.JSONSchemaProps `json:"schemas"`
		} `json:"components"`
	}
	if err == nil {
		err = json.Unmarshal(data, &document)
	}
	t.report(progress.Step{Resource: path})
	return document.Components.Schemas, err
}

// modelName is what the server calls the schema of a CRD's kind.
func modelName(r resource) string {
	parts := strings.Split(r.version.Group, ".")
	slices.Reverse(parts)
	return strings.Join(append(parts, r.version.Version, r.Kind), ".")
}

// asInDefinition takes out the references to ObjectMeta that publishing adds. It reports false
// for a schema with any other reference, which no CRD can have.
func asInDefinition(s *apiextensionsv1.JSONSchemaProps) bool {
	if s.Ref != nil || slices.ContainsFunc(s.AllOf, func(part apiextensionsv1.JSONSchemaProps) bool { return part.Ref != nil }) {
		return false
	}
	for name, property := range s.Properties {
		if !asInDefinition(&property) {
			if name != "metadata" {
				return false
			}
			property = apiextensionsv1.JSONSchemaProps{Type: "object"}
		}
		s.Properties[name] = property
	}
	return (s.Items == nil || s.Items.Schema == nil || asInDefinition(s.Items.Schema)) &&
		(s.AdditionalProperties == nil || s.AdditionalProperties.Schema == nil || asInDefinition(s.AdditionalProperties.Schema))
}

// withVersion adds a version to a CRD, which may be nil. The first, which the server prefers, is taken to be stored.
func withVersion(crd *apiextensionsv1.CustomResourceDefinition, r resource, published apiextensionsv1.JSONSchemaProps) *apiextensionsv1.CustomResourceDefinition {
	if len(published.Properties) == 0 { // the server publishes no schema that is not structural
		published.XPreserveUnknownFields = new(true)
	}
	version := apiextensionsv1.CustomResourceDefinitionVersion{
		Name: r.version.Version, Served: true, Storage: crd == nil, Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &published},
	}
	if r.hasStatus {
		version.Subresources = &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}}
	}
	if crd == nil {
		crd = &apiextensionsv1.CustomResourceDefinition{}
		crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
		crd.Name, crd.Spec.Group, crd.Spec.Scope = r.name().String(), r.version.Group, apiextensionsv1.ClusterScoped
		crd.Spec.Names = apiextensionsv1.CustomResourceDefinitionNames{
			Plural: r.Name, Singular: r.SingularName, Kind: r.Kind, ShortNames: r.ShortNames, Categories: r.Categories,
		}
		if r.Namespaced {
			crd.Spec.Scope = apiextensionsv1.NamespaceScoped
		}
	}
	crd.Spec.Versions = append(crd.Spec.Versions, version)
	return crd
}
