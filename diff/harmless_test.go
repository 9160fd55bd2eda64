package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/diff"
)

// A verdict is a change and the worst class among its findings.
type verdict struct {
	before, after string
	want          diff.Class
}

func judge(t *testing.T, verdicts map[string]verdict) {
	t.Helper()
	for name, v := range verdicts {
		t.Run(name, func(t *testing.T) {
			report := compare(t, v.before, v.after)
			require.NotEmpty(t, report.Findings)
			assert.Equal(t, v.want, report.Class(), "%s", report)
		})
	}
}

func TestWhatAFormatImplies(t *testing.T) {
	added := func(format, keyword string, want diff.Class) verdict {
		return verdict{field(text + ", format: " + format), field(text + ", format: " + format + ", " + keyword), want}
	}
	judge(t, map[string]verdict{
		"uuid":                 added("uuid", "maxLength: 36, minLength: 32", diff.Safe),
		"uuid without dashes":  added("uuid", "minLength: 36", diff.Breaking),
		"uuid cut short":       added("uuid", "maxLength: 35", diff.Breaking),
		"hostname":             added("hostname", "maxLength: 255, minLength: 1", diff.Safe),
		"hostname as in DNS":   added("hostname", "maxLength: 253", diff.Breaking),
		"ipv6":                 added("ipv6", "maxLength: 45", diff.Safe),
		"ipv4 with zeros":      added("ipv4", "maxLength: 15", diff.Breaking),
		"date":                 added("date", "maxLength: 10", diff.Safe),
		"unchecked format":     added("guid", "maxLength: 36", diff.Breaking),
		"pattern":              added("uuid", "pattern: '^[-0-9a-fA-F]+$'", diff.Safe),
		"narrower format":      {field(text + ", format: uuid4"), field(text + ", format: uuid"), diff.Safe},
		"format for a bound":   {field(text + ", format: uuid"), field(text + ", maxLength: 36"), diff.Safe},
		"format for a pattern": {field(text + ", pattern: '^[0-9a-f]{32}$'"), field(text + ", format: uuid"), diff.Safe},
		"format too narrow":    {field(text + ", pattern: '^[0-9a-z]{32}$'"), field(text + ", format: uuid"), diff.Breaking},
	})
}

func TestImmutabilityIsSplit(t *testing.T) {
	const (
		same = "self == oldSelf"
		tags = "tags: {type: array, maxItems: 4, items: {type: integer}, x-kubernetes-list-type: set"
	)
	size := func(own string, above ...string) string { return app(spec("size: {type: integer, "+own+"}", above...)) }
	judge(t, map[string]verdict{
		"into a field":     {size("", rule(same)), size(rule(same)), diff.Safe},
		"into a ratchet":   {size("", rule(same)), size(rule("self >= oldSelf")), diff.Safe},
		"into presence":    {size("", rule(same)), size("", rule("has(self.size) == has(oldSelf.size) && (!has(self.size) || self.size == oldSelf.size)")), diff.Safe},
		"from a selection": {size("", rule("!has(oldSelf.size) || has(self.size) && self.size == oldSelf.size")), size(rule(same)), diff.Safe},
		"with a new field": {size("", rule(same)), app(spec("size: {type: integer, " + rule(same) + "}, zone: {type: string, default: a}")), diff.Safe},
		"into a timestamp": {app(spec("x: {type: string, format: date-time}", rule(same))), field("type: string, format: date-time, " + rule(same)), diff.Safe},
		"into items": {
			app(spec("x: {type: object, additionalProperties: {type: integer}}", rule(same))),
			field("type: object, additionalProperties: {type: integer, " + rule(same) + "}"), diff.Safe,
		},
		"into a set":            {app(spec(tags+"}", rule(same))), app(spec(tags + ", " + rule(same) + "}")), diff.Safe},
		"only about new fields": {size(""), app(spec("size: {type: integer}, zone: {type: string}", rule("has(self.zone) == has(oldSelf.zone)"))), diff.Safe},

		"into growth":        {size("", rule(same)), size(rule("self > oldSelf")), diff.Breaking},
		"from a sibling":     {size("", rule("!has(self.note) || !has(oldSelf.note) || self.note == oldSelf.note")), size(rule(same)), diff.Breaking},
		"from a condition":   {size("", rule("!has(oldSelf.note) || self == oldSelf")), size(rule(same)), diff.Breaking},
		"into an error":      {size("", rule(same)), size("", rule("self.size == oldSelf.size")), diff.Breaking},
		"into a create":      {size("", rule(same)), size("x-kubernetes-validations: [{rule: 'oldSelf.hasValue() && self == oldSelf.value()', optionalOldSelf: true}]"), diff.Breaking},
		"the other way":      {size(rule(same)), size("", rule(same)), diff.Breaking},
		"into a set's order": {app(spec(tags+"}", rule(same))), app(spec(tags + ", " + rule("self.map(i, i) == oldSelf.map(i, i)") + "}")), diff.Breaking},
	})
}

