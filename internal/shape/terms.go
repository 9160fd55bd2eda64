package shape

import (
	"k8s.io/apimachinery/pkg/util/json"
)

// KeywordNames are those of all that can refuse a value in a schema. A CEL rule is a "rule".
var KeywordNames = []string{
	"type", "required", "enum", "pattern", "format", "minimum", "maximum", "multipleOf", "minLength", "maxLength",
	"minItems", "maxItems", "minProperties", "maxProperties", "allOf", "anyOf", "oneOf", "not", ListType, "rule",
}

// qualifiers change what a keyword means.
var qualifiers = map[string]string{"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum", ListType: "x-kubernetes-list-map-keys"}

// Terms returns a keyword of n and what qualifies it, as decoded JSON. It is nil if n lacks the
// keyword, and for required, whose violations each name their field.
func (n *Node) Terms(keyword string) map[string]any {
	if keyword == "required" {
		return nil
	}
	own := *n.OpenAPI
	own.Properties, own.Items, own.AdditionalProperties, own.Description, own.Default = nil, nil, nil, "", nil
	var all map[string]any
	if err := json.Unmarshal([]byte(compact(own)), &all); err != nil || all[keyword] == nil {
		return nil
	}
	terms := map[string]any{keyword: all[keyword]}
	if qualifier := qualifiers[keyword]; all[qualifier] != nil {
		terms[qualifier] = all[qualifier]
	}
	return terms
}
