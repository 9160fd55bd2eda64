package generate

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/openapi"
)

// An apiSchema is the part of a server's OpenAPI schema that values are made from.
type apiSchema struct {
	Ref                  string `json:"$ref"`
	AllOf                []*apiSchema
	Type, Format         string
	Enum                 []any
	Required             []string
	Properties           map[string]*apiSchema
	Items                *apiSchema
	AdditionalProperties *apiSchema
	Kinds                []schema.GroupVersionKind `json:"x-kubernetes-group-version-kind"`

	// name is that of the Go type, such as Quantity.
	name string
	// fields are the names of Properties, sorted.
	fields []string
}

// readSchemas returns the schema of each kind in a group and version.
func readSchemas(client openapi.Client, groupVersion string) (map[schema.GroupVersionKind]*apiSchema, error) {
	paths, err := client.Paths()
	if err != nil {
		return nil, err
	}
	described := paths["apis/"+groupVersion]
	if groupVersion == "v1" {
		described = paths["api/v1"]
	}
	if described == nil {
		return nil, fmt.Errorf("it is not among %d paths", len(paths))
	}
	data, err := described.Schema(runtime.ContentTypeJSON)
	if err != nil {
		return nil, err
	}
	var document struct {
		Components struct{ Schemas map[string]*apiSchema }
	}
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	kinds := map[schema.GroupVersionKind]*apiSchema{}
	for name, s := range document.Components.Schemas {
		s.name = name[strings.LastIndex(name, ".")+1:]
		s.link(document.Components.Schemas)
		for _, kind := range s.Kinds {
			kinds[kind] = s
		}
	}
	return kinds, nil
}

// link returns the schema that s refers to, or else s with the references in it replaced.
func (s *apiSchema) link(named map[string]*apiSchema) *apiSchema {
	switch {
	case s == nil:
		return nil
	case s.Ref != "":
		return named[path.Base(s.Ref)]
	case len(s.AllOf) == 1:
		return s.AllOf[0].link(named)
	}
	s.fields = slices.Sorted(maps.Keys(s.Properties))
	for name, property := range s.Properties {
		s.Properties[name] = property.link(named)
	}
	s.Items, s.AdditionalProperties = s.Items.link(named), s.AdditionalProperties.link(named)
	return s
}

// guesses are values that fields of a Go type, or with a name that ends so, are likely to take.
// No time is near the present, so each must come back as it was sent.
var guesses = []struct{ suffixes, values string }{
	{"Quantity", `["1", "2", "500m", "1Gi", "0.5", 1]`},
	{"IntOrString", `[1, 80, "25%", "http"]`},
	{"MicroTime", `["2020-01-02T03:04:05.000000Z"]`},
	{"Time", `["2020-01-02T03:04:05Z", "2021-01-02T03:04:05Z"]`},
	{"ObjectMeta", `[{"labels": {"app": "web"}}, {"labels": {"app": "web", "team": "a"}, "annotations": {"a": "b"}}]`},
	{"RawExtension JSON", `[{"a": 1}, {"b": ["c"]}]`},
	{"cidr cidrs except ranges", `["10.8.0.0/16", "10.8.1.0/24", "fd00::/64"]`},
	{"ip ips addresses nameservers", `["192.0.2.7", "192.0.2.8", "2001:db8::1"]`},
	{"path", `["/data", "/etc/app", "data"]`},
	{"image", `["app:1", "app:2", "app"]`},
	{"apiversion", `["v1", "apps/v1"]`},
	{"kind", `["Deployment", "Node", "User", "ClusterRole"]`},
	{"status", `["True", "False", "Unknown"]`},
	{"operator", `["In", "Exists", "NotIn", "DoesNotExist"]`},
	{"expression", `["true", "object != null", "1 +"]`},
	{"finalizers", `["example.com/hold", "kubernetes"]`},
	{"type reason", `["Ready", "Approved", "Failed", "Complete", "Resource"]`},
	{"driver host hosts key", `["a.example.com", "b.example.com"]`},
}

var guessed = func() map[string][]any {
	values := map[string][]any{}
	for _, g := range guesses {
		values[g.suffixes] = parse[[]any](g.values)
	}
	return values
}()

// likely returns the guesses for a type's name, or for a field's in lower case.
func likely(name string) []any {
	for _, g := range guesses {
		for suffix := range strings.FieldsSeq(g.suffixes) {
			if name == suffix || suffix[0] >= 'a' && strings.HasSuffix(name, suffix) {
				return guessed[g.suffixes]
			}
		}
	}
	return nil
}

