package diff

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
)

// wording are the fields of a rule that say how it fails, and not when.
var wording = []string{"message", "messageExpression", "reason", "fieldPath"}

// condition is the same for two rules that differ only in their wording and their layout.
func condition(r mapping) string {
	when := r.Without(wording...)
	when["rule"], when["optionalOldSelf"] = rule.Canonical(r.Text("rule")), r.Flag("optionalOldSelf")
	return example.JSON(when)
}

func conditions(n mapping) (all []string) {
	for _, r := range n.Mappings(xRules) {
		all = append(all, condition(r))
	}
	return all
}

// keptRules returns the rules that both schemas have.
func (s site) keptRules() (kept []any) {
	olds := conditions(s.had)
	for _, r := range s.has.Mappings(xRules) {
		if slices.Contains(olds, condition(r)) {
			kept = append(kept, map[string]any(r))
		}
	}
	return kept
}

func (s site) compareRules() {
	before, after := s.had.Mappings(xRules), s.has.Mappings(xRules)
	olds, news := conditions(s.had), conditions(s.has)
	note := func(i, j int, summary string) *change {
		oldAt, newAt := s.oldAt.Child(xRules), s.newAt.Child(xRules)
		if i >= 0 {
			oldAt = oldAt.At(i)
		}
		if j >= 0 {
			newAt = newAt.At(j)
		}
		c := s.add(xRules, oldAt, newAt, "%s", summary)
		if c.Field, c.path = s.field, s.path; j >= 0 {
			c.Subject = rule.OneLine(after[j].Text("rule"))
		} else {
			c.Subject = rule.OneLine(before[i].Text("rule"))
		}
		return c
	}
	removed, added := unmatched(olds, news), unmatched(news, olds)
	for j, r := range after {
		if i := slices.Index(olds, news[j]); i >= 0 {
			if len(differing(before[i].Only(wording...), r.Only(wording...))) > 0 {
				note(i, j, "only the message of a rule changed: "+showRule(r)).safe()
			}
			continue
		}
		// The rule replaces one with its message or its beginning, or the only one that went.
		k := slices.IndexFunc(removed, func(i int) bool {
			return resembles(before[i], r) || len(removed) == 1 && len(added) == 1
		})
		if k < 0 {
			s.addRule(note(-1, j, "rule added: "+showRule(r)), j, nil)
			continue
		}
		s.addRule(note(removed[k], j, "rule changed: "+showRule(r)), j, before[removed[k]])
		removed = slices.Delete(removed, k, k+1)
	}
	for _, i := range removed {
		note(i, -1, "rule removed: "+showRule(before[i])).safe()
	}
}

func resembles(a, b mapping) bool {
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

func (s site) addRule(c *change, index int, replaced mapping) {
	without := s.after.Rewrite(func(_ *shape.Node, s shape.Props) *shape.Props { s.XValidations = nil; return &s })
	with, r := new(*without), s.has.Mappings(xRules)[index]
	with.XValidations = s.after.XValidations[index : index+1]
	added := rule.New(s.after.XValidations[index], s.after, index)
	c.hints = example.HintsIn(r, replaced)
	c.refusal, c.transition = s.contrast(with, without), added.IsTransition
	switch {
	case rule.Follows(added, s.from.root(), nil):
		c.safeBecause("it can fail only on fields or values that are new")
	case s.followsFromOldRules(added):
		c.safeBecause("whatever passed the old rules passes it")
	case !c.transition && s.everyOldValueFits(with):
		c.safeBecause("every value of the old enum complies")
	case c.transition && !added.RunsOnCreate():
		c.Create = Effect{Unaffected, "unaffected, since the rule runs only on updates"}
	}
}

// followsFromOldRules looks at the old rules, here and above, that saw the value as it is seen now.
// A rule without oldSelf may have failed and been ratcheted, which proves only another that is.
func (s site) followsFromOldRules(added *rule.Rule) bool {
	var given []*rule.Rule
	var beside []*rule.Expr
	for at := &s; at != nil; at = at.parent {
		for i, written := range at.before.XValidations {
			old := rule.New(written, at.after, i)
			if added.IsTransition && !old.IsTransition || at.before.HidesRules() != nil || !readsAlike(at.before, at.after, readingOf(old.Syntax)) {
				continue
			}
			if given = append(given, old); at == &s && old.IsTransition == added.IsTransition && old.RunsOnCreate() == added.RunsOnCreate() {
				beside = append(beside, old.Syntax)
			}
		}
	}
	// Many rules together can be too intricate, where the nearest one would do.
	return rule.Implies(beside, added.Syntax) || len(given) > 0 && rule.Follows(added, s.from.root(), given) ||
		len(given) > 1 && slices.ContainsFunc(given[:min(len(given), rule.MaxOthers)], func(old *rule.Rule) bool { return rule.Follows(added, s.from.root(), []*rule.Rule{old}) })
}

// A reading is what a rule sees of a value: the fields that it names, and perhaps all the others.
type reading struct {
	named sets.Set[string]
	whole bool
}

func readingOf(e *rule.Expr) reading { return reading{e.Fields(), !e.ReadsOnlyNamed()} }

// readsAlike reports whether a rule sees an old value the same under both schemas.
func readsAlike(before, after *shape.Node, r reading) bool {
	view := func(n *shape.Node) []any {
		seen := []any{n.Type, n.Nullable, n.Default, n.XIntOrString, n.KeepsUnknown(), n.XEmbeddedResource, n.XListMapKeys, listType(n)}
		if n.Type == "string" {
			seen = append(seen, n.Format)
		}
		return seen
	}
	if before == nil || after == nil {
		return before == after
	}
	return reflect.DeepEqual(view(before), view(after)) && readsAlike(before.Item, after.Item, r) && readsAlike(entriesOf(before), entriesOf(after), r) &&
		!slices.ContainsFunc(union(before.Properties, after.Properties), func(name string) bool {
			isRead := r.named.Has(name) || r.whole && keptField(before, name) != nil
			return isRead && !readsAlike(before.Property(name), after.Property(name), r)
		})
}

// showRule names a long rule by its message.
func showRule(r mapping) string {
	const limit = 120
	text := rule.OneLine(r.Text("rule"))
	if len(text) > limit && r.Has("message") {
		return "the one that says " + show(r["message"])
	}
	return shorten(text, limit)
}
