package generate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite/generate"
)

// edited returns text with an edit that is written as "old => new".
func edited(t *testing.T, text, edit string) string {
	t.Helper()
	old, replacement, _ := strings.Cut(edit, " => ")
	require.Contains(t, text, old)
	return strings.Replace(text, old, replacement, 1)
}

// some returns all the edits, or under -short the first.
func some(edits []string) []string {
	if testing.Short() {
		return edits[:1]
	}
	return edits
}

func TestASuiteNoticesEditsOfKeywords(t *testing.T) {
	crd := crdText(`required: [tier], properties: {
  tier: {type: string, enum: [slow, fast]}, timeout: {type: string, default: 60s}, note: {type: string, minLength: 0},
  size: {type: integer, minimum: 1, maximum: 9}, unit: {type: string, pattern: '^(Mi|Gi)$'},
  tags: {type: array, items: {type: string}},
  ports: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port], items: {type: object, required: [port],
    properties: {port: {type: integer}, protocol: {type: string, default: TCP}, tls: {type: object, properties: {ca: {type: string}}}}}},
  retry: {type: object, default: {}, properties: {times: {type: integer, default: 3}}}}`,
		"properties: {phase: {type: string, default: New}, seen: {type: integer}}")
	result := run(t, generate.Options{}, crd)
	require.Empty(t, failures(t, result.YAML, crd))
	for _, edit := range some([]string{
		"[slow, fast] => [slow, fast, free]", "[slow, fast] => [slow]",
		"default: 60s => default: 1s", ", default: 60s => ", "default: TCP => default: UDP", "default: 3 => default: 4", "default: {}, => ", "default: New => default: Old",
		"ca: {type: string} => ca: {type: string, default: a}",
		"minimum: 1 => minimum: 0", "minimum: 1 => minimum: 2", "maximum: 9 => maximum: 9, exclusiveMaximum: true", "minLength: 0 => minLength: 1",
		"required: [tier], => ", "required: [tier] => required: [tier, unit]", "required: [port] => required: [port, tls]",
		"tls: {type: object, => tls: {type: object, required: [ca],", "status: {type: object, => status: {type: object, required: [seen],",
		"^(Mi => (Mi", "Gi)$ => Gi)", "Mi|Gi => Mi",
		"tags: {type: array, => tags: {type: array, x-kubernetes-list-type: set,", "keys: [port] => keys: [port, protocol]",
		"x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port], => ",
		"ca: {type: string} => cert: {type: string}", "seen: {type: integer} => seen: {type: string}",
	}) {
		assert.NotEmpty(t, failures(t, result.YAML, edited(t, crd, edit)), edit)
	}
	for _, harmless := range []string{"[slow, fast] => [fast, slow]", "tier: { => zone: {type: string}, tier: {description: How fast., "} {
		assert.Empty(t, failures(t, result.YAML, edited(t, crd, harmless)), harmless)
	}
}

