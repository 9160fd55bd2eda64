package diff

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/shape"
)

// documentation are the keywords that the write path never reads.
var documentation = []string{"description", "title", "example", "externalDocs"}

// compareKeywords judges each keyword that differs. One that it does not know is a
// finding that stays not judged.
func (s site) compareKeywords() {
	keys := differing(s.had, s.has)
	if slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(documentation, key) }) {
		s.documented = append(s.documented, s)
	}
	for _, key := range keys {
		switch key {
		case "type", xIntOrString, "properties", "required", "items", "additionalProperties", xPreserve: // site.compare
		case "enum":
			s.compareEnum()
		case "minimum", "maximum":
			s.compareRange(key)
		case "exclusiveMinimum", "exclusiveMaximum":
			if bound := strings.ToLower(strings.TrimPrefix(key, "exclusive")); !slices.Contains(keys, bound) {
				s.compareRange(bound)
			}
		case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
			s.compareSize(key)
		case "multipleOf":
			s.compareMultiple()
		case "pattern":
			s.comparePattern()
		case "format":
			s.compareFormat()
		case "allOf", "anyOf", "oneOf", "not":
			s.compareJunctor(key)
		case "nullable":
			s.compareNullable()
		case "default":
			s.compareDefault()
		case xListType:
			s.compareListType(key)
		case xListMapKeys:
			if !slices.Contains(keys, xListType) {
				s.compareListType(key)
			}
		case xMapType:
			s.compareMapType()
		case xEmbedded:
			s.compareEmbedded()
		case xRules:
			s.compareRules()
		default:
			if !slices.Contains(documentation, key) {
				s.note(key, "%s", describe(key, s.had, s.has))
			}
		}
	}
}

// restrictUnless records a change to keywords that restrict a value. Unless it is known
// to be harmless, it has the given class until a proof is found.
func (s site) restrictUnless(harmless bool, unproven Class, keywords ...string) *change {
	c := s.note(keywords[0], "%s", describe(keywords[0], s.had, s.has))
	if unfit := unfitBound(s.after); unfit != "" && unfitBound(s.before) == "" && (keywords[0] == unfit || keywords[0] == "format") {
		c.Summary += "; the type and format cannot hold the " + unfit
		harmless, unproven, keywords = false, NotJudged, append(keywords, unfit, "format")
	}
	had, has := s.had.Only(keywords...), s.has.Only(keywords...)
	c.Subject, c.hints = subjectOf(has), example.HintsIn(has, had)
	if c.widens = harmless; harmless {
		if had.Has(keywords[0]) {
			c.refusal = &contrast{in: s.from, at: s.path, with: bare(s.before, had), without: bare(s.before, nil)}
		}
		return c.safe()
	}
	switch c.refusal = s.contrast(bare(s.after, has), bare(s.after, nil)); {
	case s.everyOldValueFits(c.refusal.with):
		return c.safeBecause("every value of the old enum complies")
	case unproven == Breaking && len(s.keptRules()) == len(s.had.List(xRules)): // a rule that went may have said the same
		return c.is(Breaking, createRefused, storedRatchets)
	}
	return c
}

// unfitBound names a keyword whose number is outside the type of n. The server then refuses every value.
func unfitBound(n *shape.Node) string {
	for i, bound := range []*float64{n.Minimum, n.Maximum, n.MultipleOf} {
		if bound != nil && (n.Type == "integer" || n.Type == "number") && validate.IsValueValidAgainstRange(*bound, n.Type, checkedFormat(n), "", "") != nil {
			return []string{"minimum", "maximum", "multipleOf"}[i]
		}
	}
	return ""
}

// everyOldValueFits reports whether the old schema lists its values, and n admits them all.
func (s site) everyOldValueFits(n *shape.Props) bool {
	if len(s.before.Enum) == 0 {
		return false
	}
	checker, err := example.NewChecker(shape.Versioned(&shape.Props{Type: "object", Properties: map[string]shape.Props{"value": *n}}))
	return err == nil && !slices.ContainsFunc(s.had.List("enum"), func(value any) bool {
		return len(checker.Faults(context.Background(), map[string]any{"value": value}, nil)) > 0
	})
}

// admits reports whether the old schema takes values of a type.
func (s site) admits(types ...string) bool {
	was := typeOf(s.before)
	return was == "any" || slices.Contains(types, was) ||
		was == "int-or-string" && (slices.Contains(types, "integer") || slices.Contains(types, "string"))
}

