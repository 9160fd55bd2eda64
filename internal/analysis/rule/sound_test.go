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
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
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

// A trial is two editions of a schema, and objects that the first stored as the second reads them.
type trial struct {
	dice
	before, after string
	old, next     *example.Checker
	stored        []map[string]any
}

func eachTrial(t *testing.T, try func(trial)) (count int) {
	if count = 40; testing.Short() {
		count /= 5
	}
	for seed := range uint64(count) {
		tr := trial{dice: dice{rand.New(rand.NewPCG(seed, 0))}}
		tr.before, tr.after = tr.editions()
		tr.old, tr.next = compile(t, tr.before), compile(t, tr.after)
		for range 200 {
			if obj := tr.object(t); len(tr.old.Faults(t.Context(), obj, nil)) == 0 {
				obj, _ = tr.old.Settle(obj)
				obj, _ = tr.next.Settle(obj)
				tr.stored = append(tr.stored, obj)
			}
		}
		try(tr)
	}
	return count
}

// The server's own CEL is the judge: no object that the old schema stored fails a rule that is said to hold.
func TestHoldsAgreesWithCEL(t *testing.T) {
	proofs, runs := 0, 0
	trials := eachTrial(t, func(tr trial) {
		for range 60 {
			wanted := tr.condition(tr.IntN(3))
			if !rule.Holds(rule.Parse(wanted), tr.next.Root().Child("spec"), tr.old.Root().Child("spec")) {
				continue
			}
			proofs, runs = proofs+1, runs+len(tr.stored)
			conclusion := compile(t, tr.after, wanted)
			for _, obj := range tr.stored {
				require.Empty(t, conclusion.Rules(t.Context(), obj, nil), "%s\nfrom {%s}\nto {%s}\non %v", wanted, tr.before, tr.after, obj)
			}
		}
	})
	assert.Greater(t, proofs, 4*trials)
	assert.Greater(t, runs, 20*proofs)
}

// transition returns a condition on a spec and its stored one.
func (d dice) transition() string {
	name, onOld := d.pick(names...), strings.ReplaceAll(d.condition(d.IntN(2)), "self", "oldSelf")
	same := strings.ReplaceAll(d.pick("self == oldSelf", "self.X == oldSelf.X", "has(self.X) == has(oldSelf.X)", "(!has(oldSelf.X) || has(self.X) && self.X == oldSelf.X)"), "X", name)
	return d.pick(same, same, "("+onOld+" || "+same+")", "("+onOld+" || "+d.condition(1)+")")
}

// No create or update that passes the given rule fails one, on the spec or on a field, that is said to follow.
func TestFollowsAgreesWithCEL(t *testing.T) {
	proofs, runs := 0, 0
	trials := eachTrial(t, func(tr trial) {
		spec := tr.next.Root().Child("spec")
		for range 25 {
			given, wanted, at := tr.pick(tr.transition(), tr.condition(1)), tr.pick(tr.transition(), tr.condition(1)), spec
			if tr.IntN(3) == 0 { // two rules about the same items, and a function that may fail
				part := func() string {
					return tr.pick("has(e.x)", "e.x > 0", "e.x > 1", "e.x != 2", "4 / e.x > 1", "int(self.s) > e.x", "has(self.i)", "self.l.exists(f, f.x > e.x)")
				}
				shared := part()
				loop := func() string {
					return tr.pick("", "", "!") + "self.l." + tr.pick("all", "all", "exists") + "(e, " + shared + tr.pick("", " || "+part(), " && "+part()) + ")"
				}
				given, wanted = loop(), loop()
			}
			schema, onSpec := tr.after, []string{wanted}
			if tr.IntN(3) == 0 {
				at, wanted = spec.Child("i"), tr.pick("self == oldSelf", "self >= oldSelf", "self > oldSelf", "self > 0", "oldSelf != 1 || self == 1")
				schema, onSpec = strings.Replace(schema, "i: {", fmt.Sprintf("i: {x-kubernetes-validations: [{rule: %q}], ", wanted), 1), nil
			}
			if !rule.Follows(rule.New(apiextensions.ValidationRule{Rule: wanted}, at, 0), tr.old.Root(), []*rule.Rule{rule.New(apiextensions.ValidationRule{Rule: given}, spec, 0)}) {
				continue
			}
			proofs++
			premise, conclusion := compile(t, tr.after, given), compile(t, schema, onSpec...)
			// A rule without oldSelf is asked about a create, where no fault is forgiven.
			passes := func(c *example.Checker, text string, obj, old map[string]any) bool {
				if !strings.Contains(text, "oldSelf") {
					old = nil
				}
				return len(c.Rules(t.Context(), obj, old)) == 0
			}
			for _, obj := range tr.stored[:min(len(tr.stored), 40)] {
				for _, old := range []map[string]any{obj, tr.stored[tr.IntN(len(tr.stored))], nil} {
					if passes(premise, given, obj, old) {
						runs++
						require.True(t, passes(conclusion, wanted, obj, old), "%s on %s\ngiven %s\nfrom {%s}\nto {%s}\n%v to %v", wanted, at.Field(), given, tr.before, tr.after, old, obj)
					}
				}
			}
		}
	})
	assert.Greater(t, proofs, 3*trials)
	assert.Greater(t, runs, 20*proofs)
}
