package lint

import (
	"context"
	"fmt"
	"slices"

	"github.com/admitsim/admitsim/internal/analysis/rule"
)

// checkGuards finds the optional fields whose absence makes a rule an error, in a request
// that nothing else refuses. The server then refuses it with "no such key".
func (v *version) checkGuards(ctx context.Context, r *rule.Rule) {
	absences, extent := v.Unguarded(r)
	at := v.atRule(r, "rule")
	if extent == rule.GaveUp {
		v.report(UnguardedField, Note, at, "the rule is too intricate to be checked for reads of absent fields. Split it, or test it without each optional field.")
		return
	}
	if len(absences) == 0 {
		return
	}
	var fields, guards []string
	for _, a := range absences {
		if guards = append(guards, a.Guard); !slices.Contains(fields, a.Field) {
			fields = append(fields, a.Field)
		}
	}
	severity, effect := Warning, `can then refuse the object with "no such key"`
	if deciding := slices.DeleteFunc(slices.Clone(absences), func(a rule.Absence) bool { return !a.Decides }); len(deciding) > 0 {
		absences = deciding
	} else {
		severity, effect = Note, `then says "no such key" in place of its message, of an object that it would refuse anyway`
		at.gist = "guard with " + listed(guards, "and")
	}
	shown := v.illustrate(ctx, func(e *examples) *Example {
		for _, a := range absences {
			if parent := a.Node.Parent.In(e.checker.Root()); parent != nil {
				if c, found := e.Withhold(ctx, e.constraint(r.Node, r.Index), parent, a.Key); found {
					return e.judge(ctx, c, true)
				}
			}
		}
		return nil
	})
	v.show(UnguardedField, severity, at, fmt.Sprintf("the rule reads %s, which may be absent, and %s. Guard that with %s, or make the field required or give it a default.%s",
		listed(fields, "and"), effect, listed(guards, "and"), caveat(extent)), shown)
}

// caveat ends a finding that a rule which was not looked at may put right.
func caveat(extent rule.Extent) string {
	if extent == rule.Whole {
		return ""
	}
	return fmt.Sprintf(" The search for another rule that prevents this gave up after the nearest %d.", rule.MaxOthers)
}