func TestAChoiceGainsAMember(t *testing.T) {
	each := func(format, separator string, names []string) string {
		var parts []string
		for _, name := range names {
			parts = append(parts, fmt.Sprintf(format, name))
		}
		return strings.Join(parts, separator)
	}
	pairs := func(format, separator string, names []string) string {
		var parts []string
		for i, a := range names {
			for _, b := range names[i+1:] {
				parts = append(parts, fmt.Sprintf(format, a, b))
			}
		}
		return strings.Join(parts, separator)
	}
	forms := map[string]func(names ...string) string{
		"sum":       func(n ...string) string { return rule(each("(has(self.%s) ? 1 : 0)", " + ", n) + " <= 1") },
		"exact sum": func(n ...string) string { return rule(each("(has(self.%s) ? 1 : 0)", " + ", n) + " == 1") },
		"filter": func(n ...string) string {
			return rule("[" + each("has(self.%s)", ", ", n) + "].filter(x, x == true).size() <= 1")
		},
		"exists_one": func(n ...string) string { return rule("[" + each("has(self.%s)", ", ", n) + "].exists_one(x, x)") },
		"optionals": func(n ...string) string {
			return rule("[" + each("self.?%s", ", ", n) + "].filter(x, x.hasValue()).size() < 2")
		},
		"pairs": func(n ...string) string { return rule(pairs("!(has(self.%s) && has(self.%s))", " && ", n)) },
		"not":   func(n ...string) string { return "not: {anyOf: [" + pairs("{required: [%s, %s]}", ", ", n) + "]}" },
		"oneOf or none": func(n ...string) string {
			return fmt.Sprintf("oneOf: [{not: {anyOf: [%[1]s]}}, %[1]s]", each("{required: [%s]}", ", ", n))
		},
	}
	const two, three = "a: {type: string}, b: {type: string}", "a: {type: string}, b: {type: string}, c: {type: string}"
	verdicts := map[string]verdict{
		"in other words": {app(spec(two, forms["pairs"]("a", "b"))), app(spec(three, forms["sum"]("a", "b", "c"))), diff.Safe},
		"from not both":  {app(spec(two, "not: {required: [a, b]}")), app(spec(three, forms["not"]("a", "b", "c"))), diff.Safe},
		"beside another change": {
			app(spec(two+", n1: {type: integer}", forms["sum"]("a", "b"))), app(spec(three+", n1: {type: number}", forms["sum"]("a", "b", "c"))), diff.Safe,
		},
	}
	for name, form := range forms {
		verdicts[name] = verdict{app(spec(two, form("a", "b"))), app(spec(three, form("a", "c", "b"))), diff.Safe}
		verdicts[name+", an old field"] = verdict{app(spec(three, form("a", "b"))), app(spec(three, form("a", "b", "c"))), diff.Breaking}
	}
	judge(t, verdicts)

	for name, form := range forms {
		defaulted := compare(t, app(spec(two, form("a", "b"))), app(spec(two+", c: {type: string, default: x}", form("a", "b", "c"))))
		assert.True(t, slices.ContainsFunc(defaulted.Findings, func(f diff.Finding) bool { return f.Keyword != "properties" && f.Class != diff.Safe }), "%s: %s", name, defaulted)
	}
}

func TestARuleThatComparesObjectsReadsAllTheirFields(t *testing.T) {
	pair := func(keywords, written string) string {
		return app(spec("l: {type: array, minItems: 2, maxItems: 2, items: {type: object, properties: {i: {type: integer"+keywords+"}}}}", "required: [l]", rule(written)))
	}
	report := compare(t, pair("", "self.l[0] != self.l[1]"), pair(", default: 0", "self.l[0] != self.l[1] || has(self.note)"))
	i := slices.IndexFunc(report.Findings, func(f diff.Finding) bool { return f.Field == "spec" })
	require.GreaterOrEqual(t, i, 0)
	assert.NotEqual(t, diff.Safe, report.Findings[i].Class, "%s", report)
}

func TestARuleTakesInANewEnumValue(t *testing.T) {
	requirements := func(operators, condition string) string {
		return field("type: array, maxItems: 8, items: {type: object, required: [op], properties: {op: {type: string, enum: [" + operators + "]}, value: {type: string, maxLength: 9}}}, " +
			rule("self.all(r, "+condition+" ? int(r.value) >= 0 : true)"))
	}
	judge(t, map[string]verdict{
		"new": {requirements("In, Gt", "r.op == 'Gt'"), requirements("In, Gt, Gte", "r.op == 'Gt' || r.op == 'Gte'"), diff.Safe},
		"old": {requirements("In, Gt, Gte", "r.op == 'Gt'"), requirements("In, Gt, Gte", "r.op == 'Gt' || r.op == 'Gte'"), diff.Breaking},
	})
}
