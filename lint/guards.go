package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/lint/internal/logic"
)

// checkGuards finds the optional fields whose absence makes a rule an error, in a request
// that nothing else refuses. The server then refuses it with "no such key".
func (v *version) checkGuards(r *rule) {
	survey := newModel(v, r.isTransition())
	survey.run(r, survey.placeOf(r.node, false))
	gaveUp := survey.GaveUp()
	canFail := func(focus *node, counts func(read) bool) bool {
		m := newModel(v, r.isTransition())
		m.focus, m.counts = focus, counts
		self := m.placeOf(r.node, false)
		fails := m.And(m.runs(r, self), m.run(r, self).fails)
		if fails != logic.False {
			fails = m.And(fails, m.permitted(r))
		}
		gaveUp = gaveUp || m.GaveUp()
		return fails != logic.False
	}

	var fields, guards []string
	for i, first := range survey.reads {
		if gaveUp || slices.ContainsFunc(survey.reads[:i], first.isLike) || !canFail(first.place.node, first.isLike) {
			continue
		}
		// Of the reads of this field, name one that fails on its own.
		culprit := slices.IndexFunc(survey.reads[i:], func(one read) bool {
			return one.isLike(first) && canFail(one.place.node, func(other read) bool { return other.by == one.by && other.isLike(one) })
		})
		guards = append(guards, survey.reads[i+max(culprit, 0)].guard())
		if field := first.place.field(); !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	switch at := v.locate(r.node, r.at.Child("rule")); {
	case gaveUp:
		v.report(UnguardedField, Note, at, "the rule is too intricate to be checked for reads of absent fields. Split it, or test it without each optional field.")
	case len(fields) > 0:
		v.report(UnguardedField, Warning, at, fmt.Sprintf(
			`the rule reads %s, which may be absent, and can then refuse the object with "no such key". `+
				"Guard that with %s, or make the field required or give it a default.",
			listed(fields, "and"), listed(guards, "and")))
	}
}

// isLike reports whether two reads are of the same field, in whichever item.
func (r read) isLike(other read) bool {
	return r.place.node == other.place.node && r.place.key == other.place.key && r.place.old == other.place.old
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