func TestASuiteNoticesEditsOfRules(t *testing.T) {
	for expression, edits := range map[string][]string{
		"!has(self.a) || !has(self.b) || self.a + 10 <= self.b": {"!has(self.a) ||  => ", "!has(self.b) ||  => ", "<= => <", "<= => >=", "10 => 11", "10 => 9", " + 10 => "},
		"has(self.kind) && self.kind in ['A', 'C'] ? has(self.s) || has(self.t) : true": {
			"has(self.kind) &&  => ", "'A',  => ", ", 'C' => ", "'C' => 'B'", "has(self.s) ||  => ", " || has(self.t) => ", "true => false",
		},
		"has(self.s) && size(self.s) > 3":                                            {"has(self.s) &&  => ", "> => >=", "3 => 4"},
		"[has(self.a), has(self.b), has(self.s)].filter(x, x).size() <= 1":           {"has(self.a),  => ", "has(self.b),  => ", ", has(self.s) => ", "<= => ==", "1 => 2"},
		"(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) + (has(self.s) ? 1 : 0) == 1": {"(has(self.a) ? 1 : 0) +  => ", " + (has(self.s) ? 1 : 0) => ", "== => <=", "== => >="},
		"!has(self.s) || self.s.matches('^(dev|prod)-[a-z]+$')":                      {"^ => ", "$ => ", "dev| => ", "|prod => "},
		"!has(self.s) || self.s.startsWith('s3://') || self.s.endsWith('.git')":      {"s3:// => s3:/", "s3:// => gs://", ".git => git", " || self.s.endsWith('.git') => "},
		"!has(self.wait) || self.wait >= duration('30s')":                            {">= => >", "30s => 31s", "30s => 29s"},
		"!has(self.labels) || self.labels.all(k, k != 'owner' && size(k) < 12)":      {"k != 'owner' &&  => ", "12 => 13", "12 => 11", ".all => .exists"},
		"!has(self.a) || !has(oldSelf.a) || self.a >= oldSelf.a || self.a == 0":      {">= => >", " || self.a == 0 => ", "!has(oldSelf.a) ||  => "},
		"!has(self.ports) || self.ports.all(p, !has(p.port) || self.ports.exists_one(q, has(q.port) && p.port == q.port && p.name == q.name))": {
			" && p.name == q.name => ", " && p.port == q.port => ", "has(q.port) &&  => ", "!has(p.port) ||  => ", "exists_one => exists",
		},
	} {
		t.Run(expression, func(t *testing.T) {
			t.Parallel()
			// With no message, the case would hold the rule's text.
			with := func(rule string) string {
				return crdText(fields+fmt.Sprintf("x-kubernetes-validations: [{rule: %q, message: no good}]", rule), "")
			}
			result := run(t, generate.Options{Scope: coverage.Scope{OnlyCEL: true}}, with(expression))
			assert.Empty(t, failures(t, result.YAML, with("!(!("+expression+"))")))
			for _, edit := range some(edits) {
				assert.NotEmpty(t, failures(t, result.YAML, with(edited(t, expression, edit))), edit)
			}
		})
	}
}

func TestARedundantConditionIsListed(t *testing.T) {
	result := run(t, generate.Options{}, crdText("properties: {x: {type: string, minLength: 1, "+rules("self == '' || self.startsWith('a')")+"}}", ""))
	assert.Regexp(t, `(?s)^Conditions that may be redundant.*\n +self == ""\n\n`, summary(t, result))
}

func TestRulesThatFailTogetherShareACase(t *testing.T) {
	crd := crdText("properties: {a: {type: integer, maximum: 1}, x: {type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: integer}, "+
		rules("self.all(a, self.exists_one(b, a == b))")+"}}", "")
	result := run(t, generate.Options{}, crd)
	assert.Len(t, result.Gaps, 2)
	assert.NotEmpty(t, failures(t, result.YAML, edited(t, crd, "type: set => type: atomic")))
}

func TestNoCaseQuotesTheServer(t *testing.T) {
	result := run(t, generate.Options{}, crdText(`required: [s], minProperties: 1, properties: {s: {type: string, minLength: 2}, l: {type: array, minItems: 1, items: {type: string}},
  u: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}}`, ""))
	assert.Contains(t, string(result.YAML), "keyword: {minLength: 2}")
	assert.NotRegexp(t, "containing|message", string(result.YAML))
}

func TestLongValuesAreWrittenShort(t *testing.T) {
	result := run(t, generate.Options{}, crdText(`properties: {
  s: {type: string, maxLength: 65000}, url: {type: string, maxLength: 2048, pattern: '^https://[a-z]+[.]com$'},
  ports: {type: array, maxItems: 500, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port],
    items: {type: object, required: [name, port], properties: {name: {type: string}, port: {type: integer}}}},
  labels: {type: object, maxProperties: 200, additionalProperties: {type: string}}}`, ""))
	assert.Empty(t, result.Gaps)
	assert.NotContains(t, summary(t, result), "last value")
	_, cases, _ := strings.Cut(string(result.YAML), "\ncases:\n")
	assert.Less(t, len(cases), 4000, cases)
}

func TestOddFieldsGetTheirCases(t *testing.T) {
	for _, keywords := range []string{
		`properties: {"match[]": {type: integer, maximum: 1}, "a[*]": {type: integer, maximum: 1}, "a=b": {type: integer, default: 1, maximum: 1}}`,
		`properties: {l: {type: array, items: {type: object, required: ["x["], properties: {"x[": {type: integer, maximum: 1}}}}}`,
		"properties: {x: {type: object, minProperties: 1, maxProperties: 1, properties: {filter: {type: object}, id: {type: string, format: uuid}}}}",
		`properties: {a: {type: string, minLength: 3, pattern: '^[^/]+$'}, b: {type: string, pattern: '^[^@]*$'}, c: {type: string, pattern: '[^%]$', minLength: 1}}`,
		"properties: {a: {type: string, maxLength: 9, " + rules("self.matches('^[^~]*$')") + "}}",
	} {
		assert.Empty(t, run(t, generate.Options{}, crdText(keywords, "")).Gaps, keywords)
	}
}

