package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

const guardedFields = `required: [must, void], properties: {
  a: {type: integer}, b: {type: integer}, must: {type: integer}, preset: {type: integer, default: 1}, void: {type: integer, nullable: true},
  kind: {type: string, enum: [A, B], default: A}, a-b: {type: integer}, namespace: {type: integer},
  o: {type: object, properties: {a: {type: integer}}},
  l: {type: array, maxItems: 4, default: [], items: {type: object, properties: {a: {type: integer}}}},
  m: {type: object, maxProperties: 4, default: {}, additionalProperties: {type: integer}}}, `

// samples are values of guardedFields, with each of the fields absent in some.
func samples() []string {
	var all []string
	for _, rest := range []string{
		"void: 1", "void: null", "void: 1, kind: B, o: {}, l: [{}]", "void: 1, o: {a: 1}, l: [{a: 1}, {}], m: {k: 1}", "void: 1, kind: B, l: [{a: 1}], m: {j: 1}",
	} {
		for _, pair := range []string{"", "a: 1, ", "b: 1, ", "a: 1, b: 1, "} {
			all = append(all, "spec: {must: 1, "+pair+rest+"}")
		}
	}
	return all
}

// failsOnAbsence reports whether "no such key" is all that refuses one of the requests.
func failsOnAbsence(t *testing.T, root string, requests []pipeline.Request) bool {
	t.Helper()
	p, err := pipeline.New(pipeline.Load(pipeline.YAML(crdText(root))))
	require.NoError(t, err)
	for _, request := range requests {
		result, err := p.Admit(t.Context(), request)
		require.NoError(t, err)
		if violations := result.Violations(); len(violations) > 0 && strings.Count(fmt.Sprint(violations), "no such key") == len(violations) {
			return true
		}
	}
	return false
}

func TestUnguardedFields(t *testing.T) {
	var requests []pipeline.Request
	for _, sample := range samples() {
		requests = append(requests, pipeline.Create(widget(sample)))
	}
	// A ; parts rules. The value is the guard that the finding asks for, if there is one.
	for expressions, guard := range map[string]string{
		"self.a > 0":                       "has(self.a)",
		"self.a == self.b":                 "has(self.a) and has(self.b)",
		"self.must > 0 && self.preset > 0": "",
		"self.void > 0":                    "has(self.void)",
		"self.a__dash__b > 0":              "has(self.a__dash__b)",
		"self.__namespace__ > 0":           "has(self.__namespace__)",
		"self.namespace > 0":               "has(self.namespace)",

		"has(self.a) && self.a > 0":                       "",
		"self.a > 0 && has(self.a)":                       "",
		"!has(self.a) || self.a > 0":                      "",
		"self.a > 0 || !has(self.a)":                      "",
		"has(self.a) || self.a > 0":                       "has(self.a)",
		"has(self.b) && self.a > 0":                       "has(self.a)",
		"!(has(self.a) && self.a < 0)":                    "",
		"has(self.a) ? self.a > 0 : true":                 "",
		"has(self.a) ? true : self.a > 0":                 "has(self.a)",
		"(has(self.a) ? self.a : 0) >= 0":                 "",
		"has(self.a) == false || self.a > 0":              "",
		"!(has(self.a) || has(self.b)) || self.a > 0":     "has(self.a)",
		"!(has(self.a) && has(self.b)) || self.a<=self.b": "",

		"has(self.a) == has(self.b) && (!has(self.a) || self.a == self.b)":                   "",
		"(has(self.a)?1:0) + (has(self.b)?1:0) == 1 && (has(self.a) || self.b > 0)":          "",
		"(has(self.a)?1:0) + (has(self.b)?1:0) <= 1 && (has(self.a) || self.b > 0)":          "has(self.b)",
		"[has(self.a), has(self.b)].filter(x, x).size() == 1 && (has(self.a) || self.b > 0)": "",
		"[has(self.a), has(self.b)].exists_one(x, x); has(self.a) ? self.a > 0 : self.b > 0": "",
		"self.kind != 'A' || has(self.a); self.kind != 'A' || self.a > 0":                    "",
		"self.kind != 'A' || has(self.a); self.kind in ['B'] || self.a > 0":                  "",
		"self.kind != 'A' || has(self.a); self.kind != 'B' || self.a > 0":                    "has(self.a)",

		"has(self.o.a)":                                  "has(self.o)",
		"!has(self.o) || self.o.a > 0":                   "has(self.o.a)",
		"!has(self.o) || !has(self.o.a) || self.o.a > 0": "",
		"self.?o.a.orValue(1) > 0":                       "",
		"!has(self.?o.a) || self.o.a > 0":                "",
		"self.o.?a.orValue(1) > 0":                       "has(self.o)",
		"!self.?a.hasValue() || self.a > 0":              "",
		"self.?a.orValue(0) == 0 || self.a > 0":          "",
		"self.?o.optMap(o, o.a > 0).orValue(true)":       "has(o.a)",
		"self.?a.orValue(self.b) > 0":                    "has(self.b)",

		"self.l.all(x, x.a > 0)":                                     "has(x.a)",
		"self.l.all(x, !has(x.a) || x.a > 0)":                        "",
		"self.l.all(i, x, x.a > i)":                                  "has(x.a)",
		"self.l.filter(x, has(x.a)).all(y, y.a > 0)":                 "",
		"self.l.map(x, has(x.a), x.a).sum() >= 0":                    "",
		"self.l.map(x, x.a).sum() >= 0":                              "has(x.a)",
		"self.l.all(x, has(x.a)) && self.l.all(y, y.a > 0)":          "",
		"self.l.all(x, !has(x.a) || self.l.exists_one(y, x.a==y.a))": "has(y.a)",
		"self.l.all(self, !has(self.a) || self.a > 0)":               "",
		"size(self.l) == 0 || !has(self.l[0].a) || self.l[0].a > 0":  "",
		"size(self.l) == 0 || self.l[0].a > 0":                       "has(self.l[0].a)",

		"self.m['k'] > 0":                     "'k' in self.m",
		"!('k' in self.m) || self.m['k'] > 0": "",
		"!has(self.m.k) || self.m['k'] > 0":   "",
		"self.m[?'k'].orValue(1) > 0":         "",
		"self.m.all(k, self.m[k] > 0)":        "",
	} {
		t.Run(expressions, func(t *testing.T) {
			root := spec(guardedFields + rules(strings.Split(expressions, ";")...))
			found := findings(t, root, lint.UnguardedField)
			assert.Equal(t, guard != "", failsOnAbsence(t, root, requests), "the server")
			if guard == "" {
				assert.Empty(t, found)
			} else if assert.Len(t, found, 1) {
				assert.Contains(t, found[0].Message, "with "+guard+", ")
				if assert.NotNil(t, found[0].Example) {
					assert.Contains(t, fmt.Sprint(found[0].Example.Refusals), "no such key")
					assert.Len(t, found[0].Example.Refusals, 1)
				}
			}
		})
	}
}

