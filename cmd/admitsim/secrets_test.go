package main

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// secretMaker writes random Secrets. Each value holds a random marker, which no output may have.
type secretMaker struct {
	*rand.Rand
	markers []string
}

func (m *secretMaker) marker(alphabet string) string {
	marker := make([]byte, 12)
	for i := range marker {
		marker[i] = alphabet[m.IntN(len(alphabet))]
	}
	m.markers = append(m.markers, string(marker))
	return string(marker)
}

func (m *secretMaker) word() string { return m.marker("ghjkmpqswzGHJKMPQSWZ") }

func (m *secretMaker) pick(texts ...string) string { return texts[m.IntN(len(texts))] }

// text returns a value with characters that some format has to escape.
func (m *secretMaker) text() string {
	odd := func() string {
		return m.pick("", "&", `"`, `\`, "<", "'", " ", "\n", "é", "%2F", "\t", "=", strings.Repeat("long", 80))
	}
	value := odd() + m.word() + odd() + m.word() + odd()
	m.markers = append(m.markers, inBase64(value)[:16], hex.EncodeToString([]byte(value))[:24])
	return value
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func inJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// valid returns a Secret that the server stores, with copies of its value.
func (m *secretMaker) valid(name string) string {
	value, label := m.text(), m.word()
	copied := m.pick(value, inJSON(value), inJSON(inJSON(value)), strconv.QuoteToASCII(value), url.QueryEscape(value), inBase64(value), hex.EncodeToString([]byte(value)))
	return fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s, labels: {copy: %s}, annotations: {copy: %s}}, %s}", name, label, inJSON("it is "+copied),
		m.pick("stringData: {l: "+label+", p: "+inJSON(value)+"}", "data: {l: "+inBase64(label)+", p: "+inBase64(value)+"}"))
}

// invalid returns a Secret that parses, and whose value is mistyped or misplaced.
func (m *secretMaker) invalid(name string) string {
	number := m.marker("123456789")
	value := m.pick(number, "0."+number, "["+m.word()+", "+number+"]", "{"+m.word()+"}", "{a: "+inJSON(m.text())+"}", inJSON(m.text()+"!"))
	return fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, %s}", name,
		fmt.Sprintf(m.pick("data: {p: %s}", "data: {p: %s}", "stringData: {p: [%s]}", "stringDta: {p: %s}", "data: [%s]"), value))
}

// broken returns a Secret that does not parse.
func (m *secretMaker) broken() string {
	value := m.pick("*%s", "!!int %s", "!!float %s", "{{ %s }}", "{{%s}: a}", "&%[1]s [*%[1]s]", "@%s", `"%s`, `"%s\q"`, "%s: b", "!!binary %s!", "[%s")
	return "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  p: " + fmt.Sprintf(value, m.word()) + "\n"
}

// nosyPolicies quote the values of each Secret, and those of the Secret param to each ConfigMap.
const nosyPolicies = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: secrets}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [secrets]}]}
  validations:
  - {expression: "false", messageExpression: "'%s and %s'.format([object.data.p, object.metadata.labels.copy])"}
  - {expression: "object.data[object.metadata.annotations.copy] == ''"}
  - {expression: "oldObject == null || object.data[oldObject.data.p] == ''"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: params}