func TestALargeSampleIsWrittenOnce(t *testing.T) {
	keywords := "properties: {script: {type: string}"
	for i := range 40 {
		keywords += fmt.Sprintf(", f%d: {type: integer, maximum: 10}", i)
	}
	script := strings.Repeat("echo hello; ", 50_000)
	result := run(t, generate.Options{Scope: coverage.Scope{Paths: []string{"spec.f1", "spec.f2"}}, Samples: []pipeline.Source{pipeline.YAML(
		"{apiVersion: example.com/v1, kind: App, metadata: {name: a}, spec: {script: '" + script + "'}}")}}, crdText(keywords+"}", ""))
	assert.Len(t, result.Broken, 2)
	assert.NotContains(t, string(result.YAML), "*app", "an alias counts as a copy when the suite is read")
}

func TestManyRequiredFieldsShareACase(t *testing.T) {
	var names, properties []string
	for i := range 30 {
		names, properties = append(names, fmt.Sprint("f", i)), append(properties, fmt.Sprintf("f%d: {type: integer}", i))
	}
	crd := crdText("required: ["+strings.Join(names, ", ")+"], properties: {"+strings.Join(properties, ", ")+"}", "")
	result := run(t, generate.Options{}, crd)
	assert.Len(t, result.Broken, 30)
	assert.Equal(t, []string{"spec lacks its 30 required fields"}, failures(t, result.YAML, edited(t, crd, "f17,  => ")))
}

func TestTheStandardConditionIsLeftOut(t *testing.T) {
	const conditions = `properties: {conditions: {type: array, maxItems: 8, items: {type: object, required: [lastTransitionTime, message, reason, status, type], properties: {
  lastTransitionTime: {type: string, format: date-time}, message: {type: string, maxLength: 32768}, observedGeneration: {type: integer, format: int64, minimum: 0},
  reason: {type: string, maxLength: 1024, minLength: 1, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$'}, status: {type: string, enum: ["True", "False", Unknown]},
  type: {type: string, maxLength: 316, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$'}}}}}`
	standard := run(t, generate.Options{}, crdText("", conditions))
	assert.Contains(t, summary(t, standard), "1 of 1 schema rule and 0 of 0 CEL rules; 14 more are those of the standard Condition")
	assert.Len(t, run(t, generate.Options{}, crdText("", edited(t, conditions, "32768 => 100"))).Broken, 15)
}

func TestEqualVersionsEachGetTheCases(t *testing.T) {
	first := crdText("properties: {a: {type: integer, default: 1, maximum: 5}}", "")
	_, version, _ := strings.Cut(first, "  versions:\n")
	second := edited(t, edited(t, version, "v1 => v2"), "storage: true => storage: false")
	result := run(t, generate.Options{}, first+second)
	assert.Len(t, result.Broken, 2)
	assert.Equal(t, []string{"App v2: spec.a is above 5"}, failures(t, result.YAML, first+edited(t, second, "5 => 6")))
}

func TestDefaultsArePinnedWithoutAnyRule(t *testing.T) {
	crd := crdText("properties: {a: {type: integer, default: 1}}", "")
	assert.NotEmpty(t, failures(t, run(t, generate.Options{}, crd).YAML, edited(t, crd, "default: 1 => default: 2")))
}

func TestAVersionMayHaveFieldsThatAreNotStored(t *testing.T) {
	crd := crdText("properties: {a: {type: string}}", "") + `  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {spec:
      {type: object, properties: {a: {type: string}, retry: {type: object, properties: {times: {type: integer, maximum: 3}}}}}}}}}`
	result := run(t, generate.Options{}, crd)
	assert.NotContains(t, summary(t, result), "last value")
	assert.NotEmpty(t, failures(t, result.YAML, edited(t, crd, "retry: {type: object, => retry: {type: object, required: [times],")))
}

func TestARuleMayTakeAFreedomAway(t *testing.T) {
	result := run(t, generate.Options{}, crdText("properties: {a: {type: integer}}, "+rules("has(self.a)"), "default: {}"))
	assert.Empty(t, result.Gaps)
	assert.NotContains(t, string(result.YAML), "spec.a may be left out")
}
