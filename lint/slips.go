package lint

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file finds the rules that refuse or admit something else than they seem to.

// checkSides finds an int-or-string of which a rule can take only one side. The compiler
// does not know the type, so nothing shows until a user writes the other.
func (v *version) checkSides(ctx context.Context, r *rule.Rule) {
	for n := range r.Node.All() {
		if !n.XIntOrString || !mayRead(r, n) || v.search(ctx) == nil {
			continue
		}
		for _, side := range []struct {
			name, test string
			isText     bool
		}{{"an integer", "int", false}, {"a string", "string", true}} {
			e := v.search(ctx)
			if c, found := e.Mistype(ctx, e.constraint(r.Node, r.Index), n.In(e.checker.Root()), side.isText); found {
				at := v.atRule(r, "rule")
				at.subject = fmt.Sprintf("%s as %s in %s", n.Field(), side.test, at.subject)
				v.show(IntOrString, Warning, at, fmt.Sprintf(`the rule refuses the object with "no such overload" if %s is %s. `+
					"Test for type(...) == %s first, or convert the value with string(...).", n.Field(), side.name, side.test), e.judge(ctx, c, true))
			}
		}
	}
}

// mayRead reports whether r names each field on the way to n.
func mayRead(r *rule.Rule, n *shape.Node) bool {
	return n == r.Node || (n.IsElement() || r.Names(n.Name)) && mayRead(r, n.Parent)
}

// meansNotAll matches the message of a rule whose author wants no more than one good item.
var meansNotAll = regexp.MustCompile(`(?i)\bat least (one|1)\b|(not|n't) (be )?(all|every)\b|^all .*(not|n't) be\b`)

func (v *version) checkNegatedAll(ctx context.Context, r *rule.Rule) {
	part, mended := r.Syntax.NegatedAll()
	if part == "" || meansNotAll.MatchString(r.Message) {
		return
	}
	// What passes the rule and fails the mended one shows the difference.
	shown := v.illustrate(ctx, func(e *examples) (shown *Example) {
		both := v.newExamples(ctx, v.withRule(r, mended))
		both.Break(ctx, both.constraint(r.Node, len(r.Node.XValidations)), func(c example.Case) bool {
			shown = e.judge(ctx, c, true)
			return true
		})
		return shown
	})
	v.show(NegatedAll, Warning, v.atRule(r, "rule"), fmt.Sprintf(
		"!%s holds as soon as one item does not match, whatever the others are, and fails if there is none. To refuse each item that matches, write %s.",
		part, mended), shown)
}

// checkEnum finds the values that an enum offers and the rules refuse. A rule about nothing but
// that field narrows a shared type on purpose.
func (v *version) checkEnum(ctx context.Context, n *shape.Node) {
	if n.Type != "string" || len(n.Enum) < 2 {
		return
	}
	values, by := v.Unusable(n)
	severity, culprit := Warning, "the rules refuse"
	if slices.ContainsFunc(by, func(r *rule.Rule) bool { return isOnlyAbout(r, n) }) {
		severity = Note
	}
	if len(by) == 1 {
		culprit = fmt.Sprintf("a rule on %s refuses", orRoot(by[0].Node.Field()))
	}
	for _, value := range values {
		at := v.atKeyword(n, "enum")
		at.subject = strconv.Quote(value)
		v.show(UnusableEnum, severity, at, fmt.Sprintf("%s every object that has the value %s here. Mend the rule, or take the value out of the enum.", culprit, at.subject),
			v.illustrate(ctx, func(e *examples) *Example { return e.refused(ctx, n, value) }))
	}
}

func isOnlyAbout(r *rule.Rule, n *shape.Node) bool {
	others := r.Syntax.Fields()
	for _, above := range n.Line() {
		others.Delete(above.Name)
	}
	return others.Len() == 0
}
