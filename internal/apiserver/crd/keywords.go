package crd

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var (
	schemaKeywords = sync.OnceValue(jsonNames[apiextensionsv1.JSONSchemaProps])
	ruleKeywords   = sync.OnceValue(jsonNames[apiextensionsv1.ValidationRule])
)

func jsonNames[T any]() []string {
	var names []string
	for field := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

// Keywords returns the fields that a schema or one of its rules can have.
func Keywords() []string { return slices.Concat(schemaKeywords(), ruleKeywords()) }

// UnknownKeywords returns the fields in the schemas of a CRD's manifest that are no
// keywords. The server drops them, mostly without a word.
func UnknownKeywords(manifest map[string]any) []fieldref.Path {
	var f finder
	at := fieldref.Path{}.Child("spec").Child("versions")
	found, _ := at.Get(manifest)
	versions, _ := found.([]any)
	for i := range versions {
		root := at.At(i).Child("schema").Child("openAPIV3Schema")
		schema, _ := root.Get(manifest)
		f.schema(schema, root)
	}
	return f.unknown
}

// A finder reuses the paths that it passes down, so it copies those that it keeps.
type finder struct{ unknown []fieldref.Path }

func (f *finder) schema(value any, at fieldref.Path) {
	f.object(value, at, schemaKeywords(), func(keyword string, value any) {
		switch keyword {
		case "properties":
			properties, _ := value.(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(properties)) {
				f.schema(properties[name], append(at, fieldref.Step{Key: keyword}, fieldref.Step{Key: name}))
			}
		case "items", "additionalProperties", "not":
			f.schema(value, append(at, fieldref.Step{Key: keyword}))
		case "allOf", "anyOf", "oneOf":
			branches, _ := value.([]any)
			for i, branch := range branches {
				f.schema(branch, at.Child(keyword).At(i))
			}
		case "x-kubernetes-validations":
			rules, _ := value.([]any)
			for i, rule := range rules {
				f.object(rule, at.Child(keyword).At(i), ruleKeywords(), func(string, any) {})
			}
		}
	})
}

func (f *finder) object(value any, at fieldref.Path, known []string, visit func(keyword string, value any)) {
	fields, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if slices.Contains(known, name) {
			visit(name, fields[name])
		} else {
			f.unknown = append(f.unknown, at.Child(name))
		}
	}
}
