package lint

import (
	"fmt"
	"slices"
	"strings"

	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/admitsim/admitsim/lint/internal/logic"
)

// checkDodges finds the rules with oldSelf that two updates get round: the server runs
// such a rule only if both objects have its field, so one update removes the field and
// the next adds it back with any value. Rules that the same removals dodge share a finding.
//
// An item of a list or an entry of a map that is removed is gone, like a deleted object,
// and what takes its key is a new one. That does not count as a dodge.
func (v *version) checkDodges() {
	type dodge struct {
		removable []*node
		rules     []*rule
	}
	var dodges []dodge
	for r := range v.root.allRules() {
		if !r.isTransition() || !v.passesWithoutOldSelf(r) {
			continue
		}
		removable, decided := v.removable(r)
		if !decided {
			v.report(DodgeableRule, Note, v.locate(r.node, r.at.Child("rule")),
				"the rules above this one are too intricate to tell whether it can be dodged. Test an update that removes the field.")
		} else if same := slices.IndexFunc(dodges, func(d dodge) bool { return slices.Equal(d.removable, removable) }); same >= 0 {
			dodges[same].rules = append(dodges[same].rules, r)
		} else if len(removable) > 0 {
			dodges = append(dodges, dodge{removable, []*rule{r}})
		}
	}
	for _, d := range dodges {
		v.reportDodge(d.rules, d.removable)
	}
}

func (v *version) passesWithoutOldSelf(r *rule) bool {
	if !r.runsOnCreate() {
		return true
	}
	m := newModel(v, true)
	self := m.placeOf(r.node, false)
	result := m.run(r, self)
	return m.And(self.present, m.Not(m.twin(self).present), m.Or(result.fails, m.Not(m.truth(result)))) == logic.False
}

// removable returns the fields at and above a rule that updates may remove and add back.
func (v *version) removable(r *rule) (fields []*node, decided bool) {
	for n := r.node; n.parent != nil && !n.isElement(); n = n.parent {
		if !n.isOptional() || isWatchedFromAfar(n) {
			continue
		}
		m := newModel(v, true)
		m.focus, m.general = r.node, true
		value, field := m.placeOf(r.node, false), m.placeOf(n, false)
		removal := m.And(m.twin(value).present, field.parent.present, m.Not(field.present))
		addition := m.And(value.present, m.twin(field.parent).present, m.Not(m.twin(field).present))
		permitted := m.permitted(r)
		if m.And(permitted, removal) != logic.False && m.And(permitted, addition) != logic.False {
			fields = append(fields, n)
		}
		if m.GaveUp() {
			return nil, false
		}
	}
	return fields, true
}

// isWatchedFromAfar reports whether a rule with oldSelf looks at a list or a map that n is
// in. A model cannot tell how it pairs old elements with new, so it may well guard n.
func isWatchedFromAfar(n *node) bool {
	for _, element := range n.line() {
		if !element.isElement() {
			continue
		}
		for _, above := range element.parent.line() {
			for _, r := range above.rules {
				if r.isTransition() && (above == element.parent || element.parent.isElement() || element.parent.isNamedIn(r.Rule)) {
					return true
				}
			}
		}
	}
	return false
}

func (v *version) reportDodge(rules []*rule, removable []*node) {
	var fields, fixes, others []string
	for _, n := range removable {
		fields = append(fields, n.field())
		if name, ok := apiservercel.Escape(n.name); ok {
			fixes = append(fixes, fmt.Sprintf("add the rule !has(oldSelf.%s) || has(self.%[1]s) to %s", name, orRoot(n.parent.field())))
		} else {
			fixes = append(fixes, "make "+n.field()+" required and not nullable, since no rule can name it")
		}
	}
	first := rules[0]
	for _, r := range rules {
		if r.node != first.node && !slices.Contains(others, r.node.field()) {
			others = append(others, r.node.field())
		}
	}
	subject := "the rule"
	if len(rules) > 1 && len(others) == 0 {
		subject = "the rules with oldSelf"
	} else if len(others) > 0 {
		subject = "the rules with oldSelf here and on " + listed(others, "and")
	}
	fix := strings.Join(fixes, ", and ")
	if !slices.ContainsFunc(removable, func(n *node) bool { return n.Nullable || n.isTopLevel("status") }) {
		fix = "make " + listed(fields, "and") + " required, or " + fix
	}
	severity, by := Warning, ""
	if v.isStatus(first.node) {
		severity, by = Note, ", though only by those who may write the status"
	}
	v.report(DodgeableRule, severity, v.locate(first.node, first.at.Child("rule")), fmt.Sprintf(
		"%s can be dodged by removing %s in one update and adding it back in the next%s. To stop that, %s.", subject, listed(fields, "or"), by, fix))
}

func orRoot(field string) string {
	if field == "" {
		return "the root"
	}
	return field
}
