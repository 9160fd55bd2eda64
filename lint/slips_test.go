package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

// A slip is the schema of spec.x, and the one finding that it gets from a check, if any.
type slip struct {
	schema   string
	severity lint.Severity
	says     string
	// shown is "admitted" or "refused" if the finding has an example.
	shown string
}

func checkSlips(t *testing.T, check lint.Check, slips map[string]slip) {
	t.Helper()
	for name, tc := range slips {
		t.Run(name, func(t *testing.T) {
			root := spec("properties: {x: {" + tc.schema + "}}")
			found := findings(t, root, check)
			if tc.severity == "" {
				assert.Empty(t, found)
				return
			}
			require.Len(t, found, 1)
			assert.Equal(t, tc.severity, found[0].Severity)
			assert.Contains(t, found[0].Message, tc.says)
			shown := found[0].Example
			if tc.shown == "" {
				assert.Nil(t, shown)
				return
			}
			require.NotNil(t, shown)
			assert.Contains(t, found[0].String(), "This is "+tc.shown)
			request := pipeline.Create(pipeline.Objects(&unstructured.Unstructured{Object: shown.Object}))
			if shown.Stored != nil {
				request = pipeline.Update(pipeline.Objects(&unstructured.Unstructured{Object: shown.Stored}), pipeline.Objects(&unstructured.Unstructured{Object: shown.Object}))
			}
			result := admit(t, root, request)
			assert.Equal(t, tc.shown == "admitted", result.Allowed(), result)
			for _, refusal := range shown.Refusals {
				assert.ErrorContains(t, result.Err(), refusal)
			}
		})
	}
}

func TestIntOrString(t *testing.T) {
	const either = "x-kubernetes-int-or-string: true, maxLength: 9, "
	const pair = "type: object, required: [mode, size], properties: {mode: {type: string, enum: [A, B]}, size: {" + either + "}}, "
	checkSlips(t, lint.IntOrString, map[string]slip{
		"quantity":           {either + rules("quantity(self).isGreaterThan(quantity('1Ki'))"), lint.Warning, "spec.x is an integer", "refused"},
		"comparison":         {either + rules("self > 0"), lint.Warning, "spec.x is a string", "refused"},
		"under a condition":  {pair + rules("self.mode != 'B' || self.size >= 1"), lint.Warning, "spec.x.size is a string", "refused"},
		"in a list":          {"type: array, maxItems: 4, items: {" + either + "}, " + rules("self.all(i, i.endsWith('%'))"), lint.Warning, "spec.x[*] is an integer", "refused"},
		"on an update":       {either + rules("self >= oldSelf"), lint.Warning, "spec.x is a string", "refused"},
		"under a key":        {"type: object, maxProperties: 4, additionalProperties: {" + either + "}, " + rules("!('storage' in self) || quantity(self['storage']).isInteger()"), lint.Warning, "is an integer", "refused"},
		"both sides":         {schema: either + rules("type(self) == int ? self > 0 : self.endsWith('%')")},
		"converted":          {schema: either + rules("quantity(string(self)).isGreaterThan(quantity('0'))")},
		"equality":           {schema: either + rules("self != 0")},
		"one side is barred": {schema: either + rules("type(self) == int", "self > 0")},
	})
}

func TestNumericFormat(t *testing.T) {
	checkSlips(t, lint.NumericFormat, map[string]slip{
		"maximum":    {"type: integer, format: int32, maximum: 4294967295", lint.Warning, "refuses every value", "refused"},
		"last int64": {"type: integer, format: int64, maximum: 9223372036854775807", lint.Warning, "outside the format int64", "refused"},
		"fraction":   {"type: integer, minimum: 0.5", lint.Warning, "outside the type integer", "refused"},
		"enum":       {"type: integer, format: int32, enum: [1, 3000000000]", lint.Warning, "refuses that value", "refused"},
		"unsigned":   {"type: integer, format: uint32, default: -1", lint.Warning, "does not enforce", ""},
		"within":     {schema: "type: integer, format: int32, minimum: -2147483648, maximum: 2147483647, default: 1"},
	})
}

