package crd

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	"sigs.k8s.io/yaml"
)

var update = flag.Bool("update", false, "write testdata/screened.txt")

// randomSchema writes a root that is most often valid, and else has one of the mistakes that a rule can have.
func randomSchema(random *rand.Rand) string {
	pick := func(usual string, others ...string) string {
		if random.IntN(7) > 0 {
			return usual
		}
		return others[random.IntN(len(others))]
	}
	either := func(one, other string) string { return []string{one, other}[random.IntN(2)] }
	rules := func(usual string, others ...string) string {
		return fmt.Sprintf(`x-kubernetes-validations: [{rule: "%s"%s}]`, pick(usual, others...), pick("",
			", message: fine", `, message: " "`, `, message: "a\nb"`, ", reason: FieldValueForbidden", ", reason: Other", ", fieldPath: .name", ", fieldPath: .absent",
			`, fieldPath: " "`, `, messageExpression: "'a'"`, `, messageExpression: "1"`, `, messageExpression: " "`, `, messageExpression: "'a' + string(dyn(self))"`,
			", optionalOldSelf: true", ", optionalOldSelf: false"))
	}
	item := fmt.Sprintf("type: object, required: [name], %sproperties: {name: {type: string%s}, namespace: {type: string}, size: {type: %s}}, %s",
		pick("", "x-kubernetes-map-type: atomic, "), pick(", maxLength: 9", "", ", maxLength: 90000"), pick("integer", "string"),
		rules("self.name != 'bad'", "self == oldSelf", "self == oldSelf", "self.?size == oldSelf.?size", "self.size > 0", "self.absent", "self.name", " ", `true &&\ntrue`, "has(self.__namespace__)",
			"self.name.matches('(')", "self.name.find('(') == ''", "self.name.matches('^[a-z]+$')", "oldSelf.hasValue()"))
	list := fmt.Sprintf("type: array%s%s%s, items: {%s}, %s", pick(", maxItems: 8", "", ", maxItems: 3000", ", maxItems: 900"),
		either("", ", x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]"),
		either(pick("", ", default: [{name: a}]", ", default: [{name: bad}]", ", default: []"), ", default: [{name: a, size: 1}, {name: a, size: 2}]"),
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
	assert.InDelta(t, schemas/2, valid, float64(schemas)/3, "both sorts are tried")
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

func TestTheScreenPairsADefaultsItemsAsUpstreamDoes(t *testing.T) {
	isSure, refusals := screen(t, `{type: object, properties: {list: {type: array, maxItems: 5, default: [{name: a, size: 1}, {name: a, size: 2}],
		x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {type: object, required: [name],
		properties: {name: {type: string}, size: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}}}`)
	assert.False(t, isSure)
	assert.Equal(t, 1, refusals)
}

// The screen repeats what upstream checks of a rule. It cannot know of a new check, so this does.
func TestUpstreamChecksNoMoreOfRulesThanTheScreenKnows(t *testing.T) {
	const root, pinned = "k8s.io/apiextensions-apiserver/pkg/", "testdata/screened.txt"
	folders, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", root+"apis/apiextensions/validation",
		root+"apiserver/schema", root+"apiserver/schema/defaulting", root+"registry/customresourcedefinition").Output()
	require.NoError(t, err)
	var digests strings.Builder
	aboutRules := regexp.MustCompile(`XValidations|ValidationRule|\bcel[.A-Z]|CEL[A-Z]`)
	for folder := range strings.Lines(string(folders)) {
		files, err := filepath.Glob(filepath.Join(strings.TrimSpace(folder), "*.go"))
		require.NoError(t, err)
		for _, file := range files {
			if strings.HasSuffix(file, "_test.go") || strings.Contains(filepath.Base(file), "zz_generated") {
				continue
			}
			parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			for _, declaration := range parsed.Decls {
				var text bytes.Buffer
				require.NoError(t, printer.Fprint(&text, token.NewFileSet(), declaration))
				if f, ok := declaration.(*ast.FuncDecl); ok && aboutRules.Match(text.Bytes()) {
					fmt.Fprintf(&digests, "%.6x %s.%s\n", sha256.Sum256(bytes.Join(bytes.Fields(text.Bytes()), nil)), parsed.Name, f.Name)
				}
			}
		}
	}
	for f := range reflect.TypeFor[apiextensions.ValidationRule]().Fields() {
		fmt.Fprintln(&digests, "field", f.Name)
	}
	if *update {
		require.NoError(t, os.WriteFile(pinned, []byte(digests.String()), 0o600))
	}
	want, err := os.ReadFile(pinned)
	require.NoError(t, err)
	require.Equal(t, string(want), digests.String(),
		"read what changed in these, teach screen.go and randomSchema any new check, and then run this test with -update")
}
