package suite

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/expect"
)

const schemaFile = "../docs/suite.schema.json"

var definitions = map[*shape]string{
	caseShape: "case", wantShape: "want", violationShape: "violation", sourceShape: "source",
	inlineShape: "inline", derivedShape: "derived", jsonPatchShape: "jsonPatch", texts: "texts", text: "text",
}

var jsonTypes = map[valueKind]string{textKind: "string", integerKind: "integer", booleanKind: "boolean", listKind: "array", mappingKind: "object"}

func reference(s *shape) map[string]any {
	if name, ok := definitions[s]; ok {
		return map[string]any{"$ref": "#/definitions/" + name}
	}
	return schemaOf(s)
}

func schemaOf(s *shape) map[string]any {
	schema := map[string]any{}
	if s.choices != nil {
		var choices []any
		for _, choice := range s.choices {
			choices = append(choices, reference(choice))
		}
		var types []string
		for _, alternative := range s.alternatives() {
			types = append(types, jsonTypes[alternative.kind])
		}
		schema["anyOf"], schema["type"] = choices, slices.Compact(types)
	}
	if s.kind != "" {
		schema["type"] = jsonTypes[s.kind]
	}
	if s.values != nil {
		schema["enum"] = s.values
	}
	if s.filled && s.kind == textKind {
		schema["pattern"] = `\S`
	} else if s.filled {
		schema[map[valueKind]string{listKind: "minItems", mappingKind: "minProperties"}[s.kind]] = 1
	}
	if s.item != nil {
		schema["items"] = reference(s.item)
	}
	if s.kind == mappingKind && !s.open {
		schema["additionalProperties"] = false
	}
	properties, required := map[string]any{}, []string(nil)
	for _, k := range s.keys {
		property := reference(k.shape)
		property["description"] = k.doc
		properties[k.name], schema["properties"] = property, properties
		if k.required {
			required = append(required, k.name)
			schema["required"] = required
		}
	}
	return schema
}

func TestPublishedSchemaIsTheFormat(t *testing.T) {
	schema, named := schemaOf(suiteShape), map[string]any{}
	for s, name := range definitions {
		named[name] = schemaOf(s)
	}
	schema["$schema"], schema["title"], schema["definitions"] = "http://json-schema.org/draft-07/schema#", "admitsim suite", named
	want, err := json.MarshalIndent(schema, "", "  ")
	require.NoError(t, err)
	if update, _ := expect.UpdateAsked(); update {
		require.NoError(t, os.WriteFile(schemaFile, append(want, '\n'), 0o666))
	}
	assert.JSONEq(t, string(want), string(readFile(t, schemaFile)), "to write it, run with %s=1", expect.UpdateVariable)
}

// TestSchemaAgreesWithTheReader changes each value of a suite that has every key in
// each of several ways, and asks the reader and a JSON Schema validator about each.
func TestSchemaAgreesWithTheReader(t *testing.T) {
	validator := validate.NewSchemaValidator(publishedSchema(t), nil, "", strfmt.Default)
	var whole map[string]any
	require.NoError(t, yaml.Unmarshal(readFile(t, everything), &whole))

	verdicts := map[bool]int{}
	for i, c := range whole["cases"].([]any) {
		whole["cases"] = []any{c}
		if i == 0 {
			c = whole // the suite's own keys need varying only once
		} else {
			delete(whole, "anchors")
		}
		vary(c, func() {
			data, err := json.Marshal(whole)
			require.NoError(t, err)
			root, err := readRoot("suite.json", data)
			if err == nil {
				root.check(suiteShape)
				err = root.err()
			}
			verdicts[err == nil]++
			// Parse goes on to see which keys go together, so it may refuse more, but never less.
			_, parseErr := Parse("suite.json", data)
			require.True(t, err == nil || parseErr != nil, "%s", data)
			require.Equal(t, err == nil, validator.Validate(whole).IsValid(), "%s\n%v", data, err)
		})
	}
	assert.Greater(t, verdicts[true], 100)
	assert.Greater(t, verdicts[false], 100)
}

// vary calls try for each single change below value, and undoes it.
func vary(value any, try func()) {
	others := []any{nil, "", "word", 1.0, 0.5, true, false, []any{}, []any{"word"}, map[string]any{}}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			vary(item, try)
		}
	case map[string]any:
		value["unknown"] = "word"
		try()
		delete(value, "unknown")
		for _, key := range slices.Sorted(maps.Keys(value)) {
			was := value[key]
			for _, value[key] = range others {
				try()
			}
			delete(value, key)
			try()
			value[key] = was
			if key != "anchors" && key != "spec" && key != "metadata" {
				vary(was, try)
			}
		}
	}
}

// publishedSchema spells out the references, which the validator does not follow.
func publishedSchema(t *testing.T) *spec.Schema {
	var root map[string]any
	require.NoError(t, json.Unmarshal(readFile(t, schemaFile), &root))
	var expand func(any)
	expand = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				expand(item)
			}
		case map[string]any:
			if ref, ok := value["$ref"].(string); ok {
				delete(value, "$ref")
				maps.Copy(value, root["definitions"].(map[string]any)[strings.TrimPrefix(ref, "#/definitions/")].(map[string]any))
			}
			for _, field := range value {
				expand(field)
			}
		}
	}
	expand(root)
	data, err := json.Marshal(root)
	require.NoError(t, err)
	schema := &spec.Schema{}
	require.NoError(t, json.Unmarshal(data, schema))
	return schema
}

func TestEveryKeyIsTestedAndDocumented(t *testing.T) {
	tested, documented := string(readFile(t, everything)), string(readFile(t, "../docs/reference/suites.md"))
	for _, s := range []*shape{suiteShape, caseShape, wantShape, violationShape, derivedShape, storedShape} {
		for _, k := range s.keys {
			assert.True(t, strings.Contains(tested, k.name+":"), "%s is not in %s", k.name, everything)
			assert.True(t, strings.Contains(documented, "`"+k.name+"`"), "%s is not documented", k.name)
		}
	}
}
