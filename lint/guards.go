package lint

import (
	"fmt"

	"github.com/admitsim/admitsim/internal/analysis/rule"
)

// checkGuards finds the optional fields whose absence makes a rule an error, in a request
// that nothing else refuses. The server then refuses it with "no such key".
func (v *version) checkGuards(r *rule.Rule) {
	fields, guards, extent := v.Unguarded(r)
	switch at := v.atRule(r, "rule"); {
	case extent == rule.GaveUp:
		v.report(UnguardedField, Note, at, "the rule is too intricate to be checked for reads of absent fields. Split it, or test it without each optional field.")
	case len(fields) > 0:
		v.report(UnguardedField, Warning, at, fmt.Sprintf(
			`the rule reads %s, which may be absent, and can then refuse the object with "no such key". `+
				"Guard that with %s, or make the field required or give it a default.%s",
			listed(fields, "and"), listed(guards, "and"), caveat(extent)))
	}
}

// caveat ends a finding that a rule which was not looked at may put right.
func caveat(extent rule.Extent) string {
	if extent == rule.Whole {
		return ""
	}
	return fmt.Sprintf(" The search for another rule that prevents this gave up after the nearest %d.", rule.MaxOthers)
}
