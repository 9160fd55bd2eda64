package coverage

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/analysis/shape"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file decides what in a schema counts as a rule.

// A version is one served version of a CRD, with its schema taken apart into constraints
// that can be checked alone.
type version struct {
	kind        schema.GroupVersionKind
	root        *shape.Node
	constraints map[*shape.Node][]constraint
	unique      map[*shape.Node]*Rule
}

type constraint struct {
	rule *Rule
	// on is the type of the values that the constraint looks at.
	on    jsonType
	alone *spec.Schema
	// inTurn marks the keywords of a string, of which the server reports the first that fails.
	inTurn bool
}

// readSchema adds the rules of a version, whose schema the CRD holds at a path.
func (d *definition) readSchema(kind schema.GroupVersionKind, root *shape.Node, at fieldref.Path) version {
	v := version{kind, root, map[*shape.Node][]constraint{}, map[*shape.Node]*Rule{}}
	for n := range root.All() {
		add := func(sort Kind, keyword, text string, below fieldref.Path) *Rule {
			return d.add(slices.Concat(at, n.Written(), below), Rule{
				Kind: sort, Versions: []string{kind.Version}, Field: n.Field(), Keyword: keyword, Text: text,
				Dead: sort == CEL && n.HidesRules() != nil,
			})
		}
		for i, rule := range n.XValidations {
			add(CEL, "rule", rule.Rule, shape.RulePath(i))
		}
		for _, k := range keywordsOf(n.OpenAPI, n == root) {
			v.constraints[n] = append(v.constraints[n], constraint{
				rule: add(Schema, k.at[0].Key, k.text, k.at), on: k.on, alone: &spec.Schema{SchemaProps: k.alone},
				inTurn: k.on == aString && k.alone.Format == "",
			})
		}
		if n.XListType != nil && *n.XListType != "atomic" {
			text := *n.XListType
			if len(n.XListMapKeys) > 0 {
				text += " by " + strings.Join(n.XListMapKeys, ", ")
			}
			v.unique[n] = add(Schema, "x-kubernetes-list-type", text, fieldref.Path{}.Child("x-kubernetes-list-type"))
		}
	}
	return v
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
		neverMissing := s.Properties[name].Default != nil || isRoot && shape.IsEnvelope(name)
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
