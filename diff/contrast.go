package diff

import (
	"maps"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// A contrast is two schemas for one place of a version, which differ in one change. What only
// the first has against an object is due to that change.
type contrast struct {
	in            *version
	at            fieldref.Path
	with, without *shape.Props
	// whole is set if the rest of the version's schema stays, and the two prune and default as
	// well. Otherwise they have nothing else to say about an object, and the new version settles it.
	whole bool
	// field stands in for both where the refusal is not the schema's: it is what the
	// server calls the field.
	field string
}

// contrast returns one of nothing but two schemas, at s.
func (s site) contrast(with, without *shape.Props) *contrast {
	return &contrast{in: s.to, at: s.path, with: with, without: without}
}

// undoing contrasts the new version with what it would be after an edit of its schema at s.
func (s site) undoing(edit func(*shape.Props)) *contrast {
	undone := *s.after.JSONSchemaProps
	edit(&undone)
	return &contrast{in: s.to, at: s.path, with: s.after.JSONSchemaProps, without: &undone, whole: true}
}

// compile compiles the resource that has one of the two schemas.
func (c *contrast) compile(leaf *shape.Props) (*example.Checker, error) {
	return example.NewChecker(shape.Versioned(c.graft(c.in.root(), c.at, leaf)))
}

// graft returns a schema that leads along path as n does, to leaf.
func (c *contrast) graft(n *shape.Node, path fieldref.Path, leaf *shape.Props) *shape.Props {
	if len(path) == 0 {
		return leaf
	}
	s, child := shape.Props{Type: "object"}, c.graft(n.At(path[:1]), path[1:], leaf)
	switch {
	case c.whole:
		s = *n.JSONSchemaProps
	case path[0].IsIndex && listType(n) == "map": // the keys pair the items with stored ones
		s = shape.Props{Type: "array", XListType: n.XListType, XListMapKeys: n.XListMapKeys}
	case path[0].IsIndex:
		s.Type = "array"
	}
	switch key := path[0].Key; {
	case path[0].IsIndex:
		s.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: child}
	case n.Property(key) == nil && n.IsMap():
		s.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Allows: true, Schema: child}
	default:
		properties := map[string]shape.Props{}
		maps.Copy(properties, s.Properties)
		properties[key], s.Properties = *child, properties
	}
	return &s
}

// bare returns the types of n and of all below it, with no keyword that restricts a value but the given ones of n.
func bare(n *shape.Node, keywords mapping) *shape.Props {
	var written apiextensionsv1.JSONSchemaProps
	utilruntime.Must(json.Unmarshal([]byte(example.JSON(keywords)), &written))
	return n.Rewrite(func(part *shape.Node, s shape.Props) *shape.Props {
		kept := &shape.Props{}
		if part == n {
			utilruntime.Must(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, kept, nil))
		}
		kept.Type, kept.Nullable, kept.XPreserveUnknownFields, kept.XIntOrString = s.Type, s.Nullable, s.XPreserveUnknownFields, s.XIntOrString
		return kept
	})
}
