package xrd

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

type props = apiextensionsv1.JSONSchemaProps

// The scopes of an XRD. The third is Cluster.
const (
	legacyScope     = "LegacyCluster"
	namespacedScope = "Namespaced"
)

// A template is what Crossplane adds to the CRDs of one sort of resource.
type template struct {
	Scope, Category string
	Spec, Status    map[string]props
	Columns         []any
}

//go:embed templates.yaml
var templatesText []byte

var templates = sync.OnceValue(func() (all struct{ Namespaced, Cluster, LegacyCluster, Claim template }) {
	utilruntime.Must(yaml.Unmarshal(templatesText, &all))
	return all
})

func newComposite(scope, updatePolicy string) template {
	t := templates().Cluster
	switch scope {
	case legacyScope:
		t = templates().LegacyCluster
		t.Spec = withDefault(t.Spec, "compositionUpdatePolicy", updatePolicy)
		return t
	case namespacedScope:
		t = templates().Namespaced
	}
	nested := t.Spec["crossplane"]
	nested.Properties = withDefault(nested.Properties, "compositionUpdatePolicy", updatePolicy)
	t.Spec = map[string]props{"crossplane": nested}
	return t
}

func newClaim(deletePolicy string) template {
	t := templates().Claim
	t.Spec = withDefault(t.Spec, "compositeDeletePolicy", deletePolicy)
	return t
}

func withDefault(fields map[string]props, name, value string) map[string]props {
	fields = maps.Clone(fields)
	field := fields[name]
	field.Default = &apiextensionsv1.JSON{Raw: encode(value)}
	fields[name] = field
	return fields
}

// Fields are those that Crossplane has added to a schema, such as spec.compositionRef. The server
// enforces them, but they are not the author's to test or to mend.
type Fields []string

// FieldsOf returns Crossplane's fields in the schema of a CRD's version, or none if Crossplane did not
// make it. It goes by the schema alone, so that it also knows a CRD that was exported from a cluster.
func FieldsOf(root *apiextensionsv1.JSONSchemaProps) Fields {
	if root == nil {
		return nil
	}
	spec := root.Properties["spec"].Properties
	var t template
	switch {
	case choosesComposition(spec) && spec["compositeDeletePolicy"].Type != "" && spec["claimRef"].Type == "":
		t = templates().Claim
	case choosesComposition(spec):
		t = templates().LegacyCluster
	case choosesComposition(spec["crossplane"].Properties):
		t = templates().Namespaced
	default:
		return nil
	}
	var fields Fields
	for name := range t.Spec {
		fields = append(fields, "spec."+name)
	}
	for name := range t.Status {
		fields = append(fields, "status."+name)
	}
	if limit := root.Properties["metadata"].Properties["name"].MaxLength; limit != nil && *limit == longestName {
		fields = append(fields, "metadata.name")
	}
	slices.Sort(fields)
	return fields
}

func choosesComposition(fields map[string]props) bool {
	return !slices.ContainsFunc([]string{"compositionRef", "compositionSelector", "compositionRevisionRef", "compositionUpdatePolicy"},
		func(name string) bool { return fields[name].Type == "" })
}

// Has reports whether a field, such as spec.resourceRefs[*].kind, is one of f or lies below one.
func (f Fields) Has(field string) bool {
	return slices.ContainsFunc(f, func(own string) bool {
		below, ok := strings.CutPrefix(field, own)
		return ok && (below == "" || below[0] == '.' || below[0] == '[')
	})
}

// HasKeyword reports whether Crossplane wrote a keyword in the schema of a field. It is the one that requires spec.
func (f Fields) HasKeyword(field, keyword string) bool {
	return f.Has(field) || len(f) > 0 && field == "" && keyword == "required"
}
