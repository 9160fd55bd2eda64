package lint

import (
	"fmt"

	"github.com/admitsim/admitsim/internal/analysis/rule"
)

// checkDead finds a rule that the server accepts in a CRD, and then cannot run.
func (v *version) checkDead(r *rule.Rule) {
	const declareEnvelope = "Declare the resource's apiVersion, kind, metadata.name and metadata.generateName as strings, and rules see all that is declared."
	at, hider := v.atRule(r, "rule"), r.Node.HidesRules()
	switch {
	case hider != nil && hider.IsFixedMetadata():
		v.report(DeadRule, Warning, at, fmt.Sprintf("the server never runs the rule, because to rules %s has only name and generateName. %s", hider.Field(), declareEnvelope))
	case hider != nil:
		for hider.Element() != nil && hider.Type != "" {
			hider = hider.Element()
		}
		v.report(DeadRule, Warning, at, fmt.Sprintf("the server never runs the rule, because %s has no type. Give it one, such as type: object.", orRoot(hider.Field())))
	case r.Node.IsFixedMetadata():
		for _, f := range r.Node.Fields {
			if f.Name != "name" && f.Name != "generateName" && r.Names(f.Name) {
				v.report(DeadRule, Warning, at, fmt.Sprintf(
					"the rule refuses every object that has %s with a compile error, because to rules that has no field %s. %s", r.Node.Field(), f.Name, declareEnvelope))
				return
			}
		}
	}
}
