package lint

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// This file checks the keywords of numbers and strings.

// checkNumbers finds the constants that a number's own type and format cannot hold.
func (v *version) checkNumbers(ctx context.Context, n *shape.Node) {
	if n.Type != "integer" && n.Type != "number" {
		return
	}
	check := func(keyword string, value any, effect string, shown any) {
		number, isNumber := example.Number(value)
		if !isNumber || validate.IsValueValidAgainstRange(value, n.Type, n.Format, "", "") == nil {
			return
		}
		holder, text := "the type "+n.Type, strconv.FormatFloat(number, 'f', -1, 64)
		if n.Format != "" {
			holder = "the format " + n.Format
		}
		// The server drops the formats that it does not know.
		if validate.IsValueValidAgainstRange(value, n.Type, n.OpenAPI.Format, "", "") == nil && !older.NumbersHaveRanges.Undone() {
			effect = "The server does not enforce this format, but a typed client cannot read such a value"
		} else {
			effect = fmt.Sprintf("Since Kubernetes %s, %s", upstream.Release(older.NumbersHaveRanges), effect)
		}
		at := v.atKeyword(n, keyword)
		at.subject += " " + text
		v.show(NumericFormat, Warning, at, fmt.Sprintf("%s has %s, which is outside %s. %s. Change the number, or the format.", keyword, text, holder, effect),
			v.illustrate(ctx, func(e *examples) *Example { return e.refused(ctx, n, shown) }))
	}
	for i, bound := range []*float64{n.Minimum, n.Maximum, n.MultipleOf} {
		if bound != nil {
			check([]string{"minimum", "maximum", "multipleOf"}[i], *bound, "the server refuses every value of the field", nil)
		}
	}
	if n.Default != nil {
		check("default", *n.Default, "the server refuses the CRD", *n.Default)
	}
	for _, member := range n.Enum {
		check("enum", member, "the server refuses that value", member)
	}
}

// checkAnchors finds a pattern that takes more than its matches.
func (v *version) checkAnchors(ctx context.Context, n *shape.Node) {
	if n.Pattern == "" || n.Type != "string" && !n.XIntOrString || len(n.Enum) > 0 {
		return
	}
	p := pattern.Compile(n.Pattern)
	if p == nil || !p.IsUnanchored() || p.TakesAll() {
		return
	}
	// With .* at its ends a pattern needs none.
	whole := pattern.Compile("(?s)^(?:" + n.Pattern + ")$")
	var strays []any
	for _, text := range []string{"!" + p.Samples[0] + "!", p.Samples[0] + "!", "!" + p.Samples[0], " " + p.Samples[0] + " "} {
		if whole != nil && p.MatchString(text) && !whole.MatchString(text) && !slices.Contains(strays, any(text)) {
			strays = append(strays, text)
		}
	}
	if len(strays) > 0 {
		v.show(UnanchoredPattern, Note, v.atKeyword(n, "pattern"), fmt.Sprintf(
			"the pattern takes any string that has a match in it, such as %q. If all of the string must match, write ^(%s)$.", strays[0], n.Pattern),
			v.illustrate(ctx, func(e *examples) *Example {
				c, found := e.Admit(ctx, n.In(e.checker.Root()), strays...)
				return e.judge(ctx, c, found)
			}))
	}
}
