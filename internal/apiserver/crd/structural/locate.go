package structural

import (
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Locate follows the path of a value through root. It returns the deepest schema
// on the way, where that schema is written, and whether it is the value's own.
func Locate(root *schema.Structural, value fieldref.Path) (node *schema.Structural, at fieldref.Path, exact bool) {
	node = root
	for _, step := range value {
		property, declared := node.Properties[step.Key]
		switch {
		case step.IsIndex && node.Items != nil:
			node, at = node.Items, at.Child("items")
		case !step.IsIndex && declared:
			node, at = &property, at.Child("properties").Child(step.Key)
		case !step.IsIndex && Values(node) != nil:
			node, at = Values(node), at.Child("additionalProperties")
		default:
			return node, at, false
		}
	}
	return node, at, true
}

// Values returns the schema of a map's values, or nil.
func Values(s *schema.Structural) *schema.Structural {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Structural
}

// FieldOf is the reverse of Locate. It names the values that the schema written at
// a path describes, with [*] for any item or entry.
func FieldOf(written fieldref.Path) string {
	var field strings.Builder
	for i := 0; i < len(written); i++ {
		if written[i].Key == "properties" && i+1 < len(written) {
			i++
			field.WriteString("." + written[i].Key)
		} else {
			field.WriteString("[*]")
		}
	}
	return strings.TrimPrefix(field.String(), ".")
}