func TestNeverFails(t *testing.T) {
	const modes = "type: object, properties: {mode: {type: string, enum: [A, B], default: A}, note: {type: string}}, "
	checkSlips(t, lint.NeverFails, map[string]slip{
		"or for and":         {"type: string, " + rules("self != 'a' || self != 'b'"), lint.Warning, "can never fail", ""},
		"or between bounds":  {"type: integer, " + rules("self >= 1 || self <= 10"), lint.Warning, "can never fail", ""},
		"matches all":        {"type: string, maxLength: 9, " + rules("self.matches('[a-z]*')"), lint.Warning, "can never fail", ""},
		"defaulted field":    {modes + rules("has(self.mode) || has(self.note)"), lint.Warning, "has a default", ""},
		"misspelt constant":  {modes + rules("self.mode != 'C' || has(self.note)"), lint.Note, "misspelt", ""},
		"repeats a bound":    {"type: string, maxLength: 9, " + rules("size(self) <= 9"), lint.Note, "can never fail", ""},
		"wrong keyword":      {"type: array, items: {type: string}, maxLength: 3", lint.Warning, "does not apply to the type array", ""},
		"pattern":            {"type: string, pattern: '[a-z]*'", lint.Warning, "matches every string", ""},
		"can fail":           {schema: modes + rules("self.mode != 'B' || has(self.note)")},
		"lists both choices": {schema: "type: boolean, enum: [true, false]"},
	})
}

func TestUnusableEnum(t *testing.T) {
	const auth = "type: object, required: [mode], properties: {mode: {type: string, enum: [None, Token]}, token: {type: string}}, "
	const list = "type: array, maxItems: 4, items: {type: string, enum: [A, B]}, "
	checkSlips(t, lint.UnusableEnum, map[string]slip{
		"and for implies":         {auth + rules("self.mode == 'Token' && has(self.token)"), lint.Warning, `"None"`, "refused"},
		"two rules":               {auth + rules("self.mode != 'None' || !has(self.token)", "has(self.token)", "self.mode != '' && has(self.token)"), lint.Warning, `"None"`, "refused"},
		"narrowed":                {auth + rules("self.mode != 'None'"), lint.Note, `"None"`, "refused"},
		"in every item":           {list + rules("self.all(i, i == 'A')"), lint.Note, `"B"`, "refused"},
		"by a rule on its member": {auth + rules("(self.mode == 'Token') == has(self.token)", "has(self.token)"), lint.Warning, `"None"`, "refused"},
		"in the third":            {schema: "type: array, maxItems: 4, items: {type: string, enum: [A, B, C]}, " + rules("self.exists_one(i, i == 'A') && self.exists(i, i == 'B')")},
		"in the first":            {schema: list + rules("size(self) == 0 || self[0] == 'A'")},
		"implication":             {schema: auth + rules("self.mode != 'Token' || has(self.token)")},
		"only on updates":         {schema: auth + rules("self.mode == 'Token' && oldSelf.mode == 'None'")},
	})
}

func TestNegatedAll(t *testing.T) {
	const terms = "type: array, maxItems: 8, items: {type: object, properties: {id: {type: string}, name: {type: string}}}, "
	checkSlips(t, lint.NegatedAll, map[string]slip{
		"alone":              {terms + rules("!self.all(x, has(x.id) && has(x.name))"), lint.Warning, "write !self.exists(x, has(x.id) && has(x.name))", "admitted"},
		"behind a guard":     {terms + rules("size(self) == 0 || !self.all(x, has(x.id))"), lint.Warning, "|| !self.exists(x, has(x.id))", "admitted"},
		"for one sort":       {terms + rules("size(self) < 1 || self.all(x, has(x.id)) == false"), lint.Warning, "self.exists(x, has(x.id)) == false", "admitted"},
		"negated as a whole": {terms + rules("!(size(self) > 0 && self.all(x, has(x.id)))"), lint.Warning, "&& self.exists(x, has(x.id)))", "admitted"},
		"said to be meant":   {schema: terms + `x-kubernetes-validations: [{rule: "!self.all(x, has(x.id))", message: at least one must have no id}]`},
		"some is good":       {schema: terms + rules("!self.all(x, !has(x.id))")},
		"as a condition":     {schema: terms + rules("!self.all(x, has(x.id)) || size(self) < 3")},
		"the right thing":    {schema: terms + rules("!self.exists(x, has(x.id) && has(x.name))")},
	})
}

func TestUnanchoredPattern(t *testing.T) {
	checkSlips(t, lint.UnanchoredPattern, map[string]slip{
		"none":         {"type: string, pattern: 'id-[0-9]+'", lint.Note, `"!id-1!"`, "admitted"},
		"alternatives": {"type: string, pattern: '^a|b$'", lint.Note, `"a!"`, "admitted"},
		"both":         {schema: "type: string, pattern: '^id-[0-9]+$'"},
		"a prefix":     {schema: "type: string, pattern: '^https://'"},
		"needs none":   {schema: "type: string, pattern: '.*a.*'"},
	})
}
