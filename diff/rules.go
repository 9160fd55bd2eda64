package diff

import (
	"slices"
	"strings"

	"github.com/admitsim/admitsim/diff/internal/example"
	"github.com/admitsim/admitsim/diff/internal/shape"
	"github.com/admitsim/admitsim/diff/internal/vacuous"
)

// wording are the fields of a rule that say how it fails, and not when.
var wording = []string{"message", "messageExpression", "reason", "fieldPath"}

// condition is the same for two rules that differ only in their wording and their layout.
func condition(rule shape.Node) string {
	when := rule.Without(wording...).With("rule", vacuous.Canonical(rule.Text("rule")))
	if !rule.Flag("optionalOldSelf") {
		when = when.Without("optionalOldSelf")
	}
	return shape.JSON(when)
}

func conditions(n shape.Node) (all []string) {
	for _, rule := range n.Nodes(shape.Rules) {
		all = append(all, condition(rule))
	}
	return all
}

// keptRules returns the rules that both schemas have.
func (s site) keptRules() (kept []any) {
	olds := conditions(s.before)
	for _, rule := range s.after.Nodes(shape.Rules) {
		if slices.Contains(olds, condition(rule)) {
			kept = append(kept, map[string]any(rule))
		}
	}
	return kept
}

func (s site) compareRules() {
	before, after := s.before.Nodes(shape.Rules), s.after.Nodes(shape.Rules)
	olds, news := conditions(s.before), conditions(s.after)
	note := func(i, j int, summary string) *change {
		oldAt, newAt := s.oldAt.Child(shape.Rules), s.newAt.Child(shape.Rules)
		if i >= 0 {
			oldAt = oldAt.At(i)
		}
		if j >= 0 {
			newAt = newAt.At(j)
		}
		c := s.add(shape.Rules, oldAt, newAt, "%s", summary)
		c.Field, c.path = s.field, s.path
		return c
	}
	removed, added := unmatched(olds, news), unmatched(news, olds)
	for j, rule := range after {
		if i := slices.Index(olds, news[j]); i >= 0 {
			if len(differing(before[i].Only(wording...), rule.Only(wording...))) > 0 {
				note(i, j, "only the message of a rule changed: "+showRule(rule)).safe()
			}
			continue
		}
		// The rule replaces one with its message or its beginning, or the only one that went.
		k := slices.IndexFunc(removed, func(i int) bool {
			return resembles(before[i], rule) || len(removed) == 1 && len(added) == 1
		})
		if k < 0 {
			s.addRule(note(-1, j, "rule added: "+showRule(rule)), rule, nil)
			continue
		}
		s.addRule(note(removed[k], j, "rule changed: "+showRule(rule)), rule, before[removed[k]])
		removed = slices.Delete(removed, k, k+1)
	}
	for _, i := range removed {
		note(i, -1, "rule removed: "+showRule(before[i])).safe()
	}
}

func resembles(a, b shape.Node) bool {
	half := b.Text("rule")[:len(b.Text("rule"))/2]
	return a.Has("message") && a.Text("message") == b.Text("message") || len(half) > 20 && strings.HasPrefix(a.Text("rule"), half)
}

// unmatched returns the indexes of the items of a that b lacks.
func unmatched(a, b []string) (indexes []int) {
	for i, item := range a {
		if !slices.Contains(b, item) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (s site) addRule(c *change, rule, replaced shape.Node) {
	without := s.after.WithoutRules()
	with := without.With(shape.Rules, []any{map[string]any(rule)})
	c.hints = example.HintsIn(rule, replaced)
	c.refusal, c.transition = s.contrast(with, without), c.hints.Mentions("oldSelf")
	switch {
	case vacuous.Holds(rule.Text("rule"), s.before, s.after):
		c.safeBecause("it can fail only on fields or values that are new")
	case !c.transition && s.everyOldValueFits(with):
		c.safeBecause("every value of the old enum complies")
	case c.transition && !rule.Flag("optionalOldSelf"):
		c.Create = Effect{Unaffected, "unaffected, since the rule runs only on updates"}
	}
}

// showRule names a long rule by its message.
func showRule(rule shape.Node) string {
	const limit = 120
	text := strings.Join(strings.Fields(rule.Text("rule")), " ")
	if len(text) > limit && rule.Has("message") {
		return "the one that says " + show(rule["message"])
	}
	return shorten(text, limit)
}
