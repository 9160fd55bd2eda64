package shape

import (
	"encoding/json"
	"strconv"
	"strings"
	"sync"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file decides which keywords count as rules, and judges each by itself.

// ListType is the keyword that can forbid duplicates.
const ListType = "x-kubernetes-list-type"

// A Keyword is a part of a schema that can refuse a value of the right type.
type Keyword struct {
	Name string
	// At is where the schema holds it.
	At fieldref.Path
	// Text is its value, or the name that is required.
	Text string
	// Bound is the number in a keyword that has one.
	Bound float64

	on jsonType
	// alone checks a schema with nothing else in it. It is nil for ListType, which OpenAPI does not know.
	alone func() *validate.SchemaValidator
}

// Refuses reports whether k by itself refuses a value. It finds no duplicates.
func (k Keyword) Refuses(value any) bool {
	return k.alone != nil && k.LooksAt(value) && !k.alone().Validate(value).IsValid()
}

// A Judge has the keywords of each part of a schema, since the server's errors do not say which they are from.
type Judge map[*Node][]Keyword

// Walk calls refuses for each keyword that the server tries on a part of value, which root
// describes. Of a string's lengths and its pattern, the server tries none after one that refuses.
func (j Judge) Walk(root *Node, value any, refuses func(k *Keyword, value any, path fieldref.Path) bool) {
	root.Walk(value, func(n *Node, value any, path fieldref.Path) bool {
		stopped := false
		for i := range j[n] {
			k := &j[n][i]
			if inTurn := k.on == aString && k.Name != "format"; k.LooksAt(value) && (!stopped || !inTurn) {
				stopped = refuses(k, value, path) && inTurn || stopped
			}
		}
		return true
	})
}

// LooksAt reports whether k applies to a value of this type.
func (k Keyword) LooksAt(value any) bool { return k.on&typeOf(value) != 0 }

// IsJunctor reports whether k combines schemas.
func (k Keyword) IsJunctor() bool { return k.on == notNull }

// Keywords returns those of n itself.
func (n *Node) Keywords() (keywords []Keyword) {
	s := n.OpenAPI
	addAt := func(at fieldref.Path, text string, on jsonType, alone spec.SchemaProps) {
		keywords = append(keywords, Keyword{Name: at[0].Key, At: at, Text: text, on: on, alone: sync.OnceValue(func() *validate.SchemaValidator {
			return validate.NewSchemaValidator(&spec.Schema{SchemaProps: alone}, nil, "", strfmt.Default)
		})})
	}
	add := func(name, text string, on jsonType, alone spec.SchemaProps) {
		addAt(fieldref.Path{}.Child(name), text, on, alone)
	}
	count := func(name string, limit *int64, on jsonType, alone spec.SchemaProps) {
		if limit != nil && (*limit > 0 || strings.HasPrefix(name, "max")) {
			add(name, strconv.FormatInt(*limit, 10), on, alone)
			keywords[len(keywords)-1].Bound = float64(*limit)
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
		keywords[len(keywords)-1].Bound = *limit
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
		neverMissing := s.Properties[name].Default != nil || n.Parent == nil && IsEnvelope(name)
		if !neverMissing {
			addAt(fieldref.Path{}.Child("required").At(i), name, anObject, spec.SchemaProps{Required: []string{name}})
		}
	}

	// Every branch of allOf must hold, so each is a rule of its own.
	for i, branch := range s.AllOf {
		if !isIntOrString(branch.AnyOf) {
			addAt(fieldref.Path{}.Child("allOf").At(i), compact(branch), notNull, branch.SchemaProps)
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
	if n.XListType != nil && *n.XListType != "atomic" {
		text := *n.XListType
		if len(n.XListMapKeys) > 0 {
			text += " by " + strings.Join(n.XListMapKeys, ", ")
		}
		keywords = append(keywords, Keyword{Name: ListType, At: fieldref.Path{}.Child(ListType), Text: text, on: aList})
	}
	return keywords
}

// isIntOrString recognises the one junctor in which a structural schema may name types.
func isIntOrString(anyOf []spec.Schema) bool { return len(anyOf) == 2 && len(anyOf[0].Type) > 0 }

func compact[T any](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a schema was decoded from JSON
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
