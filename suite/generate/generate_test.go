package generate_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/suite"
	"github.com/admitsim/admitsim/suite/generate"
)

// crdText returns a CRD whose spec and status have the given keywords beside their types.
func crdText(spec, status string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, ` + spec + `}
          status: {type: object, ` + status + "}\n"
}

func rules(expressions ...string) string {
	var entries []string
	for _, e := range expressions {
		entries = append(entries, fmt.Sprintf("{rule: %q}", e))
	}
	return "x-kubernetes-validations: [" + strings.Join(entries, ", ") + "]"
}

func run(t *testing.T, opts generate.Options, crd string) *generate.Result {
	t.Helper()
	result, err := generate.Suite(t.Context(), opts, pipeline.YAML(crd))
	require.NoError(t, err)
	return result
}

func summary(t *testing.T, result *generate.Result) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, result.WriteText(&text))
	return text.String()
}

// failures runs a suite against a CRD in place of the one that it loads.
func failures(t *testing.T, text []byte, crd string, opts ...pipeline.Option) (names []string) {
	t.Helper()
	var decoded map[string]any
	require.NoError(t, yaml.Unmarshal(text, &decoded))
	delete(decoded, "load")
	parsed, err := suite.Parse("suite.json", []byte(example.JSON(decoded)))
	require.NoError(t, err)
	outcomes, err := parsed.Run(t.Context(), suite.Options{Pipeline: append(opts, pipeline.Load(pipeline.YAML(crd)))})
	require.NoError(t, err)
	for _, o := range outcomes {
		if require.NoError(t, o.Err); !o.Passed() {
			names = append(names, o.Name)
		}
	}
	return names
}

const fields = `properties: {
  a: {type: integer}, b: {type: integer}, flag: {type: boolean}, kind: {type: string, enum: [A, B, C]}, either: {x-kubernetes-int-or-string: true, maxLength: 20},
  s: {type: string, maxLength: 64}, t: {type: string, maxLength: 64}, wait: {type: string, format: duration}, at: {type: string, format: date-time},
  names: {type: array, maxItems: 8, items: {type: string, maxLength: 16}},
  others: {type: array, maxItems: 8, items: {type: string, maxLength: 16}},
  ports: {type: array, maxItems: 8, items: {type: object, required: [name], properties: {name: {type: string, maxLength: 16}, port: {type: integer}}}},
  labels: {type: object, maxProperties: 8, additionalProperties: {type: string, maxLength: 16}}}, `

func TestEachSortOfRuleGetsACaseThatNeedsIt(t *testing.T) {
	for _, expression := range []string{
		"has(self.a)",
		"has(self.a) != has(self.b)",
		"[has(self.a), has(self.b), has(self.s)].filter(x, x).size() <= 1",
		"(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) == 1",
		"has(self.kind) && self.kind == 'C' ? has(self.s) : true",
		"!has(self.a) || !has(self.b) || self.a + 100 > 2 * self.b",
		"!self.?flag.orValue(false) || self.?a.orValue(0) != 4321",
		"self.?s.optMap(s, s.endsWith('.internal')).orValue(true)",
		"!has(self.s) || size(self.s) < 40",
		"!has(self.s) || !(self.s in ['root', 'admin'])",
		"!has(self.s) || !has(self.names) || !(self.s in self.names)",
		"!has(self.s) || !has(self.t) || !self.s.startsWith(self.t + '/')",
		"!has(self.s) || !self.s.matches('^kube-[0-9]{3}$')",
		"!has(self.s) || !isQuantity(self.s) || quantity(self.s).isLessThan(quantity('2Gi'))",
		"!has(self.s) || !isIP(self.s) || ip(self.s).family() == 4",
		"!has(self.s) || !has(self.t) || !isCIDR(self.s) || !isIP(self.t) || cidr(self.s).containsIP(self.t)",
		"!has(self.s) || !isURL(self.s) || url(self.s).getScheme() == 'https'",
		"!has(self.s) || !has(self.t) || duration(self.s) <= duration(self.t)",
		"!has(self.wait) || self.wait <= duration('90m')",
		"!has(self.at) || self.at < timestamp('2025-01-01T00:00:00Z')",
		"!has(self.either) || type(self.either) == string || self.either < 50",
		"!has(self.names) || self.names.all(x, self.names.exists_one(y, x == y))",
		"!has(self.ports) || self.ports.all(p, self.ports.all(q, p.name == q.name ? has(p.port) == has(q.port) : true))",
		"!has(self.names) || !sets.intersects(self.names, ['all'])",
		"!has(self.ports) || self.ports.all(p, !has(p.port) || self.ports.exists_one(q, has(q.port) && p.port == q.port))",
		"!has(self.ports) || self.ports.filter(p, has(p.port)).map(p, p.port).sum() < 1000",
		"!has(self.ports) || self.ports.filter(p, p.name == 'web').size() <= 2",
		"!has(self.labels) || self.labels.all(k, !k.startsWith('k8s.io/'))",
		"!has(self.labels) || self.labels.all(k, v, v != '')",
		"!has(self.labels) || !('owner' in self.labels)",
		"!has(self.names) || self.names.distinct().size() == self.names.size()",
		"!has(self.ports) || self.ports.map(p, p.name).distinct().size() == self.ports.size()",
		"!has(self.names) || self.names.all(i, v, self.names.indexOf(v) == i)",
		"!has(self.names) || self.names.isSorted()",
		"!has(self.names) || !has(self.others) || !sets.intersects(self.names, self.others)",
		"!has(self.s) || self.s.trim() == self.s",
		"!has(self.s) || !isURL(self.s) || url(self.s).getHostname() != 'localhost'",
		"!has(self.s) || !self.s.contains(':') || int(self.s.split(':')[1]) < 65536",
		"self == oldSelf",
		"!has(oldSelf.a) || has(self.a)",
		"!has(self.a) || !has(oldSelf.a) || self.a >= oldSelf.a",
		"!has(self.names) || !has(oldSelf.names) || oldSelf.names.all(x, x in self.names)",
	} {
		t.Run(expression, func(t *testing.T) {
			crd := crdText(fields+rules(expression), "")
			result := run(t, generate.Options{Scope: coverage.Scope{OnlyCEL: true}}, crd)
			require.Empty(t, result.Gaps)
			assert.Empty(t, failures(t, result.YAML, crd))
			assert.NotEmpty(t, failures(t, result.YAML, crdText(fields, "")), "%s", result.YAML)
		})
	}
}

func TestEachKeywordGetsACaseThatNeedsIt(t *testing.T) {
	const (
		texts = "type: array, items: {type: string}"
		pair  = "type: object, properties: {a: {type: string}, b: {type: string}}"
		named = "type: array, items: {type: object, properties: {name: {type: string, default: a}}}"
		open  = "type: object, additionalProperties: {type: string}"
	)
	for _, tc := range []struct{ rest, keyword, breach, lastValue string }{
		{pair, "required: [a]", "spec.x.a is missing", ""},
		{"type: string", "enum: [a, Unknown]", "spec.x is none of the listed values", ""},
		{"type: integer", "enum: [1, 2]", "spec.x is none of the listed values", ""},
		{"type: string", "pattern: '^[^ ]*$'", "spec.x does not match its pattern", ""},
		{"type: string", "format: ipv4", "spec.x is not a valid ipv4", ""},
		{"type: string", "minLength: 1", "spec.x is empty", "spec.x may have just 1 character"},
		{"type: string, pattern: '^(ab|c){1,40}-[0-9]$'", "maxLength: 21", "spec.x has more than 21 characters", "spec.x may have 21 characters"},
		{"type: integer", "minimum: 0", "spec.x is below 0", "spec.x may be as low as 0"},
		{"type: integer, exclusiveMaximum: true, multipleOf: 5", "maximum: 20", "spec.x is above 15", "spec.x may be as high as 15"},
		{"type: number", "maximum: 0.5", "spec.x is above 0.5", "spec.x may be as high as 0.5"},
		{"type: integer", "multipleOf: 4", "spec.x is not a multiple of 4", ""},
		{texts, "minItems: 2", "spec.x has fewer than 2 items", "spec.x may have just 2 items"},
		{texts + ", x-kubernetes-list-type: set", "maxItems: 20", "spec.x has more than 20 items", "spec.x may have 20 items"},
		{open, "maxProperties: 3", "spec.x has more than 3 fields", "spec.x may have 3 fields"},
		{pair, "minProperties: 1", "spec.x is empty", "spec.x may have just 1 field"},
		{texts, "x-kubernetes-list-type: set", "spec.x has a duplicate", ""},
		{named, "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]", "spec.x has a duplicate", ""},
		{pair, "oneOf: [{required: [a]}, {required: [b]}]", "spec.x does not satisfy its oneOf", ""},
		{pair, "anyOf: [{required: [a]}, {required: [b]}]", "spec.x does not satisfy its anyOf", ""},
		{pair, "allOf: [{required: [a]}]", "spec.x does not satisfy its allOf", ""},
		{"type: string", "not: {enum: [root]}", "spec.x matches what it must not", ""},
	} {
		t.Run(tc.keyword, func(t *testing.T) {
			with := func(keywords string) string { return crdText("properties: {x: {"+keywords+"}}", "") }
			result := run(t, generate.Options{}, with(tc.rest+", "+tc.keyword))
			require.Empty(t, result.Gaps)
			assert.NotContains(t, summary(t, result), "last value")
			assert.Contains(t, string(result.YAML), tc.lastValue)
			assert.Equal(t, []string{tc.breach}, failures(t, result.YAML, with(tc.rest)))
		})
	}
}

func TestTheRestOfTheObjectIsRepaired(t *testing.T) {
	spec := fields + "required: [kind], " + rules(
		"(self.kind == 'B') == has(self.ports)", "!has(self.ports) || has(self.s) && isURL(self.s)", "has(self.a) && self.a > 100",
		"!has(self.ports) || self.ports.all(p, self.ports.exists_one(q, p.name == q.name))")
	crd := crdText(spec, "properties: {count: {type: integer, minimum: 0, "+rules("self >= oldSelf")+"}}")
	result := run(t, generate.Options{}, crd)
	assert.Empty(t, result.Gaps)
	assert.Contains(t, string(result.YAML), "subresource: status")

	var recorder coverage.Recorder
	assert.Empty(t, failures(t, result.YAML, crd, recorder.Option()))
	assert.NoError(t, recorder.Report().Require(100))
	assert.Equal(t, string(result.YAML), string(run(t, generate.Options{}, crd).YAML))

	again := run(t, generate.Options{Covered: recorder.Report()}, crd)
	assert.Nil(t, again.YAML)
	assert.Contains(t, summary(t, again), fmt.Sprintf("0 of 0 CEL rules; %d more had a test already", len(result.Broken)))
}

func TestGaps(t *testing.T) {
	for keywords, want := range map[string]generate.Reason{
		"type: string, maxLength: 3, " + rules("size(self) <= 5"):    generate.NeverFails,
		"type: string, enum: [a, b], " + rules("self != 'c'"):        generate.NeverFails,
		"type: string, pattern: '[a-z]*'":                            generate.NeverFails,
		"type: integer, maxLength: 3":                                generate.NeverFails,
		"type: integer, " + rules("self < 10", "self < 20"):          generate.FailsWithOthers,
		"type: string, enum: [a, b], maxLength: 1":                   generate.FailsWithOthers,
		"type: integer, " + rules("self * self % 1000003 != 654321"): generate.NotFound,
	} {
		t.Run(keywords, func(t *testing.T) {
			result := run(t, generate.Options{}, crdText("properties: {x: {"+keywords+"}}", ""))
			require.Len(t, result.Gaps, 1)
			assert.Equal(t, want, result.Gaps[0].Reason)
			assert.Equal(t, want == generate.FailsWithOthers, len(result.Gaps[0].With) == 1)
		})
	}
}

func TestASpecThatItsStatusFreezes(t *testing.T) {
	open := crdText("properties: {size: {type: integer}}", "properties: {done: {type: boolean}}")
	frozen := strings.Replace(open, "        properties:\n", "        "+rules("!oldSelf.?status.done.orValue(false) || self.?spec.size == oldSelf.?spec.size")+"\n        properties:\n", 1)
	result := run(t, generate.Options{}, frozen)
	require.Empty(t, result.Gaps)
	assert.Empty(t, failures(t, result.YAML, frozen))
	assert.NotEmpty(t, failures(t, result.YAML, open))
}

func TestARuleThatTheServerRepeats(t *testing.T) {
	crd := strings.Replace(crdText("properties: {replicas: {type: integer, minimum: 0}}", ""), "{status: {}}",
		"{scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}", 1)
	result := run(t, generate.Options{}, crd)
	require.Len(t, result.Gaps, 1)
	assert.Equal(t, generate.FailsWithOthers, result.Gaps[0].Reason)
	assert.Contains(t, result.Gaps[0].Detail, "should be a non-negative integer")
}

func TestSamples(t *testing.T) {
	crd := crdText("required: [seed], properties: {size: {type: integer, maximum: 9}, seed: {type: integer, "+rules("self * self % 1000003 == 522753")+"}}", "")
	crd = strings.Replace(crd, "        properties:\n", "        required: [spec]\n        properties:\n", 1)
	sample := func(spec string) generate.Options {
		return generate.Options{Samples: []pipeline.Source{pipeline.Bytes("sample.yaml", []byte(
			"{apiVersion: example.com/v1, kind: App, metadata: {name: shop, uid: abc}, spec: {"+spec+"}, status: {}}"))}}
	}
	without := run(t, generate.Options{}, crd)
	assert.Nil(t, without.YAML)
	require.NotEmpty(t, without.Gaps)
	assert.Contains(t, without.Gaps[0].Detail, "give a sample")

	with := run(t, sample("seed: 1234, size: 3"), crd)
	assert.Empty(t, with.Gaps)
	assert.Contains(t, string(with.YAML), "metadata: {name: shop}")

	_, err := generate.Suite(t.Context(), sample("seed: 1"), pipeline.YAML(crd))
	require.ErrorContains(t, err, "sample.yaml:1:1: App shop cannot be a sample")
	_, err = generate.Suite(t.Context(), generate.Options{Samples: []pipeline.Source{pipeline.YAML(crd)}}, pipeline.YAML(crd))
	assert.ErrorContains(t, err, "no sample is of a kind")
}

func TestBytesAreWrittenInBase64(t *testing.T) {
	result := run(t, generate.Options{Scope: coverage.Scope{OnlyCEL: true}}, crdText("required: [key], properties: {key: {type: string, format: byte, maxLength: 99, "+
		rules("string(self).startsWith('-----BEGIN')", "string(self).endsWith('END-----')")+"}}", ""))
	assert.Empty(t, result.Gaps)
	assert.Len(t, result.Broken, 2)
}

func TestAVersionMayHaveADefaultThatIsNotStored(t *testing.T) {
	result := run(t, generate.Options{}, crdText("properties: {a: {type: string}}", "")+`  - {name: v1beta1, served: true, storage: false, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, required: [a], properties: {a: {type: string}, delay: {type: integer, default: 15}}}}}}}`)
	assert.Empty(t, result.Gaps)
	assert.Len(t, result.Broken, 1)
}

func TestUsersTextStaysText(t *testing.T) {
	crd := crdText(`required: ["on"], properties: {"on": {type: string, enum: ["no"]}, "a: b\n#": {type: string, enum: ["1e3", "*x"],
		x-kubernetes-validations: [{rule: "self != '*x'", message: "it's \"{odd}\" \\ \e[2J \u202e"}]}}`, "")
	result := run(t, generate.Options{}, strings.ReplaceAll(crd, "\n\t\t", " "))
	assert.NotRegexp(t, "[\x1b\u202e]", string(result.YAML))
	assert.Empty(t, result.Gaps)
}

func TestACancelledContextEndsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := generate.Suite(ctx, generate.Options{}, pipeline.YAML(crdText(fields, "")))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAnXRDGetsCasesForItsAuthorsFields(t *testing.T) {
	const file = "../../examples/xrd/apis/definition.yaml"
	result, err := generate.Suite(t.Context(), generate.Options{}, pipeline.Files(file))
	require.NoError(t, err)
	assert.Empty(t, result.Gaps)
	assert.NotEmpty(t, result.Broken)
	assert.Contains(t, string(result.YAML), "load: ["+file+"]")
	assert.NotRegexp(t, "composition|conditions|claimRef|metadata.name|spec is missing", string(result.YAML))

	parsed, err := suite.Parse("suite.yaml", result.YAML)
	require.NoError(t, err)
	var recorder coverage.Recorder
	_, err = parsed.Run(t.Context(), suite.Options{Pipeline: []pipeline.Option{recorder.Option()}})
	require.NoError(t, err)
	assert.Len(t, recorder.Report().Rules, len(result.Broken))
	assert.NoError(t, recorder.Report().Require(100))
}
