package crd

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	"sigs.k8s.io/yaml"
)

// randomSchema writes a root that is most often valid, and else has one of the mistakes that a rule can have.
func randomSchema(random *rand.Rand) string {
	pick := func(usual string, others ...string) string {
		if random.IntN(7) > 0 {
			return usual
		}
		return others[random.IntN(len(others))]
	}
	rules := func(usual string, others ...string) string {
		return fmt.Sprintf(`x-kubernetes-validations: [{rule: "%s"%s}]`, pick(usual, others...), pick("",
			", message: fine", `, message: " "`, `, message: "a\nb"`, ", reason: FieldValueForbidden", ", reason: Other", ", fieldPath: .name", ", fieldPath: .absent",
			`, fieldPath: " "`, `, messageExpression: "'a'"`, `, messageExpression: "1"`, `, messageExpression: " "`, `, messageExpression: "'a' + string(dyn(self))"`,
			", optionalOldSelf: true", ", optionalOldSelf: false"))
	}
	item := fmt.Sprintf("type: object, required: [name], %sproperties: {name: {type: string%s}, namespace: {type: string}, size: {type: %s}}, %s",
		pick("", "x-kubernetes-map-type: atomic, "), pick(", maxLength: 9", "", ", maxLength: 90000"), pick("integer", "string"),
		rules("self.name != 'bad'", "self == oldSelf", "self.size > 0", "self.absent", "self.name", " ", `true &&\ntrue`, "has(self.__namespace__)",
			"self.name.matches('(')", "self.name.find('(') == ''", "self.name.matches('^[a-z]+$')", "oldSelf.hasValue()"))
	list := fmt.Sprintf("type: array%s%s%s, items: {%s}, %s", pick(", maxItems: 8", "", ", maxItems: 3000", ", maxItems: 900"),
		pick("", ", x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]"), pick("", ", default: [{name: a}]", ", default: [{name: bad}]", ", default: []"),
		item, rules("self.all(a, self.exists_one(b, a.name == b.name))", "size(self) > 0", "self == oldSelf", "self != oldSelf"))
	return fmt.Sprintf("{type: object, properties: {%sspec: {type: object%s, properties: {list: {%s}, map: {type: object, maxProperties: %s, additionalProperties: {%[3]s}}}}}%[5]s}",
		pick("", "metadata: {type: object, "+rules("true", "false")+"}, ", "metadata: {type: object, properties: {name: {type: string, "+rules("self != ''", "self > 1")+"}}}, "),
		pick("", ", default: {}", ", default: {list: [{name: bad}]}", ", default: {map: {a: [{name: bad}]}}", ", default: {map: {a: [{name: a}]}}", ", allOf: [{"+rules("true", "false")+"}]"),
		list, pick("2", "30000"), pick("", ", "+rules("self.metadata.name != 'a'", "self.metadata.labels != {}")))
}

func screen(t *testing.T, schema string) (isSure bool, refusals int) {
	t.Helper()
	var written apiextensionsv1.CustomResourceDefinition
	require.NoError(t, yaml.UnmarshalStrict([]byte(`{metadata: {name: things.example.com}, spec: {group: example.com, scope: Cluster,
		names: {kind: Thing, plural: things}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: `+schema+`}}]}}`), &written))
	scheme.Default(&written)
	crd := &apiextensions.CustomResourceDefinition{}
	require.NoError(t, scheme.Convert(&written, crd, nil))
	before, own := crd.DeepCopy(), customresourcedefinition.NewStrategy(scheme)
	isSure = screenedStrategy{own}.isSurelyValid(t.Context(), crd)
	require.Equal(t, before, crd)
	return isSure, len(own.Validate(t.Context(), crd))
}

func TestTheScreenPassesOnlyWhatUpstreamDoes(t *testing.T) {
	schemas, random := 1200, rand.New(rand.NewPCG(16, 1))
	if testing.Short() {
		schemas /= 10
	}
	passed, valid := 0, 0
	for range schemas {
		schema := randomSchema(random)
		isSure, refusals := screen(t, schema)
		require.False(t, isSure && refusals > 0, schema)
		if refusals == 0 {
			valid++
		}
		if isSure {
			passed++
		}
	}
	assert.InDelta(t, schemas/2, valid, float64(schemas)/4, "both sorts are tried")
	assert.Greater(t, passed, valid*8/10, "few valid ones take the long way")
}

func TestTheScreenAddsUpCosts(t *testing.T) {
	const costly = `{type: array, maxItems: 1000, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(a, self.exists(b, a == b))"}]}`
	for count, want := range map[int]bool{5: true, 20: false} {
		fields := ""
		for i := range count {
			fields += fmt.Sprintf("f%d: %s, ", i, costly)
		}
		isSure, refusals := screen(t, "{type: object, properties: {"+fields+"}}")
		assert.Equal(t, []bool{want, want}, []bool{isSure, refusals == 0}, count)
	}
}