// isLeaf reports whether values of the schema are picked whole.
func (s *apiSchema) isLeaf() bool {
	return s.fields == nil && s.Items == nil && s.AdditionalProperties == nil || s.name == "ObjectMeta"
}

// valueOf returns a value of the right type for a field. The server's Go validation may well refuse it.
func (d dice) valueOf(s *apiSchema, field string, depth int) any {
	switch {
	case s.isLeaf():
		return d.leafOf(s, field)
	case s.Items != nil:
		return []any{d.valueOf(s.Items, field, depth)}
	case s.AdditionalProperties != nil:
		return map[string]any{d.keyOf(s): d.valueOf(s.AdditionalProperties, "", depth-1)}
	}
	object := map[string]any{}
	names := slices.Clone(s.Required)
	if depth > 0 && (len(names) == 0 || d.percent(70)) {
		names = append(names, pick(d, s.fields))
	}
	if s.Properties["name"] != nil {
		names = append(names, "name")
	}
	for _, name := range names {
		if property := s.Properties[name]; property != nil && depth > -4 {
			object[name] = d.valueOf(property, name, depth-1)
		}
	}
	return object
}

func (d dice) keyOf(s *apiSchema) string {
	if s.AdditionalProperties.name == "Quantity" {
		return pick(d, []string{"cpu", "memory", "storage", "pods", "example.com/gpu"})
	}
	return pick(d, []string{"a", "app", "example.com/b"})
}

func (d dice) leafOf(s *apiSchema, field string) any {
	if s.name != "" && s.name[0] < 'a' {
		if values := likely(s.name); values != nil {
			return pick(d, values)
		}
	}
	switch {
	case s.Enum != nil:
		return pick(d, s.Enum)
	case s.Type == "boolean":
		return d.percent(60)
	case s.Type == "integer" || s.Type == "number":
		return pick(d, []int{0, 1, 1, 2, 3, 80, 3600})
	case s.Format == "byte":
		return pick(d, []string{"YQ==", "d2Vi"})
	case s.Type != "string":
		return map[string]any{}
	}
	if values := likely(strings.ToLower(field)); values != nil {
		return pick(d, values)
	}
	return pick(d, []string{"a", "b", "web", "app"})
}

// oddities have the right type for some field, and are beyond what most allow.
var oddities = parse[[]any](`["", "Not Valid!", "a/b/c", -1, 70000, 2147483648]`)

// wander goes down from a place, by the given fields and then mostly by those that
// are set, and returns a change to where it stops.
func (d dice) wander(s *apiSchema, value any, at []any, via []string) change {
	field := ""
	for _, step := range at {
		if name, isName := step.(string); isName {
			field = name
		}
	}
	down := func(step any, s *apiSchema, value any, via []string) change {
		return d.wander(s, value, append(slices.Clip(at), step), via)
	}
	object, _ := value.(map[string]any)
	items, _ := value.([]any)
	switch {
	case s.Items != nil && len(items) > 0 && (len(via) > 0 || d.percent(70)):
		i := d.IntN(len(items))
		return down(i, s.Items, items[i], via)
	case s.Items != nil && len(items) > 0 && d.percent(80):
		return change{path: at, value: append(slices.Clip(items), d.valueOf(s.Items, field, 2))}
	case len(via) > 0 && s.Properties[via[0]] != nil:
		return down(via[0], s.Properties[via[0]], object[via[0]], via[1:])
	case s.AdditionalProperties != nil && object != nil && d.percent(90):
		key := d.keyOf(s)
		return down(key, s.AdditionalProperties, object[key], nil)
	case !s.isLeaf() && s.fields != nil && object != nil && (len(at) < 2 || d.percent(95)):
		if name, found := d.fieldOf(s, object, len(at) == 0); found {
			return down(name, s.Properties[name], object[name], nil)
		}
		return pick(d, metadataEdits)
	case value != nil && d.percent(25):
		return change{path: at, remove: true}
	}
	return change{path: at, value: d.valueOf(s, field, 2)}
}

// fieldOf picks a field of an object, often one that has fields of its own to change.
func (d dice) fieldOf(s *apiSchema, object map[string]any, root bool) (string, bool) {
	names := slices.DeleteFunc(slices.Clone(s.fields), func(name string) bool {
		return root && (name == "apiVersion" || name == "kind" || name == "metadata" || name == "status" && d.percent(90))
	})
	if set := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return object[name] == nil || s.Properties[name].isLeaf() }); len(set) > 0 && d.percent(55) {
		names = set
	}
	if len(names) == 0 {
		return "", false
	}
	return pick(d, names), true
}
