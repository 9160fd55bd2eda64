package coverage

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/shape"
)

// A version is one served version of a CRD, and the rule that each of its keywords is.
type version struct {
	kind  schema.GroupVersionKind
	root  *shape.Node
	judge shape.Judge
	rules map[*shape.Keyword]*Rule
}

// readSchema adds the rules of a version, whose schema the CRD holds at a path. It leaves out those that Crossplane wrote.
func (d *definition) readSchema(kind schema.GroupVersionKind, root *shape.Node, at fieldref.Path, crossplane xrd.Fields) version {
	v := version{kind, root, shape.Judge{}, map[*shape.Keyword]*Rule{}}
	for n := range root.All() {
		add := func(sort Kind, keyword, text string, below fieldref.Path) *Rule {
			if crossplane.HasKeyword(n.Field(), keyword) {
				return nil
			}
			return d.add(slices.Concat(at, n.Written(), below), Rule{
				Kind: sort, Versions: []string{kind.Version}, Field: n.Field(), Keyword: keyword, Text: text,
				Dead: sort == CEL && n.HidesRules() != nil,
			})
		}
		for i, rule := range n.XValidations {
			add(CEL, "rule", rule.Rule, shape.RulePath(i))
		}
		v.judge[n] = n.Keywords()
		for i, k := range v.judge[n] {
			v.rules[&v.judge[n][i]] = add(Schema, k.Name, k.Text, k.At)
		}
	}
	return v
}
