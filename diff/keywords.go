package diff

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/upstream"
)

// documentation are the keywords that the write path never reads.
var documentation = []string{"description", "title", "example", "externalDocs"}

// compareKeywords judges each keyword that differs. One that it does not know is a
// finding that stays not judged.
func (s site) compareKeywords() {
	keys := differing(s.before, s.after)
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
				s.note(key, "%s", describe(key, s.before, s.after))
			}
		}
	}
}

// restrictUnless records a change to keywords that restrict a value. Unless it is known
// to be harmless, it has the given class until a proof is found.
func (s site) restrictUnless(harmless bool, unproven Class, keywords ...string) *change {
	c := s.note(keywords[0], "%s", describe(keywords[0], s.before, s.after))
	if unfit := unfitBound(s.after); unfit != "" && unfitBound(s.before) == "" && (keywords[0] == unfit || keywords[0] == "format") {
		c.Summary += "; the type and format cannot hold the " + unfit
		harmless, unproven, keywords = false, NotJudged, append(keywords, unfit, "format")
	}
	c.Subject = subjectOf(s.after.Only(keywords...))
	c.hints = example.HintsIn(s.after.Only(keywords...), s.before.Only(keywords...))
	from, n := s.to, s.after
	if c.widens = harmless; harmless {
		from, n = s.from, s.before
	}
	with := n.Bare()
	for _, key := range keywords {
		with = with.With(key, n[key])
	}
	c.refusal = &contrast{with: from.root.Spine(s.path, with), without: from.root.Spine(s.path, n.Bare())}
	switch {
	case harmless:
		if !n.Has(keywords[0]) {
			c.refusal = nil
		}
		return c.safe()
	case s.everyOldValueFits(with):
		return c.safeBecause("every value of the old enum complies")
	case unproven == Breaking && len(s.keptRules()) == len(s.before.List(xRules)): // a rule that went may have said the same
		return c.is(Breaking, createRefused, storedRatchets)
	}
	return c
}

// unfitBound names a keyword whose number is outside the type of n. The server then refuses every value.
func unfitBound(n fragment) string {
	for _, key := range []string{"minimum", "maximum", "multipleOf"} {
		if n.Has(key) && (n.Type() == "integer" || n.Type() == "number") &&
			validate.IsValueValidAgainstRange(n.Number(key, 0), n.Type(), checkedFormat(n), "", "") != nil {
			return key
		}
	}
	return ""
}

// everyOldValueFits reports whether the old schema lists its values, and n admits them all.
func (s site) everyOldValueFits(n fragment) bool {
	if !s.before.Has("enum") {
		return false
	}
	checker, err := compile(fragment{"type": "object"}.With("properties", fragment{}.With("value", n)))
	return err == nil && !slices.ContainsFunc(s.before.List("enum"), func(value any) bool {
		return len(checker.Faults(context.Background(), map[string]any{"value": value}, nil)) > 0
	})
}

// admits reports whether the old schema takes values of a type.
func (s site) admits(types ...string) bool {
	was := s.before.Type()
	return was == "any" || slices.Contains(types, was) ||
		was == "int-or-string" && (slices.Contains(types, "integer") || slices.Contains(types, "string"))
}

func (s site) comparePattern() {
	const key = "pattern"
	inclusion, witness := pattern.Includes(s.after.Text(key), s.before.Text(key))
	c := s.restrictUnless(inclusion == pattern.Included || !s.after.Has(key) || !s.admits("string"), NotJudged, key)
	if inclusion == pattern.Included {
		inclusion, witness = pattern.Includes(s.before.Text(key), s.after.Text(key))
	}
	if inclusion == pattern.NotIncluded && c.refusal != nil {
		c.values = []any{witness}
	}
}

