package coverage

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file decides what in a schema counts as a rule.

// A node is one schema, taken apart into constraints that can be checked alone.
type node struct {
	constraints   []constraint
	unique        *Rule
	properties    map[string]*node
	values, items *node
}

type constraint struct {
	rule *Rule
	// on is the type of the values that the constraint looks at.
	on    jsonType
	alone *spec.Schema
	// inTurn marks the keywords of a string, of which the server reports the first that fails.
	inTurn bool
}

type schemaReader struct {
	*definition
	version string
	root    fieldref.Path
}

// read takes a schema as it is written, and as it is enforced: without unknown formats.
func (r schemaReader) read(written *apiextensions.JSONSchemaProps, s *spec.Schema, at fieldref.Path) *node {
	n := &node{properties: map[string]*node{}}
	add := func(kind Kind, keyword, text string, below fieldref.Path) *Rule {
		return r.add(slices.Concat(r.root, at, below), Rule{
			Kind: kind, Versions: []string{r.version}, Field: structural.FieldOf(at), Keyword: keyword, Text: text,
		})
	}
	for i, rule := range written.XValidations {
		add(CEL, "rule", rule.Rule, fieldref.Path{}.Child("x-kubernetes-validations").At(i))
	}
	for _, k := range keywordsOf(s, len(at) == 0) {
		n.constraints = append(n.constraints, constraint{
			rule: add(Schema, k.at[0].Key, k.text, k.at), on: k.on, alone: &spec.Schema{SchemaProps: k.alone},
			inTurn: k.on == aString && k.alone.Format == "",
		})
	}
	if listType := written.XListType; listType != nil && *listType != "atomic" {
		text := *listType
		if len(written.XListMapKeys) > 0 {
			text += " by " + strings.Join(written.XListMapKeys, ", ")
		}
		n.unique = add(Schema, "x-kubernetes-list-type", text, fieldref.Path{}.Child("x-kubernetes-list-type"))
	}

	for _, name := range slices.Sorted(maps.Keys(written.Properties)) {
		n.properties[name] = r.read(new(written.Properties[name]), new(s.Properties[name]), at.Child("properties").Child(name))
	}
	if values := written.AdditionalProperties; values != nil && values.Schema != nil {
		n.values = r.read(values.Schema, s.AdditionalProperties.Schema, at.Child("additionalProperties"))
	}
	if items := written.Items; items != nil && items.Schema != nil {
		n.items = r.read(items.Schema, s.Items.Schema, at.Child("items"))
	}
	return n
}

type keyword struct {
	at    fieldref.Path
	text  string
	on    jsonType
	alone spec.SchemaProps
}

// keywordsOf returns the keywords of s that can refuse a value of the right type.
func keywordsOf(s *spec.Schema, isRoot bool) []keyword {
	var keywords []keyword
	add := func(name, text string, on jsonType, alone spec.SchemaProps) {
		keywords = append(keywords, keyword{fieldref.Path{}.Child(name), text, on, alone})
	}
	count := func(name string, limit *int64, on jsonType, alone spec.SchemaProps) {
		if limit != nil && (*limit > 0 || strings.HasPrefix(name, "max")) {
			add(name, strconv.FormatInt(*limit, 10), on, alone)
		}
	}
	number := func(name string, limit *float64, exclusive bool, alone spec.SchemaProps) {
		if limit == nil {
			return
		}
		text := strconv.FormatFloat(*limit, 'f', -1, 64)
		if exclusive {
			text += ", exclusive"
		}
		add(name, text, aNumber, alone)
	}

	count("maxLength", s.MaxLength, aString, spec.SchemaProps{MaxLength: s.MaxLength})
	count("minLength", s.MinLength, aString, spec.SchemaProps{MinLength: s.MinLength})
	if s.Pattern != "" {
		add("pattern", s.Pattern, aString, spec.SchemaProps{Pattern: s.Pattern})
	}
	if s.Format != "" && s.Format != "password" && s.Type.Contains("string") {
		add("format", s.Format, aString, spec.SchemaProps{Format: s.Format})
	}
	number("minimum", s.Minimum, s.ExclusiveMinimum, spec.SchemaProps{Minimum: s.Minimum, ExclusiveMinimum: s.ExclusiveMinimum})
	number("maximum", s.Maximum, s.ExclusiveMaximum, spec.SchemaProps{Maximum: s.Maximum, ExclusiveMaximum: s.ExclusiveMaximum})
	number("multipleOf", s.MultipleOf, false, spec.SchemaProps{MultipleOf: s.MultipleOf})
	count("minItems", s.MinItems, aList, spec.SchemaProps{MinItems: s.MinItems})
	count("maxItems", s.MaxItems, aList, spec.SchemaProps{MaxItems: s.MaxItems})
	count("minProperties", s.MinProperties, anObject, spec.SchemaProps{MinProperties: s.MinProperties})
	count("maxProperties", s.MaxProperties, anObject, spec.SchemaProps{MaxProperties: s.MaxProperties})
	if len(s.Enum) > 0 {
		add("enum", compact(s.Enum), anything, spec.SchemaProps{Enum: s.Enum})
	}
	for i, name := range s.Required {
		neverMissing := s.Properties[name].Default != nil || isRoot && (name == "apiVersion" || name == "kind" || name == "metadata")
		if !neverMissing {
			keywords = append(keywords, keyword{fieldref.Path{}.Child("required").At(i), name, anObject, spec.SchemaProps{Required: []string{name}}})
		}
	}

	// Every branch of allOf must hold, so each is a rule of its own.
	for i, branch := range s.AllOf {
		if !isIntOrString(branch.AnyOf) {
			keywords = append(keywords, keyword{fieldref.Path{}.Child("allOf").At(i), compact(branch), notNull, branch.SchemaProps})
		}
	}
	if len(s.AnyOf) > 0 && !isIntOrString(s.AnyOf) {
		add("anyOf", compact(s.AnyOf), notNull, spec.SchemaProps{AnyOf: s.AnyOf})
	}
	if len(s.OneOf) > 0 {
		add("oneOf", compact(s.OneOf), notNull, spec.SchemaProps{OneOf: s.OneOf})
	}
	if s.Not != nil {
		add("not", compact(s.Not), notNull, spec.SchemaProps{Not: s.Not})
	}
	return keywords
}

// isIntOrString recognises the one junctor in which a structural schema may name types.
func isIntOrString(anyOf []spec.Schema) bool { return len(anyOf) == 2 && len(anyOf[0].Type) > 0 }

func compact[T any](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}

// A jsonType is a set of the types that a JSON value can have.
type jsonType uint8

const (
	aNull jsonType = 1 << iota
	aBool
	aNumber
	aString
	aList
	anObject

	anything = ^jsonType(0)
	notNull  = ^aNull
)

func typeOf(value any) jsonType {
	switch value.(type) {
	case nil:
		return aNull
	case bool:
		return aBool
	case string:
		return aString
	case []any:
		return aList
	case map[string]any:
		return anObject
	}
	return aNumber
}