spec:
  paramKind: {apiVersion: v1, kind: Secret}
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [configmaps]}]}
  validations: [{expression: "object.data[params.data.p] == ''"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: params}
spec:
  paramKind: {apiVersion: v1, kind: Secret}
  reinvocationPolicy: Never
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]}
  mutations: [{patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/data/copy', value: params.data.p}]"}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: params}
spec: {policyName: params, paramRef: {name: param, parameterNotFoundAction: Deny}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: secrets}
spec: {policyName: secrets, validationActions: [Warn]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: params}
spec: {policyName: params, validationActions: [Warn], paramRef: {name: param, parameterNotFoundAction: Deny}}
---
`

const plainConfigMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}"

func (m *secretMaker) assertHidden(t *testing.T, where, output string) {
	t.Helper()
	for _, marker := range m.markers {
		if at := strings.Index(output, marker); at >= 0 {
			t.Errorf("%s shows %s in: %s", where, marker, output[max(at-300, 0):min(at+100, len(output))])
			return
		}
	}
}

func TestNoCommandShowsASecret(t *testing.T) {
	m, dir := &secretMaker{Rand: rand.New(rand.NewPCG(1, 1))}, t.TempDir()
	var old, inputs, broken, cases []string
	for i := range 60 {
		name := fmt.Sprint("s", i)
		old = append(old, strings.Replace(m.valid(name), "metadata: {", m.pick("metadata: {", `metadata: {uid: u, resourceVersion: "1", managedFields: `+
			`[{manager: deployer, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:data": {"f:p": {}}}}], `), 1))
		inputs, broken = append(inputs, m.pick(m.valid(name), m.invalid(name))), append(broken, m.broken())
		cases = append(cases,
			fmt.Sprintf("- {name: golden %d, object: %s, want: {allowed: true, golden: golden/%[1]d.yaml}}", i, m.valid(name)),
			fmt.Sprintf("- {name: fails %d, operation: %s, old: %s, object: %s, want: {denied: {containing: nothing like it}}}", i, m.pick("update", "apply"), old[i], inputs[i]),
			fmt.Sprintf("- {name: shares a line %d, given: [%s], object: {apiVersion: v1, kind: Namespace, metadata: {name: A}}, want: {allowed: true}}", i, m.valid(name)))
	}
	crd := `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, ` +
		`names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, required: [spec]}}}]}}`
	require.NoError(t, os.Mkdir(filepath.Join(dir, "broken"), 0o700))
	for name, text := range map[string]string{
		"cluster.yaml":              nosyPolicies + "{apiVersion: v1, kind: List, items: [" + m.valid("param") + ", " + crd + "]}",
		"old.yaml":                  strings.Join(old, "\n---\n"),
		"inputs.yaml":               strings.Join(append(inputs, plainConfigMap), "\n---\n"),
		"kustomization.yaml":        "resources: [old.yaml]",
		"broken/kustomization.yaml": "resources: [a.yaml]",
		"broken/a.yaml":             "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  p: *" + m.word() + "\n",
		"broken.yaml":               strings.Join(broken, "---\n"),
		"a.suite.yaml": "apiVersion: admitsim/v1\nkind: Suite\nload: [cluster.yaml]\ncases:\n" + strings.Join(cases, "\n") +
			"\n- {name: copy, object: " + plainConfigMap + ", want: {allowed: true, golden: golden/copy.yaml}}",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}

	// Each run must get as far as a text that it had to mask.
	for _, line := range []string{
		"check -l cluster.yaml --trace inputs.yaml broken.yaml",
		"check -l cluster.yaml --trace --old old.yaml -o yaml inputs.yaml",
		"check -l cluster.yaml --trace --old old.yaml --field-validation Warn -o json inputs.yaml",
		"check -l cluster.yaml --trace -o junit inputs.yaml broken.yaml",
		"check -l cluster.yaml --old old.yaml -o sarif inputs.yaml broken.yaml",
		"check -o github cluster.yaml inputs.yaml broken.yaml",
		"check -l cluster.yaml --trace --via kubectl --old old.yaml -o yaml inputs.yaml",
		"check -l cluster.yaml --trace --via kubectl-ssa --old old.yaml -o json inputs.yaml",
		"check -l cluster.yaml --trace --via helm --old old.yaml inputs.yaml",
		"check -l cluster.yaml --trace --via helm3 --old old.yaml inputs.yaml",
		"check -l cluster.yaml --trace --via flux -n default --var A=b --old old.yaml -o yaml inputs.yaml",
		"check -l cluster.yaml --trace --via argocd -n default --old old.yaml -o yaml inputs.yaml",
		"check -l cluster.yaml --trace -o yaml -k . -k broken",
		"generate --sample inputs.yaml --sample broken.yaml cluster.yaml",
		"test --update --coverage-html coverage.html a.suite.yaml",
		"test -o json a.suite.yaml",
		"lint cluster.yaml inputs.yaml broken.yaml",
		"diff cluster.yaml broken.yaml",
		"serve -l inputs.yaml -l broken.yaml --kubeconfig config",
	} {
		cmd := exec.CommandContext(t.Context(), "admitsim", strings.Fields(line)...)
		cmd.Dir = dir
		output, _ := cmd.CombinedOutput() // most of the inputs are refused
		m.assertHidden(t, line, string(output))
		assert.Contains(t, string(output), "***", line)
		if strings.HasPrefix(line, "test -o json") {
			assert.Contains(t, string(output), `"passed": 61`, "the golden files match")
		}
	}
	written, err := filepath.Glob(filepath.Join(dir, "golden", "*"))
	require.NoError(t, err)
	assert.Len(t, written, 61)
	for _, file := range append(written, filepath.Join(dir, "coverage.html")) {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		m.assertHidden(t, file, string(data))
		assert.Contains(t, string(data), "***", file)
	}
}

// overlay returns the files of an overlay that has a Secret's value, and a mistake.
func (m *secretMaker) overlay() map[string]string {
	value, takes := func() string { return inJSON(m.text()) }, "resources: [a.yaml]\n"
	inline := func(format string) string { return inJSON(fmt.Sprintf(format, value())) }
	return map[string]string{
		"a.yaml": m.valid("a"),
		"a.env":  "A=" + m.word() + "\n" + m.pick("B: ", "-----BEGIN KEY----- ", "B=\xff", "+") + m.word() + "\n" + m.word() + "==\n",
		"kustomization.yaml": m.pick(
			"secretGenerator: [{name: a, envs: [a.env]}]",
			"secretGenerator: [{name: a, "+m.pick("literals", "files", "envs", "literls")+": ["+inJSON(m.pick("", "=", "a b: ")+m.word())+"]}]",
			"secretGenerator: [{name: a, behavior: "+m.pick("merge", "create")+", literals: [a="+m.word()+", a="+m.word()+"]}]",
			"secretGenerator: [{name: a, literals: ["+m.pick("*", "!!int ", "a: ", "@")+m.word()+"]}]",
			"generators: ["+inline("{apiVersion: builtin, kind: SecretGenerator, metadata: {name: a}, "+m.pick("literals: [%s, b]", "options: %s")+"}")+"]",
			takes+"patches: [{patch: "+inline(m.pick("a: %s: b", "- {op: add, path: /a, value: %s}", "{kind: Secret, stringData: {p: %s}}"))+"}]",
			takes+"patches: [{target: {kind: Secret}, patch: "+inline("- {op: "+m.pick("test", "replace", "mend")+", path: /a/b, value: %s}")+"}]",
			takes+"replacements: [{source: {kind: Secret, fieldPath: metadata.labels.copy, options: {delimiter: '-', index: 3}}, targets: [{select: {kind: Secret}}]}]",
			"resources: ["+inJSON(fmt.Sprintf(m.pick("https://a:%s@example.com/a", "https://example.com/%s", "example.com/a?token=%s", "git::https://%s@example.com/a"), m.word()))+"]",
		),
	}
}

func TestNoOverlayOrVariableShowsASecret(t *testing.T) {
	m, dir := &secretMaker{Rand: rand.New(rand.NewPCG(3, 3))}, t.TempDir()
	for i := range 80 {
		overlay := filepath.Join(dir, "overlays", fmt.Sprint(i))
		require.NoError(t, os.MkdirAll(overlay, 0o700))
		for name, text := range m.overlay() {
			require.NoError(t, os.WriteFile(filepath.Join(overlay, name), []byte(text), 0o600))
		}
	}
	var objects, vars []string
	for i := range 30 {
		vars = append(vars, fmt.Sprintf("--var=V%d=%s", i, m.word()+m.pick("", " ", "&", ": ", "é", `"`, "[", "\\")+m.word()))
		objects = append(objects, fmt.Sprintf("apiVersion: v1\nmetadata:\n  name: a%d\n  namespace: default\n", i)+fmt.Sprintf(m.pick(
			"  labels:\n    a: ${V%d}!\nkind: ConfigMap", "kind: ConfigMap\ndata:\n  a: it is ${V%d}", "kind: ConfigMap\nimmutable: ${V%d}",
			"kind: ConfigMap\nbinaryData:\n  a: ${V%d}", "kind: Service\nspec:\n  type: ${V%d}", "kind: ConfigMap\n${V%d}: a", "kind: ConfigMap\ndata:\n  ${V%d}: a"), i))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "vars.yaml"), []byte(strings.Join(objects, "\n---\n")), 0o600))
	for _, args := range [][]string{
		{"-o", "json", "--trace", "overlays"},
		{"-o", "yaml", "--via", "flux", "-n", "default", "-k", "overlays/*"},
		append([]string{"-o", "json", "--trace", "--via", "flux", "vars.yaml"}, vars...),
		append([]string{"-o", "yaml", "--trace", "--via", "flux", "--old", "vars.yaml", "vars.yaml"}, vars...),
		append([]string{"-o", "yaml", "--trace", "--via", "flux", "vars.yaml"}, vars...),
	} {
		cmd := exec.CommandContext(t.Context(), "admitsim", append([]string{"check"}, args...)...)
		cmd.Dir = dir
		output, _ := cmd.CombinedOutput() // most of the inputs are refused
		m.assertHidden(t, strings.Join(args[:4], " "), string(output))
		assert.Regexp(t, `\*\*\*|substituting`, string(output), args[:4])
	}
}

func TestNoStringShowsASecret(t *testing.T) {
	m := &secretMaker{Rand: rand.New(rand.NewPCG(2, 2))}
	p := pipelinetest.New(t, builtin.Kinds(), pipeline.Load(pipeline.YAML(nosyPolicies+m.valid("param"))),
		pipeline.WithValidator("echo", func(_ context.Context, r *pipeline.Review) error {
			r.Warnings = append(r.Warnings, inJSON(r.Object), inJSON(r.OldObject))
			return fmt.Errorf("%v, %q and %+q", r.Object, inJSON(r.Object), inJSON(r.OldObject))
		}))
	for range 20 {
		text := m.pick(m.valid("a"), m.invalid("a"), m.invalid("a"), m.broken())
		old, obj := pipeline.YAML(m.valid("a")), pipeline.YAML(text)
		for _, request := range []pipeline.Request{
			pipeline.Create(obj), pipeline.Update(old, obj), pipeline.Update(obj, old), pipeline.Apply(old, obj), pipeline.Delete(old),
			pipeline.Patch(old, types.MergePatchType, text, pipeline.FieldValidation("Strict")), pipeline.Patch(old, types.StrategicMergePatchType, text),
			pipeline.Patch(old, types.JSONPatchType, "[{op: "+m.pick("add", "test")+", path: /data/p, value: "+inJSON(m.text())+"}]"),
			pipeline.Create(pipeline.YAML(plainConfigMap)),
		} {
			r, err := p.Admit(t.Context(), request)
			if err != nil {
				m.assertHidden(t, "an error", fmt.Sprint(err, pipeline.Problems(err)))
				continue
			}
			failure := pipelinetest.Denied(pipelinetest.Containing("nothing like it")).Check(r)
			require.Error(t, failure)
			m.assertHidden(t, "a result", fmt.Sprint(r, r.TraceText(), r.Trace(), inJSON(r.Violations()), r.WarningDetails(), r.MaskedObject(), failure))
		}
	}
}

// The first release wrote the copies of a value into a golden file.
func TestAGoldenFileWithCopiesStillMatches(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\ntype: Opaque\nmetadata: {name: a, namespace: default, labels: {copy: hunter2}}\n"
	file := filepath.Join(t.TempDir(), "golden.yaml")
	require.NoError(t, os.WriteFile(file, []byte("# admitsim golden file, version 1\n"+head+"data: {p: '***'}"), 0o600))
	pipelinetest.Require(t, pipelinetest.New(t, builtin.Kinds()), pipeline.Create(pipeline.YAML(head+"stringData: {p: hunter2}")),
		pipelinetest.Allowed(pipelinetest.Golden(file)))

	t.Setenv("ADMITSIM_UPDATE_GOLDEN", "1")
	pipelinetest.Require(t, pipelinetest.New(t, builtin.Kinds()), pipeline.Create(pipeline.YAML(head+"stringData: {p: hunter2}")),
		pipelinetest.Allowed(pipelinetest.Golden(file)))
	updated, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.NotContains(t, string(updated), "hunter2")
}
