package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/lint/internal/logic"
)

// checkGuards finds the optional fields whose absence makes a rule an error, in a request
// that nothing else refuses. The user is then told "no such key", not the rule's message.
func (v *version) checkGuards(r *rule) {
	survey := newModel(v, r.isTransition())
	survey.run(r, survey.placeOf(r.node, false))
	at := v.locate(r.node, r.at.Child("rule"))

	var asked []*place
	var fields, guards []string
	for _, read := range survey.reads {
		if slices.ContainsFunc(asked, read.place.isLike) {
			continue
		}
		asked = append(asked, read.place)
		m := newModel(v, r.isTransition())
		m.focus, m.counts = read.place.node, read.place.isLike
		self := m.placeOf(r.node, false)
		fails := m.And(m.runs(r, self), m.run(r, self).fails)
		if fails != logic.False {
			fails = m.And(fails, m.permitted(r))
		}
		if m.GaveUp() || survey.GaveUp() {
			v.report(UnguardedField, Note, at, "the rule is too intricate to be checked for reads of absent fields. Split it, or test it without each optional field.")
			return
		}
		if fails != logic.False {
			if field := read.place.field(); !slices.Contains(fields, field) {
				fields = append(fields, field)
			}
			guards = append(guards, read.guard())
		}
	}
	if len(fields) > 0 {
		v.report(UnguardedField, Warning, at, fmt.Sprintf(
			`when %s is absent the rule refuses the object with "no such key". Guard the read with %s, or make the field required or give it a default.`,
			listed(fields, "or"), listed(guards, "and")))
	}
}

// isLike reports whether two places are the same field, of whichever item.
func (p *place) isLike(other *place) bool {
	return p.node == other.node && p.key == other.key && p.old == other.old
}

func (p *place) field() string {
	if p.node.isElement() {
		return p.parent.node.field() + "[" + strings.TrimPrefix(p.key, "'") + "]"
	}
	return p.node.field()
}

func (r read) guard() string {
	if r.by.op == opIndex {
		return fmt.Sprintf("%s in %s", r.by.args[1], r.by.args[0])
	}
	return fmt.Sprintf("has(%s)", r.by)
}
