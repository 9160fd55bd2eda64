package rule_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/analysis/rule"
)

// fields are those of a spec: the schemas that each may have, its values as JSON, and conditions
// on it, in which ~ stands for a comparison and # for a number.
var fields = map[string]struct{ schemas, values, conditions []string }{
	"s": {
		[]string{"type: string", "type: string, enum: [a, b]", "type: string, enum: [a]", "type: string, default: b", "type: string, enum: [a, ab], default: a",
			"type: string, nullable: true", "type: string, minLength: 1, maxLength: 1"},
		[]string{`""`, `"a"`, `"b"`, `"ab"`, `null`},
		[]string{"self.s == 'a'", "self.s != 'b'", "self.s in ['a', 'b']", "size(self.s) ~ #", "self.?s.orValue('a') == 'a'", "self.s.matches('a*')", "int(self.s) ~ #"},
	},
	"i": {
		[]string{"type: integer", "type: integer, minimum: 1", "type: integer, minimum: 0, maximum: 2, exclusiveMaximum: true", "type: integer, default: 3", "type: integer, nullable: true, maximum: 2"},
		[]string{"-1", "0", "1", "2", "3", "9223372036854775807", "null"},
		[]string{"self.i ~ #", "# ~ self.i", "self.i + 1 ~ #", "self.?i.orValue(#) ~ #", "self.i ~ size(self.l)", "(has(self.i) ? 1 : 0) + (has(self.s) ? 1 : 0) + (has(self.m) ? 1 : 0) ~ #"},
	},
	"l": {
		[]string{"type: array, items: {type: object, properties: {x: {type: integer}}}", "type: array, minItems: 1, maxItems: 2, items: {type: object, required: [x], properties: {x: {type: integer, minimum: 1}}}",
			"type: array, default: [], items: {type: object, properties: {x: {type: integer, default: 0}}}"},
		[]string{"[]", "[{}]", `[{"x":1}]`, `[{"x":1},{"x":2}]`, `[{"x":0},{},{"x":3}]`, `[{"x":1},{"x":1},{"x":2}]`},
		[]string{"size(self.l) ~ #", "self.l.all(e, e.x ~ #)", "self.l.exists(e, has(e.x))", "self.l.all(e, has(e.x))", "self.l.exists_one(e, e.x ~ #)", "self.l.filter(e, has(e.x)).size() ~ #",
			"self.l[0].x ~ #", "self.l.all(e, self.l.exists(f, e.x ~ f.x))", "[has(self.l), has(self.s), has(self.i)].filter(b, b).size() ~ #", "[has(self.l), has(self.s)].exists_one(b, b)"},
	},
	"m": {
		[]string{"type: object, additionalProperties: {type: string}", "type: object, maxProperties: 1, additionalProperties: {type: string, enum: [a]}"},
		[]string{"{}", `{"k":"a"}`, `{"j":"a"}`, `{"j":"a","k":"b"}`},
		[]string{"'k' in self.m", "has(self.m.k)", "self.m['k'] == 'a'", "self.m.all(k, self.m[k] == 'a')", "size(self.m) ~ #", "self.m.exists(k, k == 'k')"},
	},
}

var names = slices.Sorted(maps.Keys(fields))

type dice struct{ *rand.Rand }

func (d dice) pick(all ...string) string { return all[d.IntN(len(all))] }

func (d dice) condition(depth int) string {
	name := d.pick(names...)
	if depth == 0 {
		text := d.pick("has(self."+name+")", d.pick(fields[name].conditions...), d.pick(fields[name].conditions...))
		return strings.NewReplacer("~", d.pick("<", "<=", "==", "!=", ">=", ">"), "#", d.pick("0", "1", "2", "3")).Replace(text)
	}
	a, b := d.condition(depth-1), d.condition(d.IntN(depth))
	return d.pick("!("+a+")", "("+a+" && "+b+")", "("+a+" || "+b+")", "("+a+" || "+b+")", "(!has(self."+name+") || "+a+")", "("+a+" ? "+b+" : true)", "(("+a+") == ("+b+"))")
}

// editions returns two schemas of a spec, without their braces. The second has every field.
func (d dice) editions() (before, after string) {
	var old, next, required []string
	for _, name := range names {
		schema := d.pick(fields[name].schemas...)
		if d.IntN(5) > 0 {
			if old = append(old, name+": {"+schema+"}"); d.IntN(2) == 0 {
				required = append(required, name)
			}
		}
		next = append(next, name+": {"+d.pick(schema, schema, d.pick(fields[name].schemas...))+"}")
	}
	return fmt.Sprintf("type: object, required: [%s], properties: {%s}", strings.Join(required, ", "), strings.Join(old, ", ")),
		fmt.Sprintf("type: object, properties: {%s}", strings.Join(next, ", "))
}

func (d dice) object(t *testing.T) (obj map[string]any) {
	var members []string
	for _, name := range names {
		if d.IntN(4) > 0 {
			members = append(members, fmt.Sprintf("%q: %s", name, d.pick(fields[name].values...)))
		}
	}
	require.NoError(t, json.Unmarshal([]byte(`{"spec": {`+strings.Join(members, ", ")+"}}"), &obj))
	return obj
}

func compile(t *testing.T, spec string, rules ...string) *example.Checker {
	t.Helper()
	var written []string
	for _, text := range rules {
		written = append(written, fmt.Sprintf("{rule: %q}", text))
	}
	var props apiextensionsv1.JSONSchemaProps
	require.NoError(t, yaml.UnmarshalStrict(fmt.Appendf(nil, "{type: object, properties: {spec: {%s, x-kubernetes-validations: [%s]}}}", spec, strings.Join(written, ", ")), &props))
	checker, err := example.NewChecker(&props)
	require.NoError(t, err)
	return checker
}

// The server's own CEL is the judge: no object that the old schema stored fails a rule that is said to hold.
func TestHoldsAgreesWithCEL(t *testing.T) {
	seeds := 100
	if testing.Short() {
		seeds /= 5
	}
	proofs, runs := 0, 0
	for seed := range uint64(seeds) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		before, after := d.editions()
		old, next := compile(t, before), compile(t, after)
		var stored []map[string]any
		for range 200 {
			if obj := d.object(t); len(old.Faults(t.Context(), obj, nil)) == 0 {
				obj, _ = old.Settle(obj)
				obj, _ = next.Settle(obj)
				stored = append(stored, obj)
			}
		}
		for range 40 {
			wanted, given := d.condition(d.IntN(3)), d.pick("true", d.condition(d.IntN(2)))
			if !rule.Holds(rule.Parse(wanted), next.Root().Child("spec"), old.Root().Child("spec"), rule.Parse(given)) {
				continue
			}
			proofs++
			premise, conclusion := compile(t, after, given), compile(t, after, wanted)
			for _, obj := range stored {
				if len(premise.Rules(t.Context(), obj, nil)) == 0 {
					runs++
					require.Empty(t, conclusion.Rules(t.Context(), obj, nil), "%s\ngiven %s\nfrom {%s}\nto {%s}\non %v", wanted, given, before, after, obj)
				}
			}
		}
	}
	assert.Greater(t, proofs, 4*seeds)
	assert.Greater(t, runs, 20*proofs)
}