func (s site) compareEnum() {
	before, after := s.before.List("enum"), s.after.List("enum")
	removed, added := missing(before, after), missing(after, before)
	switch {
	case len(after) == 0:
		s.restrictUnless(true, Safe, "enum")
	case len(before) == 0:
		s.restrictUnless(s.before.Type() == "boolean" && !s.before.Flag("nullable") && len(missing([]any{true, false}, after)) == 0, Breaking, "enum")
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
func upperBound(n fragment, key string) (bound *big.Float, exclusive bool) {
	sign, flag := 1.0, "exclusiveMaximum"
	if key == "minimum" {
		sign, flag = -1, "exclusiveMinimum"
	}
	limit, exclusive := sign*n.Number(key, math.Inf(int(sign))), n.Has(key) && n.Flag(flag)
	if n.Type() == "number" || n.Type() == "any" {
		return big.NewFloat(limit), exclusive
	}
	if n.Text("format") == "int32" {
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
	is, isExclusive := upperBound(s.before.Only("type", xIntOrString).With(key, s.after[key]).With(flag, s.after[flag]), key)
	order := was.Cmp(is)
	c := s.restrictUnless(!s.admits("integer", "number") || order < 0 || order == 0 && (wasExclusive || !isExclusive), Breaking, key, flag)
	if equal(s.before[key], s.after[key]) {
		c.Keyword, c.Summary = flag, describe(flag, s.before, s.after)
	} else if s.before.Flag(flag) != s.after.Flag(flag) {
		c.Summary += ", and " + describe(flag, s.before, s.after)
	}
}

func (s site) compareSize(key string) {
	unit := key[len("min"):]
	least, most := s.before.Number("min"+unit, 0), s.before.Number("max"+unit, math.Inf(1))
	switch unit {
	case "Length":
		shortest, longest := pattern.Lengths(s.before.Text("pattern"))
		least, most = max(least, shortest), min(most, longest)
	case "Properties":
		least = max(least, float64(sets.New(s.before.Texts("required")...).Len()))
		if s.before.Values() == nil && !s.before.Flag(xPreserve) && !s.isResource() {
			most = min(most, float64(len(union(s.before.Node("properties"), s.after.Node("properties")))))
		}
	}
	harmless := s.after.Number(key, 0) <= least
	if strings.HasPrefix(key, "max") {
		harmless = s.after.Number(key, math.Inf(1)) >= most
	}
	applies := map[string]string{"Length": "string", "Items": "array", "Properties": "object"}[unit]
	s.restrictUnless(harmless || !s.admits(applies), Breaking, key)
}

func (s site) compareMultiple() {
	const key = "multipleOf"
	was, is := s.before.Number(key, 0), s.after.Number(key, 0)
	if was == 0 && s.before.Type() == "integer" {
		was = 1
	}
	// The server divides fractions in floating point, so only whole steps are reasoned about.
	divides := was > 0 && is == math.Trunc(is) && math.Mod(was, is) == 0
	s.restrictUnless(is == 0 || divides || !s.admits("integer", "number"), Breaking, key)
}

// checkedFormat returns the format of n, unless it is one that the server does not check.
func checkedFormat(n fragment) string {
	s := &spec.Schema{SchemaProps: spec.SchemaProps{Format: n.Text("format")}}
	if n.Has("type") {
		s.Type = []string{n.Text("type")}
	}
	if err := validation.StripUnsupportedFormatsPostProcessorForVersion(upstream.Current().Compatibility())(s); err != nil {
		return n.Text("format")
	}
	if s.Format == "int64" || s.Format == "double" || s.Format == "password" {
		return ""
	}
	return strings.ReplaceAll(s.Format, "-", "")
}

func fitsInt32(n fragment) bool {
	return n.Text("format") == "int32" || n.Number("minimum", math.Inf(-1)) >= math.MinInt32 && n.Number("maximum", math.Inf(1)) <= math.MaxInt32
}

func (s site) compareFormat() {
	was, is := checkedFormat(s.before), checkedFormat(s.after)
	c := s.restrictUnless(is == "" || is == was || is == "int32" && fitsInt32(s.before), NotJudged, "format")
	if retyped := []string{"byte", "date", "datetime", "duration"}; was != is && (slices.Contains(retyped, was) || slices.Contains(retyped, is)) {
		s.mindRules(c)
	}
}

func (s site) compareJunctor(key string) {
	before, after := s.before.List(key), s.after.List(key)
	dropped, gained := len(missing(before, after)) > 0, missing(after, before)
	mayMatchOld := func(branch any) bool { return !s.needsNewField(branch.(map[string]any)) }
	harmless := !s.after.Has(key) || key == "allOf" && len(gained) == 0 || key == "anyOf" && s.before.Has(key) && !dropped ||
		key == "oneOf" && s.before.Has(key) && !dropped && len(after) == len(before)+len(gained) && !slices.ContainsFunc(gained, mayMatchOld)
	s.restrictUnless(harmless, NotJudged, key)
}

// needsNewField reports whether a junctor's branch requires a field that no old object has.
func (s site) needsNewField(branch fragment) bool {
	return s.before.Type() == "object" && s.before.Values() == nil && !s.before.Flag(xPreserve) && !s.isResource() &&
		slices.ContainsFunc(branch.Texts("required"), func(name string) bool {
			return s.before.Field(name) == nil && s.after.Field(name) != nil && !s.after.Field(name).Has("default")
		})
}
