package coverage

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// A version is one served version of a CRD, with its schema taken apart into constraints
// that can be checked alone.
type version struct {
	kind        schema.GroupVersionKind
	root        *shape.Node
	constraints map[*shape.Node][]constraint
	unique      map[*shape.Node]*Rule
}

type constraint struct {
	shape.Keyword
	rule *Rule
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
		for _, k := range n.Keywords() {
			if rule := add(Schema, k.Name, k.Text, k.At); k.Name == shape.ListType {
				v.unique[n] = rule
			} else {
				v.constraints[n] = append(v.constraints[n], constraint{k, rule})
			}
		}
	}
	return v
}