func TestAnAbsenceThatDecidesNothingIsANote(t *testing.T) {
	const fields = `properties: {mode: {type: string}, key: {type: string}, size: {type: integer}, fast: {type: boolean},
  o: {type: object, required: [name], properties: {name: {type: string}}}, l: {type: array, maxItems: 4, items: {type: integer}},
  m: {type: object, default: {}, additionalProperties: {type: string}}}, `
	for expression, want := range map[string]lint.Severity{
		"self.mode != 'fast' || !has(self.size)":       lint.Warning,
		"!has(self.key) || self.mode == 'aes'":         lint.Note,
		"!has(self.key) || self.mode in ['a', 'b']":    lint.Note,
		"!has(self.key) || self.mode == ''":            lint.Warning,
		"!has(self.key) || self.fast":                  lint.Note,
		"!self.fast || has(self.key)":                  lint.Warning,
		"!has(self.key) || size(self.l) > 0":           lint.Note,
		"self.l.all(i, i > 0)":                         lint.Warning,
		"self.l.exists(i, i > 0)":                      lint.Note,
		"self.size > 0":                                lint.Warning,
		"!has(self.key) || self.o.name == 'a'":         lint.Note,
		"self.m['tier'] == 'gold'":                     lint.Note,
		"self.m['tier'] != 'gold'":                     lint.Warning,
		"self.mode != 'fast' || self.key == 'a'":       lint.Warning,
		"self.mode == oldSelf.mode":                    lint.Warning,
		"!has(oldSelf.key) || self.key == oldSelf.key": lint.Warning,
	} {
		found := findings(t, spec(fields+rules(expression)), lint.UnguardedField)
		if assert.Len(t, found, 1, expression) {
			assert.Equal(t, want, found[0].Severity, expression)
			assert.NotNil(t, found[0].Example, expression)
		}
	}
}

func TestGuardsBeyondTheRule(t *testing.T) {
	const pair = "properties: {a: {type: integer}, b: {type: integer}}, "
	either := rules("has(self.a) ? self.a > 0 : self.b > 0")
	var requests []pipeline.Request
	for _, now := range []string{"spec: {}", "spec: {a: 1}", "spec: {b: 1}"} {
		requests = append(requests, pipeline.Create(widget(now)), pipeline.Update(widget("spec: {b: 1}"), widget(now)), pipeline.Update(widget("spec: {a: 1}"), widget(now)))
	}
	for name, tc := range map[string]struct {
		root string
		want int
	}{
		"nothing":            {spec(pair + either), 1},
		"oneOf":              {spec(pair + "oneOf: [{required: [a]}, {required: [b]}], " + either), 0},
		"minProperties":      {spec(pair + "minProperties: 1, " + either), 0},
		"a rule above":       {spec(pair+either) + ", " + rules("has(self.spec.a) || has(self.spec.b)"), 0},
		"two unguarded":      {spec(pair + rules("self.a > 0", "self.a < 9")), 2},
		"old object":         {spec(pair + rules("!has(self.a) || self.a == oldSelf.a")), 1},
		"both objects":       {spec(pair + rules("has(self.a) == has(oldSelf.a) && (!has(self.a) || self.a == oldSelf.a)")), 0},
		"optional oldSelf":   {spec(pair + `x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value().a > 0", optionalOldSelf: true}]`), 1},
		"name":               {spec(pair) + ", " + rules("self.metadata.name != self.kind"), 0},
		"generateName":       {spec(pair) + ", " + rules("self.metadata.generateName != ''"), 1},
		"status on a create": {"properties: {status: {type: object, default: {}, " + pair + "}}, " + rules("!has(self.status.a)"), 1},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Len(t, findings(t, tc.root, lint.UnguardedField), tc.want)
			assert.Equal(t, tc.want > 0, failsOnAbsence(t, tc.root, requests), "the server")
		})
	}
}

func TestManyGuardsStayCheap(t *testing.T) {
	var fields, tests, counts []string
	for i := range 60 {
		fields = append(fields, fmt.Sprintf("f%d: {type: integer}", i))
		tests = append(tests, fmt.Sprintf("(!has(self.f%d) || self.f%[1]d > 0)", i))
		counts = append(counts, fmt.Sprintf("(has(self.f%d)?1:0)", i))
	}
	root := spec("properties: {" + strings.Join(fields, ", ") + "}, " + rules(strings.Join(tests, " && "), strings.Join(counts[:20], "+")+" == 1"))
	assert.Empty(t, findings(t, root, lint.UnguardedField))
}