func (s site) comparePattern() {
	inclusion, witness := pattern.Includes(s.after.Pattern, s.before.Pattern)
	c := s.restrictUnless(inclusion == pattern.Included || s.before.Format != "" && alwaysMatches(s.before, s.after.Pattern) || s.after.Pattern == "" || !s.admits("string"), NotJudged, "pattern")
	if inclusion == pattern.Included {
		inclusion, witness = pattern.Includes(s.before.Pattern, s.after.Pattern)
	}
	if inclusion == pattern.NotIncluded && c.refusal != nil {
		c.values = []any{witness}
	}
}

func (s site) compareEnum() {
	before, after := s.had.List("enum"), s.has.List("enum")
	removed, added := missing(before, after), missing(after, before)
	switch {
	case len(after) == 0:
		s.restrictUnless(true, Safe, "enum")
	case len(before) == 0:
		s.restrictUnless(typeOf(s.before) == "boolean" && !s.before.Nullable && len(missing([]any{true, false}, after)) == 0, Breaking, "enum")
	case len(removed)+len(added) == 0:
		s.note("enum", "enum values reordered").safe()
	default:
		if len(removed) > 0 {
			c := s.restrictUnless(false, Breaking, "enum")
			c.Summary, c.Subject, c.values = "enum value removed: "+showAll(removed), "without "+sorted(removed), removed
		}
		if len(added) > 0 {
			c := s.restrictUnless(true, Safe, "enum")
			c.Summary, c.Subject, c.values = "enum value added: "+showAll(added), "with "+sorted(added), added
		}
	}
}

// upperBound returns the greatest value that n admits by its maximum, or by its minimum
// the negative of the least, and whether that value is itself left out.
func upperBound(n *shape.Node, key string) (bound *big.Float, exclusive bool) {
	sign, written, exclusive := 1.0, n.Maximum, n.ExclusiveMaximum
	if key == "minimum" {
		sign, written, exclusive = -1, n.Minimum, n.ExclusiveMinimum
	}
	limit, exclusive := sign*ptr.Deref(written, math.Inf(int(sign))), written != nil && exclusive
	if n.Type != "integer" && !n.XIntOrString {
		return big.NewFloat(limit), exclusive
	}
	if checkedFormat(n) == "int32" {
		limit = min(limit, math.MaxInt32+(1-sign)/2)
	}
	bound = big.NewFloat(math.Floor(limit)).SetPrec(128) // enough to count to the last int64
	if exclusive && limit == math.Floor(limit) {
		bound.Sub(bound, big.NewFloat(1))
	}
	return bound, false
}

func (s site) compareRange(key string) {
	flag := "exclusiveM" + key[1:]
	was, wasExclusive := upperBound(s.before, key)
	is, isExclusive := upperBound(shape.Outline(bare(s.before, s.has.Only(key, flag))), key)
	order := was.Cmp(is)
	c := s.restrictUnless(!s.admits("integer", "number") || order < 0 || order == 0 && (wasExclusive || !isExclusive), Breaking, key, flag)
	if equal(s.had[key], s.has[key]) {
		c.Keyword, c.Summary = flag, describe(flag, s.had, s.has)
	} else if s.had.Flag(flag) != s.has.Flag(flag) {
		c.Summary += ", and " + describe(flag, s.had, s.has)
	}
}

func (s site) compareSize(key string) {
	unit := key[len("min"):]
	least, most := s.had.Number("min"+unit, 0), s.had.Number("max"+unit, math.Inf(1))
	switch unit {
	case "Length":
		shortest, longest := lengthsOf(s.before)
		least, most = max(least, shortest), min(most, longest)
	case "Properties":
		least = max(least, float64(sets.New(s.before.Required...).Len()))
		if entriesOf(s.before) == nil && !s.before.KeepsUnknown() && !s.isResource() {
			most = min(most, float64(len(union(s.before.Properties, s.after.Properties))))
		}
	}
	harmless := s.has.Number(key, 0) <= least
	if strings.HasPrefix(key, "max") {
		harmless = s.has.Number(key, math.Inf(1)) >= most
	}
	applies := map[string]string{"Length": "string", "Items": "array", "Properties": "object"}[unit]
	s.restrictUnless(harmless || !s.admits(applies), Breaking, key)
}

func (s site) compareMultiple() {
	const key = "multipleOf"
	was, is := s.had.Number(key, 0), s.has.Number(key, 0)
	if was == 0 && typeOf(s.before) == "integer" {
		was = 1
	}
	// The server divides fractions in floating point, so only whole steps are reasoned about.
	divides := was > 0 && is == math.Trunc(is) && math.Mod(was, is) == 0
	unproven := Breaking
	if steps := was / is; was > 0 && math.Abs(steps-math.Round(steps)) < 1e-9*steps {
		unproven = NotJudged
	}
	s.restrictUnless(is == 0 || divides || !s.admits("integer", "number"), unproven, key)
}
