package lint

import (
	"fmt"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file finds the rules and the keywords that can refuse nothing.

// checkRuleCanFail warns of a rule that its own logic makes true. One that only repeats a
// keyword does no harm.
func (v *version) checkRuleCanFail(r *rule.Rule) {
	if r.Syntax.Op == rule.OpLiteral || !rule.Holds(r.Syntax, r.Node, r.Node) { // a plain true is no slip
		return
	}
	if loose := loosened(r); rule.Holds(r.Syntax, loose, loose) {
		v.report(NeverFails, Warning, v.atRule(r, "rule"),
			"the rule can never fail. Look for || in place of &&, a test for a field that has a default, or a value that is compared with itself.")
		return
	}
	v.report(NeverFails, Note, v.atRule(r, "rule"),
		"the rule can never fail, because the schema's enums, bounds or required fields refuse all that it would. Look for a misspelt constant, or remove it.")
}

// loosened returns what r may read, with types and defaults and no other keyword.
func loosened(r *rule.Rule) *shape.Node {
	loose := shape.Outline(r.Node.Rewrite(func(n *shape.Node, s shape.Props) *shape.Props {
		if n != r.Node && !n.IsElement() && !r.Names(n.Name) {
			return nil
		}
		s.Enum, s.Required, s.Minimum, s.Maximum = nil, nil, nil, nil
		s.MinLength, s.MaxLength, s.MinItems, s.MaxItems, s.MinProperties, s.MaxProperties = nil, nil, nil, nil, nil, nil
		return &s
	}))
	loose.Parent, loose.Name = r.Node.Parent, r.Node.Name
	return loose
}

func (v *version) checkKeywordsCanFail(n *shape.Node) {
	for _, k := range n.Keywords() {
		// These two only spell out what the type says.
		if k.Name == "enum" || k.Name == "maxProperties" && n.Type == "object" {
			continue
		}
		if why := example.ForKeyword(n, k).NeverFails(); why != "" {
			v.report(NeverFails, Warning, v.atKeyword(n, k.Name), fmt.Sprintf("%s can never fail: %s.", k.Name, why))
		}
	}
}
