package lint

import (
	"fmt"
	"slices"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
)

// checkDodges finds the rules with oldSelf that two updates get round: the server runs
// such a rule only if both objects have its field, so one update removes the field and
// the next adds it back with any value. Rules that the same removals dodge share a finding.
//
// An item of a list or an entry of a map that is removed is gone, like a deleted object,
// and what takes its key is a new one. That does not count as a dodge.
func (v *version) checkDodges() {
	type dodge struct {
		removable []*shape.Node
		rules     []*rule.Rule
		extent    rule.Extent
	}
	var dodges []dodge
	for _, r := range v.Rules() {
		if !r.IsTransition || r.Node.HidesRules() != nil || !v.PassesWithoutOldSelf(r) {
			continue
		}
		removable, extent := v.Removable(r)
		if extent == rule.GaveUp {
			v.report(DodgeableRule, Note, v.atRule(r, "rule"),
				"the rules above this one are too intricate to tell whether it can be dodged. Test an update that removes the field.")
		} else if same := slices.IndexFunc(dodges, func(d dodge) bool { return slices.Equal(d.removable, removable) }); same >= 0 {
			dodges[same].rules = append(dodges[same].rules, r)
		} else if len(removable) > 0 {
			dodges = append(dodges, dodge{removable, []*rule.Rule{r}, extent})
		}
	}
	for _, d := range dodges {
		v.reportDodge(d.rules, d.removable, d.extent)
	}
}

func (v *version) reportDodge(rules []*rule.Rule, removable []*shape.Node, extent rule.Extent) {
	var fields, fixes, others []string
	for _, n := range removable {
		fields = append(fields, n.Field())
		if name, ok := apiservercel.Escape(n.Name); ok {
			fixes = append(fixes, fmt.Sprintf("add the rule !has(oldSelf.%s) || has(self.%[1]s) to %s", name, orRoot(n.Parent.Field())))
		} else {
			fixes = append(fixes, "make "+n.Field()+" required and not nullable, since no rule can name it")
		}
	}
	first := rules[0]
	for _, r := range rules {
		if r.Node != first.Node && !slices.Contains(others, r.Node.Field()) {
			others = append(others, r.Node.Field())
		}
	}
	subject := "the rule"
	if len(rules) > 1 && len(others) == 0 {
		subject = "the rules with oldSelf"
	} else if len(others) > 0 {
		subject = "the rules with oldSelf here and on " + listed(others, "and")
	}
	fix := strings.Join(fixes, ", and ")
	if !slices.ContainsFunc(removable, func(n *shape.Node) bool { return n.Nullable || n.IsTopLevel("status") }) {
		fix = "make " + listed(fields, "and") + " required, or " + fix
	}
	severity, by := Warning, ""
	if v.isStatus(first.Node) {
		severity, by = Note, ", though only by those who may write the status"
	}
	at := v.atRule(first, "rule")
	if extent == rule.Whole {
		at.gist = "by removing " + listed(fields, "or")
	}
	v.report(DodgeableRule, severity, at, fmt.Sprintf(
		"%s can be dodged by removing %s in one update and adding it back in the next%s. To stop that, %s.%s",
		subject, listed(fields, "or"), by, fix, caveat(extent)))
}

func orRoot(field string) string {
	if field == "" {
		return "the root"
	}
	return field
}
